package dev.firesteel.core.plan.operations;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import scala.Tuple2;

/**
 * Runs random chains of transformations on the engine and on plain lists. Keys and values may be
 * null.
 */
class RandomPipelinesTest extends OnLocalContext {
  private static final Comparator<Integer> NULLS_FIRST =
      Comparator.nullsFirst(Comparator.naturalOrder());

  /** What a step may use besides its input. */
  record Extras(List<Tuple2<Integer, Integer>> other, int partitions) {
    JavaPairRDD<Integer, Integer> rdd() {
      return sc.parallelizePairs(other, partitions);
    }

    List<Integer> valuesOf(Integer key) {
      return groups(other).getOrDefault(key, List.of());
    }
  }

  record Step(
      String name,
      BiFunction<JavaPairRDD<Integer, Integer>, Extras, JavaPairRDD<Integer, Integer>> onEngine,
      BiFunction<List<Tuple2<Integer, Integer>>, Extras, Stream<Tuple2<Integer, Integer>>> onList) {
    @Override
    public String toString() {
      return name;
    }
  }

  private static final List<Step> STEPS =
      List.of(
          new Step(
              "swap",
              (rdd, x) -> rdd.mapToPair(Tuple2::swap),
              (list, x) -> list.stream().map(Tuple2::swap)),
          new Step(
              "filter",
              (rdd, x) -> rdd.filter(row -> mix(row._1(), row._2()) % 3 != 0),
              (list, x) -> list.stream().filter(row -> mix(row._1(), row._2()) % 3 != 0)),
          new Step(
              "flatMapValues",
              (rdd, x) -> rdd.flatMapValues(value -> Arrays.asList(value, 1).iterator()),
              (list, x) -> list.stream().flatMap(row -> Stream.of(row, pair(row._1(), 1)))),
          new Step(
              "partitionBy",
              (rdd, x) -> rdd.partitionBy(new HashPartitioner(x.partitions)),
              (list, x) -> list.stream()),
          new Step(
              "repartition", (rdd, x) -> rdd.repartition(x.partitions), (list, x) -> list.stream()),
          new Step("coalesce", (rdd, x) -> rdd.coalesce(x.partitions), (list, x) -> list.stream()),
          new Step("cache", (rdd, x) -> rdd.cache(), (list, x) -> list.stream()),
          new Step(
              "sortByKey",
              (rdd, x) -> rdd.sortByKey(NULLS_FIRST, x.partitions % 2 == 0, x.partitions),
              (list, x) -> list.stream()),
          new Step(
              "filterByRange",
              (rdd, x) -> rdd.filterByRange(NULLS_FIRST, 0, 4),
              (list, x) ->
                  list.stream().filter(row -> row._1() != null && row._1() >= 0 && row._1() <= 4)),
          new Step("distinct", (rdd, x) -> rdd.distinct(), (list, x) -> list.stream().distinct()),
          new Step(
              "union",
              (rdd, x) -> rdd.union(x.rdd()),
              (list, x) -> Stream.concat(list.stream(), x.other.stream())),
          new Step(
              "union with itself",
              (rdd, x) -> rdd.union(rdd),
              (list, x) -> Stream.concat(list.stream(), list.stream())),
          new Step(
              "intersection",
              (rdd, x) -> rdd.intersection(x.rdd()),
              (list, x) -> list.stream().distinct().filter(x.other::contains)),
          new Step(
              "subtract",
              (rdd, x) -> rdd.subtract(x.rdd(), x.partitions),
              (list, x) -> list.stream().filter(row -> !x.other.contains(row))),
          new Step(
              "subtractByKey",
              (rdd, x) -> rdd.subtractByKey(x.rdd()),
              (list, x) -> list.stream().filter(row -> x.valuesOf(row._1()).isEmpty())),
          new Step(
              "reduceByKey",
              (rdd, x) -> rdd.reduceByKey(RandomPipelinesTest::add),
              (list, x) -> sums(list)),
          new Step(
              "foldByKey",
              (rdd, x) -> rdd.foldByKey(null, x.partitions, RandomPipelinesTest::add),
              (list, x) -> sums(list)),
          new Step(
              "groupByKey",
              (rdd, x) -> rdd.groupByKey().mapValues(RandomPipelinesTest::sum),
              (list, x) -> sums(list)),
          new Step(
              "cogroup",
              (rdd, x) ->
                  rdd.cogroup(x.rdd()).mapValues(sides -> add(sum(sides._1()), sum(sides._2()))),
              (list, x) -> sums(Stream.concat(list.stream(), x.other.stream()).toList())),
          new Step(
              "join",
              (rdd, x) -> rdd.join(x.rdd()).mapValues(row -> mix(row._1(), row._2())),
              (list, x) -> joined(list, x, false, false)),
          new Step(
              "leftOuterJoin",
              (rdd, x) ->
                  rdd.leftOuterJoin(x.rdd()).mapValues(row -> mix(row._1(), row._2().orNull())),
              (list, x) -> joined(list, x, true, false)),
          new Step(
              "rightOuterJoin",
              (rdd, x) ->
                  rdd.rightOuterJoin(x.rdd(), x.partitions)
                      .mapValues(row -> mix(row._1().orNull(), row._2())),
              (list, x) -> joined(list, x, false, true)),
          new Step(
              "fullOuterJoin",
              (rdd, x) ->
                  rdd.fullOuterJoin(x.rdd())
                      .mapValues(row -> mix(row._1().orNull(), row._2().orNull())),
              (list, x) -> joined(list, x, true, true)));

