package dev.firesteel.core.plan.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SortingTest extends OnLocalContext {
  @Test
  void rangesAreEvenWhetherOrNotTheInputIsInOrder() {
    JavaRDD<Integer> input = numbers(40_000, 4);

    assertThat(sizes(input.sortBy(i -> i, true, 4)))
        .hasSize(4)
        .allSatisfy(size -> assertThat(size).isBetween(7500, 12_500));
    assertThat(sizes(input.sortBy(i -> i * 7919 % 40_000, false, 4)))
        .hasSize(4)
        .allSatisfy(size -> assertThat(size).isBetween(7500, 12_500));
  }

  @Test
  void aPartitionWithNearlyAllRecordsIsSampledAgain() {
    LongAccumulator computed = sc.sc().longAccumulator();
    JavaRDD<Integer> skewed = counted(numbers(20_000, 1).union(numbers(10, 200)), computed);

    JavaRDD<Integer> sorted = skewed.sortBy(i -> i, true, 4);

    assertThat(computed.value()).isEqualTo(20_010 + 20_000);
    assertThat(sizes(sorted)).hasSize(4).allSatisfy(size -> assertThat(size).isBetween(3000, 7000));
  }

  @Test
  void samplesInOnePassAndNotAtAllForOnePartition() {
    LongAccumulator computed = sc.sc().longAccumulator();
    JavaRDD<Integer> input = counted(numbers(5000, 3), computed);

    input.sortBy(i -> i, true, 1);
    assertThat(computed.value()).isZero();
    input.sortBy(i -> i, true, 3);
    assertThat(computed.value()).isEqualTo(5000);
  }

  @Test
  void fewKeysMakeFewPartitions() {
    assertThat(sizes(numbers(20, 2).sortBy(i -> i % 2, true, 8))).containsExactly(10, 10, 0);
    assertThat(sizes(numbers(0, 2).sortBy(i -> i, true, 8))).containsExactly(0);
  }

  @Test
  void sortsWithinThePartitionersPartitions() {
    JavaPairRDD<Integer, Integer> sorted =
        numbers(6, 3)
            .keyBy(i -> i)
            .repartitionAndSortWithinPartitions(new HashPartitioner(2), Comparator.reverseOrder());

    assertThat(sorted.keys().glom().collect()).containsExactly(List.of(4, 2, 0), List.of(5, 3, 1));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRangeFilterSkipsPartitionsOfASortedInput(boolean ascending) {
    JavaPairRDD<Integer, Integer> range =
        numbers(20, 2).keyBy(i -> i).sortByKey(ascending, 4).filterByRange(8, 11);

    assertThat(range.getNumPartitions()).isEqualTo(2);
    assertThat(range.keys().collect()).containsExactlyInAnyOrder(8, 9, 10, 11);
  }

  @Test
  void aRangeFilterInAnotherOrderSkipsNothing() {
    Comparator<Integer> asText =
        (Comparator<Integer> & Serializable)
            (left, right) -> left.toString().compareTo(right.toString());

    assertThat(
            numbers(14, 2)
                .keyBy(i -> i)
                .sortByKey(true, 4)
                .filterByRange(asText, 1, 2)
                .keys()
                .collect())
        .containsExactly(1, 2, 10, 11, 12, 13);
  }

  @Test
  void keysWithNoOrderAreNamed() {
    assertThatThrownBy(() -> numbers(4, 2).sortBy(i -> List.of(i), true, 2))
        .isInstanceOf(ClassCastException.class)
        .hasMessageContaining("comparator");
  }
}
