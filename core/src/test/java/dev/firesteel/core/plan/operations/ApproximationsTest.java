package dev.firesteel.core.plan.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApproximationsTest extends OnLocalContext {
  private static final long PLENTY = 60_000;
  private static final CountDownLatch GATE = new CountDownLatch(1);

  record Point(int x, int y) implements Serializable {}

  private static BoundedDouble exactly(double value) {
    return new BoundedDouble(value, 1, value, value);
  }

  @Test
  void aJobThatFinishesInTimeIsExact() {
    JavaRDD<Integer> input = numbers(5, 3);

    assertThat(input.countApprox(PLENTY).isInitialValueFinal()).isTrue();
    assertThat(input.countApprox(PLENTY).initialValue()).isEqualTo(exactly(5));
    assertThat(input.mapToDouble(i -> i).sumApprox(PLENTY).initialValue()).isEqualTo(exactly(10));
    assertThat(input.mapToDouble(i -> i).meanApprox(PLENTY).initialValue()).isEqualTo(exactly(2));
    assertThat(input.keyBy(i -> i % 2).countByKeyApprox(PLENTY).initialValue())
        .isEqualTo(Map.of(0, exactly(3), 1, exactly(2)));
    assertThat(sc.emptyRDD().countApprox(PLENTY).initialValue()).isEqualTo(exactly(0));
  }

  @Test
  void aLateJobGivesARangeAndRunsOn() {
    PartialResult<BoundedDouble> count =
        numbers(400, 4)
            .filter(
                i -> {
                  if (i == 399) {
                    GATE.await();
                  }
                  return true;
                })
            .countApprox(100);
    GATE.countDown();

    assertThat(count.isInitialValueFinal()).isFalse();
    assertThat(400.0).isBetween(count.initialValue().low(), count.initialValue().high());
    assertThat(count.getFinalValue()).isEqualTo(exactly(400));
  }

  @Test
  void aFailedJobThrowsAsOtherActionsDo() {
    assertThatThrownBy(() -> numbers(2, 2).map(i -> 1 / i).countApprox(PLENTY))
        .isInstanceOf(SparkException.class);
    assertThatIllegalArgumentException().isThrownBy(() -> numbers(2, 2).countApprox(PLENTY, 95));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 5, 30})
  void rangesHoldTheTruthAsOftenAsTheyClaim(int finished) {
    SplittableRandom random = new SplittableRandom(finished);
    PartialEstimate.Progress progress = new PartialEstimate.Progress(finished, 40, 0.75);
    int[] held = new int[2];
    for (int trial = 0; trial < 400; trial++) {
      List<PartialEstimate> partitions =
          Stream.generate(
                  () -> {
                    double[] numbers =
                        random.doubles(random.nextInt(10, 60), 0, random.nextInt(1, 9)).toArray();
                    return PartialEstimate.ofPartition(
                        numbers.length,
                        Arrays.stream(numbers).sum(),
                        Arrays.stream(numbers).map(x -> x * x).sum());
                  })
              .limit(40)
              .toList();
      PartialEstimate all =
          partitions.stream().reduce(PartialEstimate.EMPTY, PartialEstimate::plus);
      PartialEstimate seen =
          partitions.stream().limit(finished).reduce(PartialEstimate.EMPTY, PartialEstimate::plus);
      held[0] += holds(seen.total(progress), all.sum()) ? 1 : 0;
      held[1] += holds(seen.mean(progress), all.sum() / all.count()) ? 1 : 0;
    }

    assertThat(Arrays.stream(held)).allSatisfy(count -> assertThat(count).isBetween(300, 399));
  }

  @Test
  void aCountIsNeverPutBelowWhatWasCounted() {
    assertThat(PartialEstimate.EMPTY.totalCount(new PartialEstimate.Progress(0, 4, 0.95)))
        .isEqualTo(new BoundedDouble(0, 0, 0, Double.POSITIVE_INFINITY));
    assertThat(PartialEstimate.ofCount(5).totalCount(new PartialEstimate.Progress(1, 4, 0.95)))
        .isEqualTo(new BoundedDouble(20, 0.95, 5, Double.POSITIVE_INFINITY));
    BoundedDouble uneven =
        PartialEstimate.ofCount(100)
            .plus(PartialEstimate.ofCount(0))
            .totalCount(new PartialEstimate.Progress(2, 4, 0.95));

    assertThat(List.of(uneven.low(), uneven.mean())).containsExactly(100.0, 200.0);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 60, 300, 1000, 10_000, 300_000})
  void sketchesMergeIntoAnEstimateWithinTheirError(int distinct) {
    long[] hashes = new SplittableRandom(distinct).longs(distinct).toArray();
    HyperLogLog few = HyperLogLog.withError(0.02);
    HyperLogLog many = HyperLogLog.withError(0.02);
    Arrays.stream(hashes).limit(distinct / 50).forEach(few::add);
    Arrays.stream(hashes).skip(distinct / 100).forEach(many::add);

    long estimate = SerializationUtils.clone(few).addAll(many).estimate();

    assertThat(estimate).isCloseTo(distinct, withinPercentage(distinct < 100 ? 0 : 5));
    assertThat(many.addAll(few).estimate()).isEqualTo(estimate);
  }

  @Test
  void countsRecordsWhoseHashCodesCollide() {
    JavaRDD<Integer> input = numbers(40_000, 3);

    assertThat(input.countApproxDistinct(0.02)).isCloseTo(40_000, withinPercentage(6));
    assertThat(input.map(i -> new Point(i / 200, i % 200)).countApproxDistinct(0.02))
        .isCloseTo(40_000, withinPercentage(6));
    assertThat(input.map(i -> new byte[] {(byte) (i % 9)}).countApproxDistinct(0.02)).isEqualTo(9);
    assertThatIllegalArgumentException().isThrownBy(() -> input.countApproxDistinct(0));
  }

  @Test
  void countsEachKeysDifferentValues() {
    JavaPairRDD<Integer, Integer> pairs =
        numbers(300, 3).mapToPair(i -> pair(i % 2, i % 2 == 0 ? i % 10 : null));

    assertThat(pairs.countApproxDistinctByKey(0.05).collectAsMap()).isEqualTo(Map.of(0, 5L, 1, 1L));
  }

  private static boolean holds(BoundedDouble range, double truth) {
    return range.low() <= truth && truth <= range.high();
  }
}
