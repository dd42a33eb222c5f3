package dev.firesteel.core.data.tables;

import static dev.firesteel.core.data.tables.TestTask.AMPLE;
import static dev.firesteel.core.data.tables.TestTask.TINY;
import static dev.firesteel.core.data.tables.TestTask.listOf;
import static dev.firesteel.core.data.tables.TestTask.pairs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.firesteel.core.data.memory.SizeEstimator;
import dev.firesteel.core.data.task.PermanentFailure;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.apache.spark.api.java.function.Function;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** A spill leaves a program's objects as they would have been, or the job fails and says why. */
class SpilledObjectsTest {
  private static final int ROWS = 40_000;

  static final class Row implements Serializable {
    long count;
    transient long mark;
    Object note;

    Row(long count) {
      this.count = count;
    }
  }

  private static Iterable<Row> oneGroup(TestTask task) {
    return task.keyed.group(pairs(ROWS, i -> 0, Row::new), task).next()._2();
  }

  @Test
  void eachPassOverAGroupGetsTheSameBoxes() {
    try (TestTask task = new TestTask(AMPLE)) {
      Iterator<Tuple2<Integer, Long>> fresh = task.fresh(pairs(3, i -> 0, i -> 1000L + i));
      Iterable<Long> group = task.keyed.group(fresh, task).next()._2();
      assertThat(group.iterator().next()).isSameAs(group.iterator().next());

      Long box = 1000L;
      assertThat(task.keyed.group(pairs(1, i -> 0, i -> box), task).next()._2().iterator().next())
          .isSameAs(box);
      assertThat(
              listOf(task.keyed.join(pairs(2, i -> 0, i -> i), pairs(1, i -> 0, i -> box), task)))
          .hasSize(2)
          .allMatch(row -> row._2()._2() == box);
    }
  }

  @Test
  void aGroupThatFitsKeepsItsChangesThoughItsTableSpilled() {
    try (TestTask task = new TestTask(1 << 20)) {
      Iterator<Tuple2<Integer, Iterable<Row>>> groups =
          task.keyed.group(pairs(ROWS, i -> i % 4, Row::new), task);
      assertThat(task.spilled()).isTrue();
      groups.forEachRemaining(
          group -> {
            group._2().forEach(row -> row.mark = 1);
            assertThat(group._2()).hasSize(ROWS / 4).allMatch(row -> row.mark == 1);
          });
    }
  }

  @Test
  void aGroupBeyondMemoryCanBeReadAgainAndGivesBackWhatTheProgramHolds() {
    try (TestTask task = new TestTask(TINY)) {
      Iterable<Row> group = oneGroup(task);
      assertThat(group).isInstanceOf(SpilledGroup.class);
      Row first = group.iterator().next();
      for (int pass = 0; pass < 2; pass++) {
        assertThat(listOf(group.iterator())).hasSize(ROWS).first().isSameAs(first);
      }
    }
  }

  @Test
  void aChangeToAGroupBeyondMemoryFailsOnlyAnotherPass() {
    List<Consumer<Row>> changes =
        List.of(
            row -> row.count++,
            row -> row.mark = 1,
            row -> row.note = new Object(),
            row -> row.count = row.count == ROWS / 2 ? 0 : row.count);
    for (Consumer<Row> change : changes) {
      try (TestTask task = new TestTask(TINY)) {
        Iterable<Row> group = oneGroup(task);
        group.forEach(change);
        assertRefusesAPass(group);
      }
    }
  }

  @Test
  void soDoesAChangeAfterThePass() {
    try (TestTask task = new TestTask(TINY)) {
      Iterable<Row> group = oneGroup(task);
      Row chosen = null;
      for (Row row : group) {
        chosen = row.count == ROWS / 2 ? row : chosen;
      }
      chosen.mark = 1;
      assertRefusesAPass(group);
      Reference.reachabilityFence(chosen);
    }
  }

  private static void assertRefusesAPass(Iterable<Row> group) {
    assertThatThrownBy(() -> group.forEach(row -> {}))
        .isInstanceOf(PermanentFailure.class)
        .hasMessageContainingAll("too large for memory", Row.class.getName());
  }

