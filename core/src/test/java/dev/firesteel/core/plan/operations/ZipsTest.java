package dev.firesteel.core.plan.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

class ZipsTest extends OnLocalContext {
  private static final AtomicInteger PASSES = new AtomicInteger();

  @Test
  void pairsRecordsByPosition() {
    assertThat(numbers(3, 2).zip(numbers(3, 2).map(i -> "#" + i)).collect())
        .containsExactly(pair(0, "#0"), pair(1, "#1"), pair(2, "#2"));
    assertThat(
            numbers(5, 2)
                .zipPartitions(
                    numbers(9, 2), (left, right) -> List.of(left.next() + right.next()).iterator())
                .collect())
        .containsExactly(0, 6);
  }

  @Test
  void refusesInputsOfDifferentShapes() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> numbers(4, 2).zip(numbers(4, 3)).count())
        .withMessageContaining("List(2, 3)");
    assertThatThrownBy(() -> numbers(4, 2).zip(numbers(5, 2)).count())
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("same number of elements");
  }

  @Test
  void uniqueIdsInterleaveThePartitions() {
    assertThat(numbers(5, 2).zipWithUniqueId().values().collect())
        .containsExactly(0L, 2L, 1L, 3L, 5L);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4})
  void indexesAreRefusedIfAPartitionChangesItsSize(int laterSize) {
    PASSES.set(0);
    JavaRDD<Integer> fickle =
        numbers(2, 2)
            .flatMap(i -> upTo(i == 0 && PASSES.getAndIncrement() > 0 ? laterSize : 3).iterator());
    JavaPairRDD<Integer, Long> indexed = fickle.zipWithIndex();

    assertThatThrownBy(indexed::count)
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("than when zipWithIndex counted it");
  }

  @Test
  void aProductComputesItsRightSideOnceForEachTask() {
    LongAccumulator computed = sc.sc().longAccumulator();

    List<Tuple2<Integer, Integer>> product =
        numbers(3, 1).cartesian(counted(numbers(2, 3), computed)).collect();

    assertThat(product)
        .containsExactly(pair(0, 0), pair(1, 0), pair(2, 0), pair(0, 1), pair(1, 1), pair(2, 1));
    assertThat(computed.value()).isEqualTo(6);
  }

  @Test
  void cartesianGivesEachLeftRecordFreshRightOnesThatNeedNotBeSerializable() {
    assertThat(
            numbers(3, 1)
                .cartesian(numbers(1, 1).map(n -> new ArrayList<>(List.of(new Object()))))
                .map(pair -> pair._2().remove(0) != null)
                .collect())
        .containsExactly(true, true, true);
  }
}
