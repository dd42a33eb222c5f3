package dev.firesteel.core.data.shuffle;

import dev.firesteel.core.data.keys.KeySampler;
import dev.firesteel.core.data.memory.FakeTask;
import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.data.storage.TestExecutor;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import scala.Tuple2;

/** Runs the map and reduce tasks of one shuffle by hand. A map task's id is its index. */
final class Shuffles {
  static final int ID = 7;

  private Shuffles() {}

  static List<Tuple2<Integer, String>> rows(long seed, int count, int longest) {
    Random random = new Random(seed);
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                new Tuple2<>(
                    random.nextInt(100_000), seed + "/" + i + "x".repeat(random.nextInt(longest))))
        .toList();
  }

  static MapOutput write(
      TestExecutor on, long taskId, List<Tuple2<Integer, String>> rows, int reducers) {
    try (FakeTask task = new FakeTask(taskId)) {
      return write(on, rows.iterator(), new HashPartitioner(reducers), task);
    }
  }

  static <V> MapOutput write(
      TestExecutor on, Iterator<Tuple2<Integer, V>> rows, Partitioner partitioner, FakeTask task) {
    return on.shuffles.write(
        ID, rows, partitioner, new KeySampler(partitioner, on.serializer, 1), task);
  }

  static MapLocations at(List<BlockServerId> servers, int... serverOfMap) {
    return new MapLocations(
        ID,
        servers.stream().<OutputPlace>map(OutputPlace.OnExecutor::new).toList(),
        serverOfMap,
        LongStream.range(0, serverOfMap.length).toArray(),
        Contributors.unlisted(
            IntStream.range(0, serverOfMap.length).filter(map -> serverOfMap[map] >= 0).toArray()));
  }

  static List<Tuple2<Integer, String>> read(
      TestExecutor on, MapLocations locations, int partition) {
    try (FakeTask task = new FakeTask()) {
      return read(on, locations, partition, task);
    }
  }

  static List<Tuple2<Integer, String>> read(
      TestExecutor on, MapLocations locations, int partition, FakeTask task) {
    List<Tuple2<Integer, String>> rows = new ArrayList<>();
    on.shuffles
        .<Integer, String>read(() -> locations, partition, 0, task)
        .forEachRemaining(rows::add);
    return rows;
  }

  static List<Tuple2<Integer, String>> partOf(
      List<Tuple2<Integer, String>> rows, int partition, int reducers) {
    return rows.stream().filter(row -> row._1() % reducers == partition).toList();
  }
}
