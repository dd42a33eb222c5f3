package dev.firesteel.core.data.tables;

import static dev.firesteel.core.data.tables.TestTask.listOf;
import static dev.firesteel.core.data.tables.TestTask.pairs;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.core.data.memory.Reservation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** How operators keep to the budget, and share it. */
class SpillingTest {
  private static final long BUDGET = 4 << 20;

  private final TestTask task = new TestTask(BUDGET);

  @AfterEach
  void endTask() {
    task.close();
  }

  @Test
  void joinsAKeyLargerThanTheBudgetOnEitherSide() {
    IntFunction<Integer> mostlyZero = i -> i % 10 == 0 ? 1 : 0;
    IntFunction<String> wide = i -> i + " ".repeat(1000);

    List<Tuple2<Integer, Tuple2<String, Integer>>> hotLeft =
        listOf(
            task.keyed.join(pairs(10_000, mostlyZero, wide), pairs(3, i -> i / 2, i -> i), task));
    assertThat(task.spilled()).isFalse();
    List<Tuple2<Integer, Tuple2<Integer, String>>> hotRight =
        listOf(
            task.keyed.join(pairs(3, i -> i / 2, i -> i), pairs(10_000, mostlyZero, wide), task));

    assertThat(task.spilled()).isTrue();
    assertThat(hotLeft).hasSize(2 * 9_000 + 1_000).hasSameSizeAs(hotRight);
    assertThat(new HashSet<>(hotRight.stream().map(row -> row._2().swap()).toList()))
        .isEqualTo(new HashSet<>(hotLeft.stream().map(Tuple2::_2).toList()));
  }

  @Test
  void sortsLargeRecordsInFewPasses() {
    int count = 200;
    int width = 200_000;
    Iterator<Tuple2<Integer, byte[]>> sorted =
        task.keyed.sort(pairs(count, i -> i * 77 % count, i -> new byte[width]), null, true, task);

    for (int key = 0; key < count; key++) {
      assertThat(sorted.next()._1()).isEqualTo(key);
    }
    assertThat(sorted.hasNext()).isFalse();
    assertThat(task.counters().diskSpilledBytes)
        .isBetween((long) count * width, 6L * count * width);
  }

  @Test
  void releasesMemoryAsResultsAreTaken() {
    Iterator<Tuple2<Integer, byte[]>> sorted =
        task.keyed.sort(pairs(3000, i -> -i, i -> new byte[1000]), null, true, task);
    long full = task.memory.used();
    for (int i = 0; i < 2500; i++) {
      sorted.next();
    }

    assertThat(full).isGreaterThan(3_000_000);
    assertThat(task.memory.used()).isLessThan(full / 3);
  }

  @Test
  void anOperatorMakesRoomForTheNextAtAnyPointOfItsResults() {
    for (int taken : List.of(0, 1, 1234)) {
      assertSameUnderPressure(taken, () -> task.keyed.sort(input(), null, true, task));
      assertSameUnderPressure(taken, () -> task.keyed.group(input(), task));
      assertSameUnderPressure(taken, () -> task.keyed.join(input(), input(), task));
      assertSameUnderPressure(
          taken,
          () ->
              task.keyed.combine(
                  input(), new Aggregator<>(text -> text, String::concat, String::concat), task));
    }
  }

  private static Iterator<Tuple2<Integer, String>> input() {
    return pairs(6000, i -> i % 3000, i -> i + " ".repeat(400));
  }

  private void assertSameUnderPressure(int taken, Supplier<Iterator<?>> operator) {
    List<?> undisturbed = listOf(operator.get());
    List<Object> results = new ArrayList<>();
    Iterator<?> disturbed = operator.get();
    while (disturbed.hasNext() && results.size() < taken) {
      results.add(disturbed.next());
    }
    long spilledBefore = task.counters().diskSpilledBytes;
    try (Reservation most = task.memory.reserveFor(task);
        Reservation next = task.memory.reserveFor(task)) {
      assertThat(most.tryGrowTo(task.memory.capacity() - task.memory.used())).isTrue();
      assertThat(next.tryGrowTo(BUDGET / 8)).isTrue();
    }
    disturbed.forEachRemaining(results::add);

    assertThat(task.counters().diskSpilledBytes).isGreaterThan(spilledBefore);
    assertThat(results).isEqualTo(undisturbed);
  }

  @Test
  void aFullSortDoesNotStarveTheGroupThatItFeeds() {
    Iterator<Tuple2<Integer, byte[]>> sorted =
        task.keyed.sort(pairs(3300, i -> -i, i -> new byte[1000]), null, true, task);
    assertThat(task.spilled()).isFalse();

    Iterator<Tuple2<Integer, Iterable<byte[]>>> groups = task.keyed.group(sorted, task);

    assertThat(task.scratchFiles()).isLessThanOrEqualTo(2);
    assertThat(listOf(groups)).hasSize(3300);
  }

  @Test
  void followsCombinersThatGrow() {
    assertEstimated(100_000, i -> i % 10, i -> 100);
    assertEstimated(200_000, i -> i % 20_000, i -> 100);
    assertEstimated(2_000, i -> i, i -> 10_000);
    // A few keys grow large among very many that stay small.
    assertEstimated(150_000, i -> i < 50_000 ? i : i % 3, i -> i < 50_000 ? 1 : 400);
    // Values become large late.
    assertEstimated(50_400, i -> i, i -> i < 50_000 ? 1 : 100_000);
  }

  @SuppressWarnings("unchecked")
  private static void assertEstimated(
      int count, IntFunction<Integer> key, IntFunction<Integer> width) {
    CombineBuffer buffer =
        new CombineBuffer((Aggregator<Object, Object>) (Aggregator<?, ?>) TestTask.collecting());
    long actual = 0;
    for (int i = 0; i < count; i++) {
      buffer.add(key.apply(i), new byte[width.apply(i)], false);
      actual += width.apply(i) + 24;
    }
    actual += 100L * buffer.keyCount();

    assertThat(buffer.bytes()).isBetween(actual * 2 / 3, actual * 3 / 2);
  }
}
