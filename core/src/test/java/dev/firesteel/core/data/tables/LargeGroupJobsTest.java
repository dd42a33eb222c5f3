package dev.firesteel.core.data.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.CollectionAccumulator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** A group that outgrew memory stays out of it wherever it is read back. */
class LargeGroupJobsTest {
  private static final int ROWS = 50_000;

  private final JavaSparkContext context =
      new JavaSparkContext(
          "local[2]", "groups", new SparkConf().set("spark.memory.fraction", "0.00001"));
  private final JavaPairRDD<Integer, Iterable<Integer>> groups =
      context.parallelize(IntStream.range(0, ROWS).boxed().toList(), 2).groupBy(row -> 0, 2);

  @AfterEach
  void stop() {
    context.close();
  }

  @Test
  void afterAnotherShuffle() {
    assertWholeAndOnDisk(groups.repartition(3));
  }

  @Test
  void afterASort() {
    assertWholeAndOnDisk(groups.sortByKey(false, 1));
  }

  @Test
  void afterAJoin() {
    JavaPairRDD<Integer, Integer> other = context.parallelizePairs(List.of(new Tuple2<>(0, 0)));

    assertWholeAndOnDisk(other.join(groups, 3).mapValues(Tuple2::_2));
  }

  @Test
  void afterACheckpoint(@TempDir Path folder) {
    context.setCheckpointDir(folder.toString());
    groups.checkpoint();
    groups.count();

    assertThat(groups.isCheckpointed()).isTrue();
    assertWholeAndOnDisk(groups);
  }

  @Test
  void andCanBeCachedAfterwards() {
    JavaPairRDD<Integer, Iterable<Integer>> cached = groups.repartition(3).cache();
    cached.count();

    assertWholeAndOnDisk(cached);
    assertThat(cached.values().first()).isEqualTo(IntStream.range(0, ROWS).boxed().toList());
  }

  @Test
  void orCachedAsBytes() {
    JavaPairRDD<Integer, Iterable<Integer>> cached = groups.persist(StorageLevel.DISK_ONLY());
    cached.count();
    assertWholeAndOnDisk(cached);
  }

  @Test
  void andCanBeGivenToAnAccumulator() {
    CollectionAccumulator<Iterable<Integer>> seen = context.sc().collectionAccumulator();
    groups.foreach(group -> seen.add(group._2()));
    assertThat(seen.value()).isEqualTo(List.of(IntStream.range(0, ROWS).boxed().toList()));
  }

  private static void assertWholeAndOnDisk(JavaPairRDD<Integer, Iterable<Integer>> read) {
    assertThat(read.values().map(group -> group.getClass().equals(SpilledGroup.class)).collect())
        .containsExactly(true);
    assertThat(read.values().collect())
        .isEqualTo(List.of(IntStream.range(0, ROWS).boxed().toList()));
  }
}
