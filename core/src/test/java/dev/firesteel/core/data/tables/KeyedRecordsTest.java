package dev.firesteel.core.data.tables;

import static dev.firesteel.core.data.tables.TestTask.AMPLE;
import static dev.firesteel.core.data.tables.TestTask.TINY;
import static dev.firesteel.core.data.tables.TestTask.listOf;
import static dev.firesteel.core.data.tables.TestTask.pairs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.core.data.memory.SizeEstimator;
import dev.firesteel.core.data.task.PermanentFailure;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import scala.Tuple2;
import scala.Tuple3;

class KeyedRecordsTest {
  private static final Aggregator<Integer, Integer> SUM =
      new Aggregator<>(n -> n, Integer::sum, Integer::sum);

  /** Hashed by user, equal by user and page, and ordered by time. */
  record Visit(int user, int page, long time) implements Comparable<Visit>, Serializable {
    @Override
    public boolean equals(Object other) {
      return other instanceof Visit that && that.user == user && that.page == page;
    }

    @Override
    public int hashCode() {
      return user;
    }

    @Override
    public int compareTo(Visit other) {
      return Long.compare(time, other.time);
    }
  }

  @Test
  void mergesTuplesThatHoldNaNOrEqualNumbersOfDifferentClasses() {
    for (long budget : List.of(TINY, AMPLE)) {
      try (TestTask task = new TestTask(budget)) {
        IntFunction<Object> key =
            i ->
                new Tuple3<>(
                    Double.NaN,
                    List.<Object>of(i % 2000, (long) (i % 2000), (double) (i % 2000)).get(i / 2000),
                    "a");

        assertThat(listOf(task.keyed.combine(pairs(6000, key, i -> 1), SUM, task)))
            .hasSize(2000)
            .allMatch(sum -> sum._2() == 3);
        assertThat(task.spilled()).isEqualTo(budget == TINY);
      }
    }
  }

  @Test
  void groupsByEqualsWhateverCompareToSays() {
    for (long budget : List.of(TINY, AMPLE)) {
      try (TestTask task = new TestTask(budget)) {
        assertThat(
                listOf(task.keyed.group(pairs(10_000, i -> new Visit(1, i % 50, i), i -> i), task)))
            .extracting(Tuple2::_1)
            .extracting(Visit::time)
            .isEqualTo(LongStream.range(0, 50).boxed().toList());
      }
    }
  }

  @Test
  void keepsValuesWhenAnotherClassTurnsUpAfterManyPagesOfNumbers() {
    IntFunction<Object> item = i -> i == 30_000 ? "other" : (Object) (long) i;
    try (TestTask task = new TestTask(AMPLE)) {
      assertThat(listOf(task.keyed.group(pairs(40_000, item, item), task)))
          .isEqualTo(listOf(pairs(40_000, item, i -> List.of(item.apply(i)))));
    }
  }

