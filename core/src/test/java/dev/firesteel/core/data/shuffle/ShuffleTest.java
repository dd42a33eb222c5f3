package dev.firesteel.core.data.shuffle;

import static dev.firesteel.core.data.shuffle.Shuffles.at;
import static dev.firesteel.core.data.shuffle.Shuffles.partOf;
import static dev.firesteel.core.data.shuffle.Shuffles.read;
import static dev.firesteel.core.data.shuffle.Shuffles.rows;
import static dev.firesteel.core.data.shuffle.Shuffles.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.core.data.memory.FakeTask;
import dev.firesteel.core.data.memory.Fixtures;
import dev.firesteel.core.data.storage.TestExecutor;
import dev.firesteel.core.data.task.PermanentFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

class ShuffleTest {
  private static final int ROOMY = 64 << 20;
  private static final int TIGHT = 300_000;

  private final List<TestExecutor> executors = new ArrayList<>();
  @TempDir Path folder;

  private TestExecutor start(long budget) throws IOException {
    executors.add(new TestExecutor("executor" + executors.size(), budget, folder).listening());
    return executors.get(executors.size() - 1);
  }

  @AfterEach
  void stop() {
    executors.forEach(TestExecutor::close);
  }

  @ParameterizedTest(
      name = "{0} maps of up to {1} rows of up to {2} bytes, {3} reducers, budget {4}")
  @CsvSource({
    "1, 1, 1, 1, 64000000", "40, 200, 10, 40, 64000000", "40, 200, 10, 40, 30000",
        "7000, 3, 10, 2, 64000000",
    "6, 20000, 200, 3, 64000000", "6, 8000, 200, 3, 300000", "5, 8, 1000000, 2, 64000000",
        "5, 8, 300000, 2, 300000",
    "4, 30000, 10, 10000, 64000000", "4, 30000, 10, 10000, 300000", "6, 100, 10, 3, 0"
  })
  void deliversEveryRecordInMapOrder(int maps, int most, int longest, int reducers, int budget)
      throws IOException {
    List<TestExecutor> three = List.of(start(budget), start(budget), start(budget));
    Random random = new Random(maps);
    List<Tuple2<Integer, String>> all = new ArrayList<>();
    int[] serverOfMap = new int[maps];
    for (int map = 0; map < maps; map++) {
      List<Tuple2<Integer, String>> rows = rows(map, random.nextInt(most + 1), longest);
      int server = random.nextInt(3);
      assertThat(write(three.get(server), map, rows, reducers).records()).isEqualTo(rows.size());
      serverOfMap[map] = rows.isEmpty() && random.nextBoolean() ? -1 : server;
      all.addAll(rows);
    }
    MapLocations locations = at(three.stream().map(TestExecutor::id).toList(), serverOfMap);

    for (int partition = reducers - 1; partition >= 0; partition -= 1 + reducers / 50) {
      assertThat(read(three.get(partition % 3), locations, partition))
          .isEqualTo(partOf(all, partition, reducers));
    }
    three.forEach(executor -> executor.shuffles.removeShuffle(Shuffles.ID));
    assertThat(three).allMatch(TestExecutor::holdsNothing);
  }

  @Test
  void worksWithoutListeningAndCountsWhatPasses() throws IOException {
    try (TestExecutor local = new TestExecutor("driver", ROOMY, folder);
        FakeTask task = new FakeTask()) {
      List<Tuple2<Integer, String>> rows = List.of(new Tuple2<>(null, "a"), new Tuple2<>(2, null));
      write(local, rows.iterator(), new HashPartitioner(1), task);

      assertThat(read(local, at(List.of(local.id()), 0), 0, task)).isEqualTo(rows);
      assertThat(local.files()).isEmpty();
      assertThat(List.of(task.counters().shuffleWriteRecords, task.counters().shuffleReadRecords))
          .containsOnly(2L);
      assertThat(task.counters().shuffleReadBytes)
          .isPositive()
          .isEqualTo(task.counters().shuffleWriteBytes);
    }
  }