  @Property(tries = 150, seed = "1")
  void aPipelineGivesWhatListsGive(
      @ForAll("rows") List<Tuple2<Integer, Integer>> rows,
      @ForAll @IntRange(min = 1, max = 5) int partitions,
      @ForAll("pipelines") List<Tuple2<Step, Extras>> pipeline) {
    JavaPairRDD<Integer, Integer> rdd = sc.parallelizePairs(rows, partitions);
    List<Tuple2<Integer, Integer>> expected = rows;
    for (Tuple2<Step, Extras> step : pipeline) {
      rdd = step._1().onEngine.apply(rdd, step._2());
      expected = step._1().onList.apply(expected, step._2()).toList();
    }

    List<List<Tuple2<Integer, Integer>>> computed = rdd.glom().collect();

    assertThat(tally(computed.stream().flatMap(List::stream))).isEqualTo(tally(expected.stream()));
    Partitioner claimed = rdd.partitioner().orNull();
    if (claimed != null) {
      assertThat(computed).hasSize(claimed.numPartitions());
      for (int partition : upTo(computed.size())) {
        assertThat(computed.get(partition))
            .allMatch(row -> claimed.getPartition(row._1()) == partition);
      }
    }
  }

  @Property(tries = 25, seed = "2")
  void actionsGiveWhatListsGive(
      @ForAll("rows") List<Tuple2<Integer, Integer>> rows,
      @ForAll @IntRange(min = 1, max = 12) int partitions,
      @ForAll @IntRange(max = 35) int count) {
    JavaPairRDD<Integer, Integer> rdd = sc.parallelizePairs(rows, partitions);
    List<Integer> values = rows.stream().map(Tuple2::_2).toList();
    String text = values.stream().map(String::valueOf).collect(Collectors.joining());

    assertThat(rdd.count()).isEqualTo(rows.size());
    assertThat(rdd.take(count)).isEqualTo(rows.stream().limit(count).toList());
    assertThat(Iterators.toList(rdd.toLocalIterator())).isEqualTo(rows);
    assertThat(rdd.zipWithIndex().collect())
        .isEqualTo(upTo(rows.size()).stream().map(i -> pair(rows.get(i), (long) i)).toList());
    assertThat(rdd.values().takeOrdered(count, NULLS_FIRST))
        .isEqualTo(values.stream().sorted(NULLS_FIRST).limit(count).toList());
    assertThat(rdd.values().top(count, NULLS_FIRST))
        .isEqualTo(values.stream().sorted(NULLS_FIRST.reversed()).limit(count).toList());
    assertThat(rdd.values().treeAggregate("", (all, value) -> all + value, String::concat, 3))
        .isEqualTo(text);
    assertThat(rdd.countByValue()).isEqualTo(tally(rows.stream()));
    assertThat(rdd.reduceByKeyLocally(RandomPipelinesTest::add)).isEqualTo(asMap(sums(rows)));
    assertThat(rdd.collectAsMap()).isEqualTo(asMap(rows.stream()));
  }