  @Test
  void neverReadsPastAValueThatTheProgramReuses() {
    AtomicLong reused = new AtomicLong();
    IntFunction<Number> value =
        i -> {
          reused.set(i);
          return i % 50 == 0 ? reused : (Number) (long) i;
        };
    Aggregator<Number, Long> sum =
        new Aggregator<>(Number::longValue, (total, n) -> total + n.longValue(), Long::sum);
    List<Tuple2<Integer, Long>> expected = listOf(pairs(40_000, i -> i, i -> 2L * i + 40_000));

    for (long budget : List.of(TINY, AMPLE)) {
      try (TestTask task = new TestTask(budget)) {
        assertThat(listOf(task.keyed.combine(pairs(80_000, i -> i % 40_000, value), sum, task)))
            .isEqualTo(expected);
        assertThat(
                listOf(
                    task.keyed.precombine(pairs(80_000, i -> i % 40_000, value), sum, true, task)))
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void refusesArrayKeys() {
    try (TestTask task = new TestTask(AMPLE)) {
      assertThatThrownBy(() -> task.keyed.group(pairs(1, i -> new int[0], i -> i), task))
          .isInstanceOf(PermanentFailure.class)
          .hasMessageContaining("array");
    }
  }

  @Test
  void sortsOnlyKeysThatHaveAnOrder() {
    try (TestTask task = new TestTask(AMPLE)) {
      assertThatThrownBy(
              () ->
                  listOf(
                      task.keyed.sort(pairs(2, i -> new Tuple2<>(i, i), i -> i), null, true, task)))
          .isInstanceOf(ClassCastException.class)
          .hasMessageContainingAll("scala.Tuple2", "comparator");
      assertThatThrownBy(
              () ->
                  listOf(
                      task.keyed.sort(
                          pairs(2, List.<Object>of(1, 1L)::get, i -> i), null, true, task)))
          .isInstanceOf(ClassCastException.class);
      assertThatThrownBy(
              () ->
                  listOf(
                      task.keyed.sort(
                          pairs(2, Arrays.asList("a", null)::get, i -> i), null, true, task)))
          .hasMessageContaining("null key");
    }
  }

  @Test
  void passesOnWhatAUsersFunctionThrows() {
    IOException failure = new IOException("mine");
    Aggregator<Integer, Integer> failing =
        new Aggregator<>(
            n -> n,
            (sum, n) -> {
              throw failure;
            },
            Integer::sum);
    try (TestTask task = new TestTask(AMPLE)) {
      assertThatThrownBy(() -> task.keyed.combine(pairs(2, i -> 0, i -> i), failing, task))
          .isSameAs(failure);
      assertThatThrownBy(
              () -> task.keyed.precombine(pairs(2, i -> 0, i -> i), failing, true, task).next())
          .isSameAs(failure);
    }
  }

  @Test
  void namesAValueThatCannotBeSpilled() {
    try (TestTask task = new TestTask(TINY)) {
      assertThatThrownBy(() -> task.keyed.group(pairs(10_000, i -> i, i -> new Object()), task))
          .isInstanceOf(NotSerializableException.class)
          .hasMessageContaining("java.lang.Object");
    }
  }

  @Test
  void aKilledTaskStopsAndLeavesNothing() {
    try (TestTask task = new TestTask(TINY)) {
      Iterator<Tuple2<Integer, Integer>> sorted =
          task.keyed.sort(pairs(10_000, i -> -i, i -> i), null, true, task);
      sorted.next();
      assertThat(task.scratchFiles()).isPositive();

      task.scope.kill();
      assertThatThrownBy(sorted::next).isInstanceOf(CancellationException.class);
      assertThatThrownBy(() -> task.keyed.group(pairs(1, i -> i, i -> i), task))
          .isInstanceOf(CancellationException.class);
      task.scope.close();

      assertThat(task.scratchFiles()).isZero();
      assertThat(task.memory.used()).isZero();
    }
  }

  @Test
  void aGroupIsAListThatTravels() throws IOException {
    for (Data values : List.of(Data.LONGS, Data.WORDS)) {
      for (long budget : List.of(TINY, AMPLE)) {
        try (TestTask task = new TestTask(budget)) {
          List<Object> expected = IntStream.range(0, 10_000).mapToObj(values::of).toList();
          List<Object> group =
              (List<Object>) task.keyed.group(pairs(10_000, i -> 0, values::of), task).next()._2();

          assertThat(group)
              .isEqualTo(expected)
              .hasSize(10_000)
              .hasSameHashCodeAs(expected)
              .hasToString(expected.toString());
          assertThat(group.get(77)).isEqualTo(expected.get(77));
          assertThat(group.lastIndexOf(expected.get(9_998))).isEqualTo(9_998);
          assertThatThrownBy(() -> group.add(1)).isInstanceOf(UnsupportedOperationException.class);
          assertThat(SerializationUtils.clone((Serializable) group)).isEqualTo(expected);
          assertThat(task.serializer.deserialize(task.serializer.serialize(group).open()))
              .isEqualTo(expected);
          assertThat(group instanceof SpilledGroup).isEqualTo(budget == TINY);
        }
      }
    }
  }

  @Test
  void aSmallGroupHoldsNothingButItsValues() {
    try (TestTask task = new TestTask(AMPLE)) {
      Iterable<Long> group =
          task.keyed.group(pairs(10_000, i -> i % 1000, i -> (long) i), task).next()._2();

      assertThat(SizeEstimator.estimate(group)).isLessThan(400);
    }
  }
}
