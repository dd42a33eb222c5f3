package dev.firesteel.core.plan.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Serializable;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;

class ActionsTest extends OnLocalContext {
  @Test
  void takeComputesLittleMoreThanItReturns() {
    LongAccumulator computed = sc.sc().longAccumulator();

    assertThat(counted(numbers(1000, 10), computed).take(103)).isEqualTo(upTo(103));
    assertThat(computed.value()).isEqualTo(103);
  }

  @Test
  void takeCrossesEmptyPartitionsInGrowingSteps() throws Exception {
    JavaFutureAction<List<Integer>> last = numbers(100, 100).filter(i -> i == 99).takeAsync(1);

    assertThat(last.get()).containsExactly(99);
    assertThat(last.jobIds()).hasSize(4);
  }

  @Test
  void aLocalIteratorComputesAPartitionWhenItGetsThere() {
    LongAccumulator computed = sc.sc().longAccumulator();
    Iterator<Integer> records = counted(numbers(10, 5), computed).toLocalIterator();

    assertThat(List.of(records.next(), records.next(), records.next())).containsExactly(0, 1, 2);
    assertThat(computed.value()).isEqualTo(4);
  }

  @Test
  void collectsChosenPartitionsInTheOrderAsked() {
    assertThat(numbers(3, 3).collectPartitions(new int[] {2, 0, 2}))
        .containsExactly(List.of(2), List.of(0), List.of(2));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> numbers(3, 3).collectPartitions(new int[] {3}))
        .withMessageContaining("no partition 3");
  }

  @Test
  void aCollectedListCanBeSortedButNotExtended() {
    List<Integer> records = numbers(3, 2).collect();
    records.sort(Comparator.reverseOrder());

    assertThat(records).containsExactly(2, 1, 0);
    assertThatThrownBy(() -> records.add(3)).isInstanceOf(UnsupportedOperationException.class);
  }

  @Test
  void aZeroIsUsedForEachPartitionAndOnceMore() {
    assertThat(numbers(2, 3).map(String::valueOf).fold("z", String::concat)).isEqualTo("zzz0z1");
    assertThat(sc.<String>emptyRDD().fold("z", String::concat)).isEqualTo("z");
  }

  @Test
  void nullIsARecordLikeAnyOther() {
    JavaRDD<String> nulls = numbers(3, 9).map(i -> null);

    assertThat(nulls.first()).isNull();
    assertThat(nulls.isEmpty()).isFalse();
    assertThat(nulls.reduce((left, right) -> left + "," + right)).isEqualTo("null,null,null");
    assertThat(nulls.treeReduce((left, right) -> null)).isNull();
    assertThat(nulls.fold(null, (left, right) -> null)).isNull();
  }

  @Test
  void actionsThatNeedARecordSaySo() {
    JavaRDD<Integer> none = numbers(0, 9);

    assertThat(
            List.<Runnable>of(
                none::first,
                () -> none.reduce(Integer::sum),
                () -> none.treeReduce(Integer::sum),
                () -> none.max(Comparator.naturalOrder())))
        .allSatisfy(
            action ->
                assertThatThrownBy(action::run)
                    .isInstanceOf(UnsupportedOperationException.class)
                    .hasMessageStartingWith("empty collection"));
  }

  @Test
  void aTreeLeavesTheDriverLittleToMerge() {
    Function2<Integer, Integer, Integer> countDriverMerges =
        (left, right) -> left + right + (TaskContext.get() == null ? 1 : 0);
    JavaRDD<Integer> zeros = numbers(64, 64).map(i -> 0);

    assertThat(zeros.treeReduce(countDriverMerges, 1)).isEqualTo(63);
    assertThat(zeros.treeReduce(countDriverMerges, 2)).isEqualTo(7);
    assertThat(zeros.treeReduce(countDriverMerges, 3)).isEqualTo(3);
    assertThat(zeros.treeAggregate(0, Integer::sum, countDriverMerges, 2, true)).isEqualTo(1);
    assertThatIllegalArgumentException().isThrownBy(() -> zeros.treeReduce(Integer::sum, 0));
  }

  @Test
  void equalRecordsKeepTheirOrderAtEitherEnd() {
    Comparator<Integer> byTens =
        (Comparator<Integer> & Serializable) (left, right) -> left / 10 - right / 10;
    JavaRDD<Integer> input = numbers(30, 7);

    assertThat(List.of(input.min(byTens), input.max(byTens))).containsExactly(0, 20);
    assertThat(input.top(3, byTens)).containsExactly(20, 21, 22);
    assertThat(input.takeOrdered(Integer.MAX_VALUE, byTens)).isEqualTo(upTo(30));
  }

  @Test
  void foreachVisitsEveryRecordAndEveryPartition() throws Exception {
    LongAccumulator sum = sc.sc().longAccumulator();

    numbers(5, 2).foreach(i -> sum.add(i));
    assertThat(numbers(0, 3).foreachPartitionAsync(records -> sum.add(100)).get()).isNull();

    assertThat(sum.value()).isEqualTo(310);
  }

  @Test
  void aBackgroundActionGivesItsResultOrItsFailure() throws Exception {
    assertThat(numbers(5, 2).countAsync().get()).isEqualTo(5);
    assertThat(numbers(5, 2).collectAsync().get()).isEqualTo(upTo(5));
    assertThatThrownBy(numbers(5, 2).map(i -> 1 / i).countAsync()::get)
        .isInstanceOf(ExecutionException.class)
        .hasCauseInstanceOf(SparkException.class)
        .hasRootCauseInstanceOf(ArithmeticException.class);
  }
}
