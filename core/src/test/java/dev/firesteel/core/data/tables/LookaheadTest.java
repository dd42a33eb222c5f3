package dev.firesteel.core.data.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

class LookaheadTest {
  private static final int KEYS = 20_000;

  private static final class LargeTable implements Lookahead.Table {
    int mostPrefetched;

    @Override
    public boolean gainsFromPrefetching() {
      return true;
    }

    @Override
    public void prefetch(Object[] keys, int[] guesses, int count) {
      mostPrefetched = Math.max(mostPrefetched, count);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void functionsThatShareStateTakeTurnsAsWithoutIt(boolean beforeShuffle) {
    AtomicLong lastMade = new AtomicLong();
    Iterator<Tuple2<Long, Long>> pairs =
        TestTask.pairs(
            3 * KEYS,
            i -> (long) i % KEYS,
            i -> {
              lastMade.set(i);
              return (long) i;
            });
    Aggregator<Long, Long> lag =
        new Aggregator<>(
            value -> lastMade.get() - value,
            (sum, value) -> sum + lastMade.get() - value,
            Long::sum);

    try (TestTask task = new TestTask(TestTask.AMPLE)) {
      List<Tuple2<Long, Long>> lags =
          TestTask.listOf(
              beforeShuffle
                  ? task.keyed.precombine(pairs, lag, true, task)
                  : task.keyed.combine(pairs, lag, task));

      assertThat(lags).hasSize(KEYS).allMatch(pair -> pair._2() == 0);
    }
  }

  @Test
  void immutablePairsAreComputedAheadOfAPureConsumer() {
    LargeTable table = new LargeTable();
    Lookahead pairs = new Lookahead(TestTask.pairs(1000, i -> i, i -> i), table, () -> true);

    assertThat(TestTask.listOf(pairs))
        .isEqualTo(TestTask.listOf(TestTask.pairs(1000, i -> i, i -> i)));
    assertThat(table.mostPrefetched).isEqualTo(64);
  }

  @Test
  void anInputThatHasEndedIsNotAskedAgain() {
    Iterator<Tuple2<Integer, Integer>> pairs = TestTask.pairs(KEYS, i -> i, i -> i);
    Iterator<Tuple2<Integer, Integer>> closing =
        new Iterator<>() {
          private boolean closed;

          @Override
          public boolean hasNext() {
            assertThat(closed).isFalse();
            closed = !pairs.hasNext();
            return !closed;
          }

          @Override
          public Tuple2<Integer, Integer> next() {
            return pairs.next();
          }
        };
    Aggregator<Integer, Integer> sum = new Aggregator<>(n -> n, Integer::sum, Integer::sum);

    try (TestTask task = new TestTask(TestTask.AMPLE)) {
      assertThat(TestTask.listOf(task.keyed.precombine(closing, sum, true, task))).hasSize(KEYS);
    }
  }

  @Test
  void recordsThatReferToALargeObjectAreNotDecodedAhead() {
    LargeTable table = new LargeTable();
    double[] shared = new double[1000];
    try (TestTask task = new TestTask(TestTask.AMPLE)) {
      Lookahead pairs = new Lookahead(task.fresh(TestTask.pairs(300, i -> i, i -> shared)), table);

      assertThat(TestTask.listOf(pairs)).hasSize(300);
      assertThat(table.mostPrefetched).isLessThanOrEqualTo(1);
    }
  }

  @Test
  void aReusedValueIsNotOverwritten() {
    long[] reused = new long[1];
    Iterator<Tuple2<Integer, Object>> refilled =
        TestTask.pairs(
            1000,
            i -> i,
            i -> {
              reused[0] = i;
              return i % 7 == 0 ? reused : (Object) i;
            });

    new Lookahead(refilled, new LargeTable(), () -> true)
        .forEachRemaining(
            pair -> {
              if (pair._2() == reused) {
                assertThat(reused[0]).isEqualTo((long) (Integer) pair._1());
              }
            });
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 100_000})
  void freshRecordsAreDecodedAheadOnlyWhileTheyAreSmall(int bytes) {
    LargeTable table = new LargeTable();
    try (TestTask task = new TestTask(TestTask.AMPLE)) {
      Lookahead pairs =
          new Lookahead(task.fresh(TestTask.pairs(300, i -> i, i -> new byte[bytes])), table);

      assertThat(TestTask.listOf(pairs)).hasSize(300);
      assertThat(table.mostPrefetched).isEqualTo(bytes == 10 ? 64 : 0);
    }
  }
}
