package dev.firesteel.core.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;
import scala.Tuple3;

/** Cached partitions are evicted, or never fit, and are computed again. */
class RecomputedCacheTest {
  /** Not serializable. */
  private static final class Holder {
    final Object content;

    Holder(Object content) {
      this.content = content;
    }
  }

  private static final int ROWS = 240;
  private static final long BUDGET = 4 << 20;

  private final JavaSparkContext sc =
      new JavaSparkContext(
          "local[2]",
          "caches",
          new SparkConf(false)
              .set(
                  "spark.memory.fraction",
                  Double.toString((double) BUDGET / Runtime.getRuntime().maxMemory())));

  @AfterEach
  void stop() {
    sc.stop();
  }

  private JavaRDD<Integer> numbers(int count, int slices) {
    return sc.parallelize(IntStream.range(0, count).boxed().toList(), slices);
  }

  /** Fills the cache with something else. */
  private void evict() {
    numbers(600, 600).map(n -> new byte[10_000]).cache().count();
    numbers(200, 200).map(n -> new byte[100]).cache().count();
  }

  private static JavaPairRDD<String, Integer> keyed(JavaRDD<String> ids) {
    return ids.mapToPair(id -> new Tuple2<>(id, 1));
  }

  @Test
  void aShuffleOfRandomRecordsIsMadeAgainPartitionByPartition() {
    JavaRDD<String> ids = numbers(ROWS, 12).map(n -> UUID.randomUUID().toString()).cache();
    List<String> before = ids.collect();
    JavaPairRDD<String, Integer> shuffled = keyed(ids).partitionBy(new HashPartitioner(2));
    shuffled.count();
    evict();

    List<String> both = shuffled.keys().union(ids).collect();

    assertThat(both).hasSize(2 * ROWS);
    assertThat(new HashSet<>(both)).hasSize(ROWS).isNotEqualTo(new HashSet<>(before));
  }

  @Test
  void soIsOneOfRecordsThatAreNotSerializable() {
    JavaRDD<String> ids =
        numbers(ROWS, 6)
            .map(n -> new Holder(UUID.randomUUID()))
            .cache()
            .map(holder -> holder.content.toString());
    JavaPairRDD<String, Integer> shuffled = keyed(ids).partitionBy(new HashPartitioner(2));
    shuffled.count();
    evict();

    assertThat(shuffled.join(keyed(ids)).count()).isEqualTo(ROWS);
  }

  @Test
  void aCacheThatWasMadeFromRandomRecordsIsMadeAgain() {
    JavaRDD<String> ids = numbers(ROWS, 6).map(n -> UUID.randomUUID().toString()).cache();
    JavaRDD<String> copies = ids.map(id -> id).persist(StorageLevel.DISK_ONLY());
    List<String> before = copies.collect();
    evict();

    assertThat(copies.zip(ids).filter(pair -> pair._1().equals(pair._2())).keys().collect())
        .hasSize(ROWS)
        .isNotEqualTo(before);
  }

  @Test
  void randomRecordsThatNeverFitAreRefusedWhereTheyHaveToAgree() {
    JavaRDD<String> ids =
        numbers(8, 1)
            .map(n -> new Tuple2<>(UUID.randomUUID().toString(), new byte[1 << 20]))
            .cache()
            .map(Tuple2::_1);

    assertThat(ids.count()).isEqualTo(8);
    assertThatThrownBy(keyed(ids).join(keyed(ids))::count)
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("came out different");
  }

  @Test
  void aChangeThatTheJobDoesNotUseFailsNothing() {
    JavaRDD<String> ids =
        numbers(8, 1)
            .map(n -> new Tuple3<>("id " + n, System.nanoTime(), new byte[1 << 20]))
            .cache()
            .map(Tuple3::_1);

    assertThat(keyed(ids).join(keyed(ids)).count()).isEqualTo(8);
  }

  @Test
  void anAssumedChangeFailsNoJobAndRepeatsNoEffect() {
    LongAccumulator computed = sc.sc().longAccumulator();
    LongAccumulator effects = sc.sc().longAccumulator();
    JavaRDD<Integer> rows =
        numbers(16, 2)
            .map(
                n -> {
                  computed.add(1);
                  return new Tuple3<>(n, new Random(1), new byte[1 << 20]);
                })
            .cache()
            .map(Tuple3::_1);
    JavaRDD<Integer> both =
        rows.mapToPair(n -> new Tuple2<>(Math.random(), n))
            .partitionBy(new HashPartitioner(2))
            .values()
            .union(rows);

    both.foreach(n -> effects.add(1));

    assertThat(effects.value()).isEqualTo(32);
    assertThat(both.count()).isEqualTo(32);
    assertThat(both.toLocalIterator()).toIterable().hasSize(32);
    assertThat(computed.value()).isEqualTo(16);
  }

  @Test
  void aLocalCheckpointOfWhatWasCachedInMemoryOnlyOutlivesEvictionAndItsSources() {
    for (StorageLevel level : List.of(StorageLevel.MEMORY_ONLY(), StorageLevel.MEMORY_ONLY_SER())) {
      Broadcast<String> prefix = sc.broadcast("id ");
      JavaRDD<UUID> source = numbers(ROWS, 3).map(n -> UUID.randomUUID()).cache();
      JavaRDD<String> ids = source.map(id -> prefix.value() + id).persist(level);
      List<String> before = ids.collect();
      ids.rdd().localCheckpoint();
      ids.count();
      prefix.destroy();
      evict();
      source.count();

      assertThat(ids.collect()).isEqualTo(before);
    }
  }

  @Test
  void anAssumedChangeFailsNoJobWhoseEarlierStageCannotRunAgain(@TempDir Path folder) {
    Broadcast<Integer> step = sc.broadcast(1);
    File gone = folder.resolve("gone").toFile();
    JavaRDD<Integer> rows =
        numbers(8, 1)
            .map(n -> new Tuple3<>(n, new Random(1), new byte[1 << 20]))
            .cache()
            .map(Tuple3::_1);
    JavaRDD<Integer> others =
        numbers(8, 1)
            .map(n -> new Tuple3<>(n, new Random(1), new byte[1 << 20]))
            .cache()
            .map(Tuple3::_1);
    JavaRDD<Integer> withBroadcast = rows.map(n -> n + step.value()).repartition(1);
    JavaRDD<Integer> withFile = others.map(n -> n / (gone.exists() ? 0 : 1)).repartition(1);
    withBroadcast.union(withFile).count();
    step.destroy();
    gone.mkdir();

    assertThat(withBroadcast.union(rows).count()).isEqualTo(16);
    assertThat(withFile.union(others).count()).isEqualTo(16);
  }

  @Test
  void aTaskThatReadsARandomPartitionTwiceMakesRoomForIt() {
    JavaRDD<UUID> ids =
        numbers(40, 20)
            .map(n -> new Tuple2<>(UUID.randomUUID(), new byte[200_000]))
            .cache()
            .map(Tuple2::_1);

    assertThat(ids.zip(ids).filter(pair -> pair._1().equals(pair._2())).count()).isEqualTo(40);
  }
}