  @Test
  void aGroupOutlivesItsTaskAndItsFileGoesWithIt() {
    try (TestTask task = new TestTask(TINY)) {
      List<Iterable<Row>> held = new ArrayList<>(List.of(oneGroup(task)));
      task.scope.kill();
      task.scope.close();
      assertThat(listOf(held.get(0).iterator()).size()).isEqualTo(ROWS);
      assertThat(SizeEstimator.estimate(held)).isLessThan(1000);
      assertThat(task.scratchFiles()).isOne();

      held.clear();
      await()
          .until(
              () -> {
                System.gc();
                return task.scratchFiles() == 0;
              });
    }
  }

  @Test
  void theValuesOfASpilledGroupStillShareALargeObject() {
    byte[] table = new byte[40_000];
    try (TestTask task = new TestTask(1 << 20)) {
      Iterator<Tuple2<Integer, byte[]>> values =
          task.keyed
              .group(pairs(ROWS, i -> 0, i -> new Tuple2<>(i, i < 5 ? table : new byte[0])), task)
              .next()
              ._2()
              .iterator();

      assertThat(task.scratchFiles()).isPositive();
      assertThat(values.next()._2()).isSameAs(values.next()._2());
    }
  }

  @Test
  void groupsThatAreReadInPartLeaveNoFileOpen() {
    UnixOperatingSystemMXBean system =
        (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    try (TestTask task = new TestTask(TINY)) {
      List<Iterator<byte[]>> begun = new ArrayList<>();
      long before = system.getOpenFileDescriptorCount();
      task.keyed
          .group(pairs(100 * 20, i -> i / 20, i -> new byte[4000]), task)
          .forEachRemaining(group -> begun.add(group._2().iterator()));
      begun.forEach(Iterator::next);
      assertThat(task.scratchFiles()).isGreaterThanOrEqualTo(100);
      assertThat(system.getOpenFileDescriptorCount()).isLessThan(before + 20);
    }
  }

  @Test
  void aChangeToAJoinsRightValueIsSeenByItsNextMatch() {
    for (int valuesOfAKey : List.of(1, 200)) {
      int keys = 6000 / valuesOfAKey;
      List<List<Long>> seen = new ArrayList<>();
      for (long budget : List.of(TINY, AMPLE)) {
        try (TestTask task = new TestTask(budget)) {
          List<Long> counts = new ArrayList<>();
          task.keyed
              .join(
                  pairs(3 * keys, i -> i % keys, i -> i),
                  pairs(6000, i -> i % keys, Row::new),
                  task)
              .forEachRemaining(row -> counts.add(row._2()._2().count += row._2()._1()));
          assertThat(task.spilled()).isEqualTo(budget == TINY);
          seen.add(counts);
        }
      }
      assertThat(seen.get(0)).hasSize(18_000).isEqualTo(seen.get(1));
    }
  }

  @Test
  void aJoinsLeftSideMayRefillOneObject() {
    Row reused = new Row(0);
    IntFunction<Row> refill =
        i -> {
          reused.count = i;
          return reused;
        };
    try (TestTask task = new TestTask(TINY)) {
      List<Long> counts = new ArrayList<>();
      task.keyed
          .join(pairs(5000, i -> i, refill), pairs(5000, i -> i, i -> i), task)
          .forEachRemaining(row -> counts.add(row._2()._1().count));
      assertThat(task.spilled()).isTrue();
      assertThat(counts).isEqualTo(LongStream.range(0, 5000).boxed().toList());
    }
  }

  @Test
  void onlyCombinersHaveToSurviveSerialization() {
    record Unserializable(long mark) {}
    IntFunction<Object> withTransient =
        i -> {
          Row row = new Row(0);
          row.mark = 2;
          return row;
        };
    Function<Object, Long> markOf =
        value -> value instanceof Row row ? row.mark : ((Unserializable) value).mark();
    Aggregator<Object, Long> sum =
        new Aggregator<>(markOf, (total, value) -> total + markOf.call(value), Long::sum);
    for (IntFunction<Object> value :
        List.<IntFunction<Object>>of(withTransient, i -> new Unserializable(2))) {
      try (TestTask task = new TestTask(TINY)) {
        assertThat(listOf(task.keyed.combine(pairs(ROWS, i -> i % 10_000, value), sum, task)))
            .isEqualTo(listOf(pairs(10_000, i -> i, i -> 8L)));
        assertThat(task.counters().diskSpilledBytes).isPositive();
      }
    }
  }
}
