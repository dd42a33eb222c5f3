package dev.firesteel.core.plan.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.TreeSet;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;

class PartitioningTest extends OnLocalContext {
  private static JavaPairRDD<Integer, Integer> loose(int partitions) {
    return numbers(20, partitions).keyBy(i -> i % 5);
  }

  private static JavaPairRDD<Integer, Integer> hashed(int partitions) {
    return loose(2).partitionBy(new HashPartitioner(partitions));
  }

  @Test
  void reusesAnInputsPartitionerUnlessItIsFarTooCoarse() {
    assertThat(loose(3).join(loose(5)).getNumPartitions()).isEqualTo(5);
    assertThat(hashed(2).join(hashed(3)).getNumPartitions()).isEqualTo(3);
    assertThat(hashed(2).join(loose(19)).getNumPartitions()).isEqualTo(2);
    assertThat(hashed(2).join(loose(20)).getNumPartitions()).isEqualTo(20);
  }

  @Test
  void theConfiguredParallelismServesShufflesThatNameNoCount() {
    SparkConf conf = new SparkConf().set("spark.default.parallelism", "7");
    try (JavaSparkContext configured = new JavaSparkContext("local", "seven", conf)) {
      JavaPairRDD<Integer, Integer> pairs = configured.parallelize(upTo(20), 3).keyBy(i -> i);

      assertThat(pairs.groupByKey().getNumPartitions()).isEqualTo(7);
      assertThat(pairs.partitionBy(new HashPartitioner(2)).groupByKey().getNumPartitions())
          .isEqualTo(2);
      assertThat(List.of(pairs.distinct(), pairs.sortByKey(), pairs.subtractByKey(pairs)))
          .allMatch(rdd -> rdd.getNumPartitions() == 3);
    }
  }

  @Test
  void inputsThatHaveThePartitionerAreNotShuffledAgain() {
    JavaPairRDD<Integer, Integer> pairs = hashed(3);

    JavaPairRDD<Integer, ?> result =
        pairs
            .union(pairs)
            .reduceByKey(Integer::sum)
            .join(pairs.groupByKey())
            .leftOuterJoin(pairs.distinct().sample(false, 0.5))
            .subtractByKey(pairs.filter(row -> row._1() > 1))
            .repartitionAndSortWithinPartitions(new HashPartitioner(3));

    assertThat(shuffles(result)).isEqualTo(1);
    assertThat(new TreeSet<>(result.keys().collect())).containsExactly(0, 1);
  }

  @Test
  void stepsThatMayChangeKeysDropThePartitioner() {
    JavaPairRDD<Integer, Integer> pairs = hashed(3);

    assertThat(
            List.<JavaRDDLike<?, ?>>of(
                pairs.mapToPair(row -> row),
                pairs.keys(),
                pairs.glom(),
                pairs.coalesce(3),
                pairs.zipWithUniqueId(),
                pairs.mapPartitions(rows -> rows),
                pairs.union(hashed(2)),
                pairs.subtract(pairs)))
        .noneMatch(rdd -> rdd.partitioner().isPresent());
    assertThat(pairs.mapPartitions(rows -> rows, true).partitioner())
        .isEqualTo(pairs.partitioner());
  }

  @Test
  void aUnionOverlooksInputsWithNoPartitions() {
    JavaPairRDD<Integer, Integer> none = sc.<Integer>emptyRDD().keyBy(i -> i);

    assertThat(sc.union(none, hashed(3), none, hashed(3)).partitioner().get())
        .isEqualTo(new HashPartitioner(3));
    assertThat(sizes(sc.union(none, hashed(3), none, hashed(3)))).containsExactly(16, 16, 8);
    assertThat(sizes(sc.union(none, loose(2), none, none, loose(1), none)))
        .containsExactly(10, 10, 20);
  }

  @Test
  void aSortedInputsPartitionerNeverSeesOtherKeys() {
    JavaPairRDD<Integer, Integer> sorted = loose(2).sortByKey();

    assertThat(sorted.groupBy(row -> "all").keys().collect()).containsExactly("all");
    assertThat(
            sorted
                .subtract(loose(2).filter(row -> row._2() > 0), sorted.partitioner().get())
                .collect())
        .containsExactly(pair(0, 0));
  }

  @Test
  void coalesceJoinsNeighboursEvenly() {
    assertThat(numbers(7, 7).coalesce(3).glom().collect())
        .containsExactly(List.of(0, 1), List.of(2, 3), List.of(4, 5, 6));
    assertThat(numbers(7, 2).coalesce(3).getNumPartitions()).isEqualTo(2);
    assertThat(shuffles(numbers(7, 7).coalesce(3))).isZero();
  }

  @Test
  void repartitionBalancesLongAndShortInputsAndRepeatsItself() {
    assertThat(sizes(numbers(1000, 3).repartition(7)))
        .allSatisfy(size -> assertThat(size).isBetween(141, 144));
    assertThat(sizes(numbers(60, 60).repartition(6)))
        .allSatisfy(size -> assertThat(size).isBetween(8, 12));
    assertThat(numbers(50, 3).repartition(4).collect())
        .isEqualTo(numbers(50, 3).repartition(4).collect());
  }

  @Test
  void refusesToShuffleRecordsIntoNoPartitions() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> loose(2).repartition(0))
        .withMessageContaining("must be positive");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> loose(2).reduceByKey(Integer::sum, 0))
        .withMessageContaining("must be positive");
    assertThat(sc.emptyRDD().distinct().collect()).isEmpty();
    assertThat(sc.<Integer>emptyRDD().subtract(numbers(3, 2)).collect()).isEmpty();
  }
}
