package dev.firesteel.core.data.tables;

import static dev.firesteel.core.data.tables.TestTask.AMPLE;
import static dev.firesteel.core.data.tables.TestTask.listOf;
import static dev.firesteel.core.data.tables.TestTask.pairs;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class PrecombinerTest {
  private static final Aggregator<Long, Long> SUM = new Aggregator<>(n -> n, Long::sum, Long::sum);

  private final TestTask task = new TestTask(AMPLE);
  private final Random random = new Random(1);

  @AfterEach
  void endTask() {
    task.close();
  }

  private long outputPairs(int count, IntFunction<Object> key) {
    long outputs = 0;
    long total = 0;
    for (var sums = task.keyed.precombine(pairs(count, key, i -> 1L), SUM, true, task);
        sums.hasNext();
        outputs++) {
      total += sums.next()._2();
    }
    assertThat(total).isEqualTo(count);
    return outputs;
  }

  @Test
  void combinesFewKeysCompletely() {
    assertThat(outputPairs(300_000, i -> i % 10)).isEqualTo(10);
  }

  @Test
  void combinesSkewedWordsCompletely() {
    Set<String> words = new HashSet<>();
    long outputs =
        outputPairs(
            600_000,
            i -> {
              String word = "w" + (int) Math.pow(1_000_000, random.nextDouble());
              words.add(word);
              return word;
            });

    assertThat(outputs).isEqualTo(words.size()).isGreaterThan(100_000);
  }

  @Test
  void givesUpWhenKeysHardlyRepeat() {
    assertThat(outputPairs(600_000, i -> random.nextLong(2_000_000))).isGreaterThan(595_000);
  }

  @Test
  void triesAgainLater() {
    assertThat(outputPairs(4_000_000, i -> i < 100_000 ? i : 0)).isLessThan(2_500_000);
  }

  @Test
  void keepsAFewHugeCombinersWhileThereIsRoom() {
    Aggregator<Long, long[]> histogram =
        new Aggregator<>(
            n -> new long[100_000], (counts, n) -> counts, (earlier, later) -> earlier);
    try (TestTask small = new TestTask(8 << 20)) {
      assertThat(
              listOf(
                  small.keyed.precombine(pairs(1000, i -> i % 6, i -> 1L), histogram, true, small)))
          .hasSize(6);
    }
  }

  @Test
  void givesTheSameSumsWhateverTheBudget() {
    Aggregator<Double, Double> sum = new Aggregator<>(n -> n, Double::sum, Double::sum);
    List<List<Tuple2<String, Double>>> attempts = new ArrayList<>();
    for (long budget : List.of(AMPLE, 2L << 20, 300L << 10)) {
      try (TestTask some = new TestTask(budget)) {
        IntFunction<String> key = i -> "key" + (i < 60_000 ? i / 4 + i % 4 : i);
        attempts.add(
            listOf(
                some.keyed.precombine(pairs(250_000, key, i -> 1.0 / (i + 1)), sum, true, some)));
        assertThat(some.spilled()).isEqualTo(budget != AMPLE);
      }
    }
    assertThat(attempts.get(0))
        .hasSizeBetween(205_000, 206_000)
        .isEqualTo(attempts.get(1))
        .isEqualTo(attempts.get(2));
  }
}