  @Test
  void aDigestDependsOnRecordsAndTheirOrderButNotOnMemory() throws IOException {
    TestExecutor roomy = start(ROOMY);
    TestExecutor tight = start(TIGHT);
    List<Tuple2<Integer, String>> rows = new ArrayList<>(rows(1, 10_000, 200));
    MapOutput output = write(roomy, 0, rows, 5);

    assertThat(write(tight, 0, rows, 5)).usingRecursiveComparison().isEqualTo(output);
    assertThat(tight.files()).hasSize(1);
    Collections.reverse(rows);
    assertThat(write(roomy, 1, rows, 5).digest()).isNotEqualTo(output.digest());
    assertThat(write(roomy, 2, List.of(new Tuple2<>(1, "a")), 2).digest())
        .isNotEqualTo(write(roomy, 3, List.of(new Tuple2<>(1, "a")), 1).digest());
  }

  @ParameterizedTest
  @ValueSource(ints = {ROOMY, TIGHT})
  void aKilledTaskLeavesNothing(int budget) throws IOException {
    TestExecutor executor = start(budget);
    FakeTask task = new FakeTask();
    Iterator<Tuple2<Integer, String>> rows =
        rows(1, 10_000, 200).stream()
            .peek(
                row -> {
                  if (row._2().startsWith("1/9000")) {
                    task.kill();
                  }
                })
            .iterator();

    assertThatThrownBy(() -> write(executor, rows, new HashPartitioner(3), task))
        .isInstanceOf(CancellationException.class);
    assertThat(executor.holdsNothing()).isTrue();
  }

  @Test
  void keepsNoOutputOfAShuffleThatWasRemovedMeanwhile() throws IOException {
    TestExecutor executor = start(ROOMY);
    Iterator<Tuple2<Integer, String>> rows =
        rows(1, 5, 5).stream().peek(row -> executor.shuffles.removeShuffle(Shuffles.ID)).iterator();

    write(executor, rows, new HashPartitioner(3), new FakeTask());

    assertThat(executor.holdsNothing()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 2})
  void namesAPartitionerThatAnswersOutOfRange(int answer) throws IOException {
    TestExecutor executor = start(ROOMY);
    Partitioner broken =
        new Partitioner() {
          @Override
          public int numPartitions() {
            return 2;
          }

          @Override
          public int getPartition(Object key) {
            return answer;
          }
        };

    assertThatThrownBy(() -> write(executor, rows(1, 1, 1).iterator(), broken, new FakeTask()))
        .isInstanceOf(PermanentFailure.class)
        .hasMessageContaining(broken.getClass().getName() + " chose partition " + answer);
  }

  @Test
  void servesOutputWhileItIsEvicted() throws Exception {
    TestExecutor server = start(2_000_000);
    TestExecutor client = start(TIGHT);
    MapLocations locations = at(List.of(server.id()), 0);
    List<Tuple2<Integer, String>> rows = rows(1, 5000, 200);
    for (int round = 0; round < 15; round++) {
      write(server, 0, rows, 2);
      assertThat(server.memory.used()).isPositive();
      Future<?> remote = Fixtures.start(() -> read(client, locations, 0));
      Future<?> local = Fixtures.start(() -> read(server, locations, 1));
      try (FakeTask sorter = new FakeTask()) {
        assertThat(server.memory.reserveFor(sorter).tryGrowTo(1_900_000)).isTrue();
      }

      assertThat(remote.get()).isEqualTo(partOf(rows, 0, 2));
      assertThat(local.get()).isEqualTo(partOf(rows, 1, 2));
      assertThat(server.files()).hasSize(1);
    }
  }

  @Test
  @Tag("slow")
  void carriesABlockOfMoreThanTwoGigabytes() throws IOException {
    TestExecutor server = start(ROOMY);
    byte[] megabyte = Fixtures.noise(1, 1 << 20);
    Iterator<Tuple2<Integer, byte[]>> rows =
        IntStream.range(0, 2200)
            .mapToObj(i -> new Tuple2<>(i % 100 == 0 ? 1 : 2 * i, megabyte.clone()))
            .iterator();
    write(server, rows, new HashPartitioner(2), new FakeTask());

    for (TestExecutor reader : List.of(server, start(ROOMY))) {
      try (FakeTask task = new FakeTask()) {
        reader
            .shuffles
            .<Integer, byte[]>read(() -> at(List.of(server.id()), 0), 0, 0, task)
            .forEachRemaining(row -> assertThat(Arrays.equals(row._2(), megabyte)).isTrue());
        assertThat(task.counters().shuffleReadRecords).isEqualTo(2178);
        assertThat(task.counters().shuffleReadBytes).isGreaterThan(Integer.MAX_VALUE);
      }
    }
  }
}