  @Property(tries = 30, seed = "3")
  void sortingIsStable(
      @ForAll("rows") List<Tuple2<Integer, Integer>> rows,
      @ForAll @IntRange(min = 1, max = 5) int before,
      @ForAll @IntRange(min = 1, max = 9) int after,
      @ForAll boolean ascending) {
    Comparator<Tuple2<Integer, Integer>> order =
        Comparator.comparing(Tuple2::_1, ascending ? NULLS_FIRST : NULLS_FIRST.reversed());

    assertThat(sc.parallelizePairs(rows, before).sortByKey(NULLS_FIRST, ascending, after).collect())
        .isEqualTo(rows.stream().sorted(order).toList());
  }

  @Provide
  Arbitrary<List<Tuple2<Integer, Integer>>> rows() {
    return row().list().ofMaxSize(30);
  }

  @Provide
  Arbitrary<List<Tuple2<Step, Extras>>> pipelines() {
    Arbitrary<Extras> extras =
        Combinators.combine(row().list().ofMaxSize(12), Arbitraries.integers().between(1, 4))
            .as(Extras::new);
    return Combinators.combine(Arbitraries.of(STEPS), extras)
        .as(OnLocalContext::pair)
        .list()
        .ofMinSize(1)
        .ofMaxSize(5);
  }

  private static Arbitrary<Tuple2<Integer, Integer>> row() {
    Arbitrary<Integer> number = Arbitraries.integers().between(-2, 6).injectNull(0.1);
    return Combinators.combine(number, number).as(OnLocalContext::pair);
  }

  private static Stream<Tuple2<Integer, Integer>> joined(
      List<Tuple2<Integer, Integer>> left, Extras right, boolean keepLeft, boolean keepRight) {
    List<Tuple2<Integer, Integer>> rows = new ArrayList<>();
    for (Tuple2<Integer, Integer> row : left) {
      List<Integer> matches = right.valuesOf(row._1());
      matches.forEach(match -> rows.add(pair(row._1(), mix(row._2(), match))));
      if (keepLeft && matches.isEmpty()) {
        rows.add(pair(row._1(), mix(row._2(), null)));
      }
    }
    for (Tuple2<Integer, Integer> row : right.other) {
      if (keepRight && !groups(left).containsKey(row._1())) {
        rows.add(pair(row._1(), mix(null, row._2())));
      }
    }
    return rows.stream();
  }

  private static Map<Integer, List<Integer>> groups(List<Tuple2<Integer, Integer>> rows) {
    Map<Integer, List<Integer>> groups = new HashMap<>();
    rows.forEach(row -> groups.computeIfAbsent(row._1(), key -> new ArrayList<>()).add(row._2()));
    return groups;
  }

  private static Stream<Tuple2<Integer, Integer>> sums(List<Tuple2<Integer, Integer>> rows) {
    return groups(rows).entrySet().stream()
        .map(group -> pair(group.getKey(), sum(group.getValue())));
  }

  private static <T> Map<T, Long> tally(Stream<T> rows) {
    return rows.collect(Collectors.groupingBy(row -> row, Collectors.counting()));
  }

  private static Map<Integer, Integer> asMap(Stream<Tuple2<Integer, Integer>> rows) {
    Map<Integer, Integer> map = new HashMap<>();
    rows.forEach(row -> map.put(row._1(), row._2()));
    return map;
  }

  private static Integer sum(Iterable<Integer> values) {
    Integer sum = null;
    for (Integer value : values) {
      sum = add(sum, value);
    }
    return sum;
  }

  private static Integer add(Integer left, Integer right) {
    if (left == null || right == null) {
      return left == null ? right : left;
    }
    return left + right;
  }

  private static int mix(Integer left, Integer right) {
    return Objects.requireNonNullElse(left, 7) * 11 + Objects.requireNonNullElse(right, 8);
  }
}
