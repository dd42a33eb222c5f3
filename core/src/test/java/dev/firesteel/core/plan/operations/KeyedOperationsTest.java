package dev.firesteel.core.plan.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;

class KeyedOperationsTest extends OnLocalContext {
  private static <T> List<T> append(List<T> list, T item) {
    list.add(item);
    return list;
  }

  private static <T> List<T> appendAll(List<T> list, List<T> items) {
    list.addAll(items);
    return list;
  }

  @Test
  void eachKeyChangesItsOwnCopyOfTheZero() {
    List<Integer> zero = new ArrayList<>();

    Map<Integer, List<Integer>> lists =
        numbers(9000, 3)
            .keyBy(i -> i % 3000)
            .aggregateByKey(zero, KeyedOperationsTest::append, KeyedOperationsTest::appendAll)
            .collectAsMap();

    assertThat(lists)
        .hasSize(3000)
        .allSatisfy((key, list) -> assertThat(list).containsExactly(key, key + 3000, key + 6000));
    assertThat(zero).isEmpty();
  }

  @Test
  void aZeroIsTakenAsItWasAtTheCall() {
    List<Integer> zero = new ArrayList<>();
    JavaPairRDD<Integer, List<Integer>> lists =
        numbers(2, 1)
            .keyBy(i -> 0)
            .aggregateByKey(zero, KeyedOperationsTest::append, KeyedOperationsTest::appendAll);
    zero.add(99);

    assertThat(lists.lookup(0)).containsExactly(List.of(0, 1));
  }

  @Test
  void combinesBeforeTheShuffleOnlyIfAsked() {
    JavaPairRDD<Integer, Integer> pairs = numbers(4, 2).keyBy(i -> 0);
    Function<Integer, String> create = String::valueOf;
    Function2<String, Integer, String> add = (text, value) -> text + "+" + value;
    Function2<String, String, String> merge = (left, right) -> left + " and " + right;

    assertThat(pairs.combineByKey(create, add, merge).values().first()).isEqualTo("0+1 and 2+3");
    assertThat(
            pairs
                .combineByKey(create, add, merge, new HashPartitioner(1), false, null)
                .values()
                .first())
        .isEqualTo("0+1+2+3");
  }

  @Test
  void cogroupsFourInputs() {
    JavaPairRDD<String, Integer> first = sc.parallelizePairs(List.of(pair("a", 1), pair("a", 2)));
    JavaPairRDD<String, String> second = sc.parallelizePairs(List.of(pair("b", "x")));

    Map<String, String> groups =
        first
            .cogroup(second, first.mapValues(i -> -i), second.union(second))
            .mapValues(
                sides ->
                    ""
                        + listOf(sides._1())
                        + listOf(sides._2())
                        + listOf(sides._3())
                        + listOf(sides._4()))
            .collectAsMap();

    assertThat(groups).isEqualTo(Map.of("a", "[1, 2][][-1, -2][]", "b", "[][x][][x, x]"));
  }

  @Test
  void anOuterJoinMarksTheMissingSide() {
    JavaPairRDD<String, Integer> left =
        sc.parallelizePairs(List.of(pair("both", 1), pair("left", 2)));
    JavaPairRDD<String, Integer> right =
        sc.parallelizePairs(List.of(pair("both", 3), pair("right", 4)));

    assertThat(left.fullOuterJoin(right).collect())
        .containsExactlyInAnyOrder(
            pair("both", pair(Optional.of(1), Optional.of(3))),
            pair("left", pair(Optional.of(2), Optional.empty())),
            pair("right", pair(Optional.empty(), Optional.of(4))));
  }

  @Test
  void lookupComputesOnlyTheKeysPartition() {
    LongAccumulator computed = sc.sc().longAccumulator();
    JavaPairRDD<Integer, Integer> pairs =
        numbers(40, 2)
            .keyBy(i -> i % 20)
            .partitionBy(new HashPartitioner(4))
            .mapValues(
                value -> {
                  computed.add(1);
                  return value;
                });

    assertThat(pairs.lookup(7)).containsExactly(7, 27);
    assertThat(computed.value()).isEqualTo(10);
  }

  @Test
  void keysMatchByEqualsOnTheDriverToo() {
    JavaPairRDD<Object, Integer> pairs =
        sc.parallelizePairs(
            List.of(
                pair(1, 1),
                pair(1L, 2),
                pair(Double.NaN, 3),
                pair(pair(Double.NaN, 0), 4),
                pair(pair(Double.NaN, 0), 5)),
            5);

    assertThat(pairs.lookup(1L)).containsExactly(2);
    assertThat(pairs.lookup(Double.NaN)).containsExactly(3);
    assertThat(pairs.reduceByKeyLocally(Integer::sum).values())
        .containsExactlyInAnyOrder(1, 2, 3, 9);
  }

  @Test
  void refusesArrayKeysWhereverTheyWouldBeHashed() {
    JavaPairRDD<int[], Integer> pairs = numbers(4, 2).keyBy(i -> new int[] {i});

    assertThat(
            List.<Runnable>of(
                pairs::collectAsMap,
                pairs::countByKey,
                () -> pairs.lookup(new int[] {1}),
                () -> pairs.distinct().count(),
                () -> pairs.reduceByKeyLocally(Integer::sum),
                () -> pairs.keys().countApproxDistinct(0.1)))
        .allSatisfy(
            action ->
                assertThatThrownBy(action::run)
                    .hasMessageContaining("An array (int[]) cannot be a key"));
  }

  @Test
  void resultsCanBeCapturedByLaterFunctions() {
    Map<Integer, Long> counts = numbers(5, 2).map(i -> i % 2).countByValue();
    List<Integer> some = numbers(5, 2).take(2);

    assertThat(numbers(2, 2).map(i -> counts.get(some.get(i))).collect()).containsExactly(3L, 2L);
  }
}
