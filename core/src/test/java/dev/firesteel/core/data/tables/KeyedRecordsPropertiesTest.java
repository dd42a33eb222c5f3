package dev.firesteel.core.data.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import scala.Tuple2;

/**
 * Every operator against plain collections, in memory and with a budget that makes it spill often.
 */
class KeyedRecordsPropertiesTest {
  private static final int MOST_PAIRS = 6000;

  private static final Aggregator<Object, Object> KEEP_LAST =
      new Aggregator<>(value -> value, (last, value) -> value, (earlier, later) -> later);

  @Property(tries = 90, seed = "1")
  void combinesValuesInOrderOfArrival(
      @ForAll Data keys, @ForAll Data values, @ForAll boolean tiny, @ForAll long seed) {
    List<Tuple2<Object, Object>> pairs = pairs(keys, values, new Random(seed));
    Map<Object, List<Object>> expected = grouped(pairs);
    Map<Object, Object> lasts = new LinkedHashMap<>();
    expected.forEach((key, list) -> lasts.put(key, list.get(list.size() - 1)));

    try (TestTask task = task(tiny)) {
      assertInOrder(
          toMap(task.keyed.combine(pairs.iterator(), TestTask.collecting(), task)), expected);
      assertInOrder(toMap(task.keyed.combine(pairs.iterator(), KEEP_LAST, task)), lasts);
      assertThat(task.memory.used()).isZero();
    }
  }

  @Property(tries = 60, seed = "2")
  void precombiningLosesNothing(
      @ForAll Data keys, @ForAll Data values, @ForAll boolean tiny, @ForAll long seed) {
    List<Tuple2<Object, Object>> pairs = pairs(keys, values, new Random(seed));
    Map<Object, List<Object>> merged = new HashMap<>();

    try (TestTask task = task(tiny)) {
      task.keyed
          .precombine(pairs.iterator(), TestTask.collecting(), true, task)
          .forEachRemaining(
              pair ->
                  merged.computeIfAbsent(pair._1(), key -> new ArrayList<>()).addAll(pair._2()));

      assertThat(merged).isEqualTo(grouped(pairs));

      assertThat(task.memory.used()).isZero();
    }
  }

  @Property(tries = 90, seed = "3")
  void groupsValuesInOrderOfArrival(
      @ForAll Data keys, @ForAll Data values, @ForAll boolean tiny, @ForAll long seed) {
    List<Tuple2<Object, Object>> pairs = pairs(keys, values, new Random(seed));
    Map<Object, List<Object>> expected = grouped(pairs);

    try (TestTask task = task(tiny)) {
      Map<Object, Iterable<Object>> groups = toMap(task.keyed.group(pairs.iterator(), task));

      assertThat(groups).isEqualTo(expected);
      assertThat(new ArrayList<>(groups.keySet())).isEqualTo(new ArrayList<>(expected.keySet()));
    }
  }

  @Property(tries = 60, seed = "4")
  void cogroupsEverySide(
      @ForAll Data keys,
      @ForAll @IntRange(min = 1, max = 4) int sides,
      @ForAll boolean tiny,
      @ForAll long seed) {
    Random random = new Random(seed);
    List<Iterator<Tuple2<Object, Object>>> inputs = new ArrayList<>();
    Map<Object, List<List<Object>>> expected = new LinkedHashMap<>();
    for (int side = 0; side < sides; side++) {
      List<Tuple2<Object, Object>> pairs =
          pairs(random.nextInt(4) == 0 ? Data.MIXED : keys, Data.values()[side], random);
      inputs.add(pairs.iterator());
      for (Tuple2<Object, Object> pair : pairs) {
        expected
            .computeIfAbsent(
                pair._1(),
                key -> Stream.<List<Object>>generate(ArrayList::new).limit(sides).toList())
            .get(side)
            .add(pair._2());
      }
    }

    try (TestTask task = task(tiny)) {
      assertInOrder(toMap(task.keyed.cogroup(inputs, task)), expected);
    }
  }

