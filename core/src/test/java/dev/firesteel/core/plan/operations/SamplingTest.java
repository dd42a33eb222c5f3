package dev.firesteel.core.plan.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SamplingTest extends OnLocalContext {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSampleFollowsItsFractionAndItsSeed(boolean withReplacement) {
    JavaRDD<Integer> input = numbers(20_000, 4);
    List<Integer> sample = input.sample(withReplacement, 0.25, 1).collect();

    assertThat(sample).hasSizeBetween(4700, 5300).isSorted();
    assertThat(new HashSet<>(sample).size() < sample.size()).isEqualTo(withReplacement);
    assertThat(input.sample(withReplacement, 0.25, 1).collect()).isEqualTo(sample);
    assertThat(input.sample(withReplacement, 0.25, 2).collect()).isNotEqualTo(sample);
    assertThat(input.sample(withReplacement, 0).count()).isZero();
  }

  @Test
  void partitionsAndSeedsDrawDifferentNumbers() {
    JavaRDD<Integer> positions = numbers(200, 2).map(i -> i % 100);
    Set<List<Integer>> picks = new HashSet<>(positions.sample(false, 0.5, 1).glom().collect());
    picks.addAll(positions.sample(false, 0.5, 2).glom().collect());

    assertThat(picks).hasSize(4);
  }

  @Test
  void aLargeFractionGivesThatManyCopies() {
    assertThat(numbers(10, 2).sample(true, 2000, 1).countByValue().values())
        .hasSize(10)
        .allSatisfy(copies -> assertThat(copies).isBetween(1800L, 2200L));
  }

  @Test
  void aSplitPutsEachRecordInOnePart() {
    JavaRDD<Integer>[] parts = numbers(8000, 3).randomSplit(new double[] {0.1, 0, 0.3}, 5);

    assertThat(parts[0].count()).isBetween(1850L, 2150L);
    assertThat(parts[1].count()).isZero();
    assertThat(sc.union(parts).takeOrdered(9000)).isEqualTo(upTo(8000));
  }

  @Test
  void takeSampleGivesTheExactSizeFromAllPartitions() {
    List<Integer> sample = numbers(10_000, 5).takeSample(false, 500, 1);

    assertThat(sample)
        .hasSize(500)
        .doesNotHaveDuplicates()
        .isEqualTo(numbers(10_000, 5).takeSample(false, 500, 1));
    assertThat(sample.stream().mapToInt(i -> i).average().orElseThrow())
        .isCloseTo(5000, within(400.0));
    assertThat(numbers(3, 2).takeSample(true, 50, 1)).hasSize(50).containsOnly(0, 1, 2);
    assertThat(numbers(3, 2).takeSample(false, 50)).containsExactlyInAnyOrder(0, 1, 2);
    assertThat(numbers(0, 2).takeSample(true, 50)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void samplesEachKeyByItsOwnFraction(boolean withReplacement) {
    JavaPairRDD<Integer, Integer> pairs = numbers(9000, 4).keyBy(i -> i % 3);
    Map<Integer, Double> fractions = Map.of(0, 0.0, 1, 0.0001, 2, 0.5);
    JavaPairRDD<Integer, Integer> exact = pairs.sampleByKeyExact(withReplacement, fractions, 1);

    assertThat(pairs.sampleByKey(withReplacement, fractions, 1).countByKey())
        .doesNotContainKey(0)
        .hasEntrySatisfying(2, count -> assertThat(count).isBetween(1350L, 1650L));
    assertThat(exact.countByKey()).isEqualTo(Map.of(1, 1L, 2, 1500L));
    assertThat(exact.mapToDouble(row -> row._2()).mean()).isCloseTo(4500, within(250.0));
    assertThat(exact.distinct().count() < 1501).isEqualTo(withReplacement);
  }

  @Test
  void aKeyWithNoFractionIsNamed() {
    assertThatThrownBy(
            () -> numbers(2, 1).keyBy(i -> "k" + i).sampleByKey(false, Map.of("k0", 1.0)).count())
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("no fraction for the key k1");
  }

  @Test
  void refusesImpossibleFractionsWeightsAndSizes() {
    JavaRDD<Integer> input = numbers(2, 1);

    assertThat(
            List.<Runnable>of(
                () -> input.sample(true, -0.1),
                () -> input.sample(false, 1.1),
                () -> input.sample(true, Double.NaN),
                () -> input.sample(true, 1e18),
                () -> input.randomSplit(new double[] {0, 0}),
                () -> input.randomSplit(new double[] {2, -1}),
                () -> input.takeSample(true, -1)))
        .allSatisfy(call -> assertThatIllegalArgumentException().isThrownBy(call::run));
  }
}