  @Property(tries = 60, seed = "5")
  void joinsEachLeftValueWithEachRightOne(
      @ForAll Data keys, @ForAll Data values, @ForAll boolean tiny, @ForAll long seed) {
    Random random = new Random(seed);
    List<Tuple2<Object, Object>> left = keys.pairs(values, random.nextInt(1500), random);
    List<Tuple2<Object, Object>> right =
        (random.nextInt(4) == 0 ? Data.MIXED : keys)
            .pairs(Data.INTEGERS, random.nextInt(3000), random);
    Map<Object, List<Object>> rightByKey = grouped(right);
    List<Object> expected = new ArrayList<>();
    for (Tuple2<Object, Object> pair : left) {
      for (Object match : rightByKey.getOrDefault(pair._1(), List.of())) {
        expected.add(Arrays.asList(pair._1(), pair._2(), match));
      }
    }

    try (TestTask task = task(tiny)) {
      List<Object> joined = new ArrayList<>();
      task.keyed
          .join(left.iterator(), right.iterator(), task)
          .forEachRemaining(
              row -> joined.add(Arrays.asList(row._1(), row._2()._1(), row._2()._2())));

      assertThat(joined).isEqualTo(expected);
      assertThat(task.memory.used()).isZero();
    }
  }

  @Property(tries = 200, seed = "6")
  @SuppressWarnings("unchecked")
  void sortsStably(
      @ForAll Data keys, @ForAll boolean ascending, @ForAll boolean tiny, @ForAll long seed) {
    Random random = new Random(seed);
    List<Tuple2<Object, Object>> pairs = pairs(keys, Data.INTEGERS, random);
    Comparator<Object> natural =
        (Comparator<Object>) (Comparator<?>) Comparator.<String>naturalOrder();
    Comparator<Object> byText = Comparator.comparing(String::valueOf);
    Comparator<Object> given =
        keys.isComparable()
            ? Arrays.asList(null, null, null, natural, natural.reversed(), byText)
                .get(random.nextInt(6))
            : byText;
    Comparator<Object> order = given == null ? natural : given;
    List<Tuple2<Object, Object>> expected = new ArrayList<>(pairs);
    expected.sort(Comparator.comparing(Tuple2::_1, ascending ? order : order.reversed()));

    try (TestTask task = task(tiny)) {
      List<Tuple2<Object, Object>> sorted =
          TestTask.listOf(task.keyed.sort(pairs.iterator(), given, ascending, task));

      assertThat(flattened(sorted)).isEqualTo(flattened(expected));
      assertThat(task.scratchFiles()).isZero();
    }
  }

  private static void assertInOrder(Map<?, ?> actual, Map<?, ?> expected) {
    assertThat(List.copyOf(actual.entrySet())).isEqualTo(List.copyOf(expected.entrySet()));
  }

  private static TestTask task(boolean tiny) {
    return new TestTask(tiny ? TestTask.TINY : TestTask.AMPLE);
  }

  private static List<Tuple2<Object, Object>> pairs(Data keys, Data values, Random random) {
    return keys.pairs(values, random.nextInt(random.nextInt(8) == 0 ? 3 : MOST_PAIRS), random);
  }

  /** A tuple's own equals would take 1 for 1L, and not take NaN for NaN. */
  private static List<Object> flattened(List<Tuple2<Object, Object>> pairs) {
    return pairs.stream().flatMap(pair -> Stream.of(pair._1(), pair._2())).toList();
  }

  private static Map<Object, List<Object>> grouped(List<Tuple2<Object, Object>> pairs) {
    Map<Object, List<Object>> groups = new LinkedHashMap<>();
    pairs.forEach(
        pair -> groups.computeIfAbsent(pair._1(), key -> new ArrayList<>()).add(pair._2()));
    return groups;
  }

  private static <V> Map<Object, V> toMap(Iterator<Tuple2<Object, V>> pairs) {
    Map<Object, V> map = new LinkedHashMap<>();
    pairs.forEachRemaining(
        pair -> {
          if (map.containsKey(pair._1())) {
            throw new AssertionError("A key came twice: " + pair._1());
          }
          map.put(pair._1(), pair._2());
        });
    return map;
  }
}
