package dev.firesteel.core.plan.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.apache.spark.api.java.JavaDoubleRDD;
import org.apache.spark.util.StatCounter;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class StatisticsTest extends OnLocalContext {
  private static JavaDoubleRDD doubles(Double... numbers) {
    return sc.parallelizeDoubles(List.of(numbers), 5);
  }

  @Test
  void theSpreadOfLargeCloseNumbersIsAccurate() {
    StatCounter stats = doubles(1e9 + 4, 1e9 + 7, 1e9 + 13, 1e9 + 16).stats();

    assertThat(stats.count()).isEqualTo(4);
    assertThat(List.of(stats.min(), stats.mean(), stats.max(), stats.sum()))
        .containsExactly(1e9 + 4, 1e9 + 10, 1e9 + 16, 4e9 + 40);
    assertThat(stats.variance()).isCloseTo(22.5, within(1e-6));
    assertThat(stats.sampleVariance()).isCloseTo(30, within(1e-6));
  }

  @Test
  void aCopyOfACounterGoesItsOwnWay() {
    StatCounter original = new StatCounter().merge(1).merge(3);
    StatCounter copy = original.copy();

    copy.merge(copy);

    assertThat(original)
        .hasToString("(count: 2, mean: 2.000000, stdev: 1.000000, max: 3.000000, min: 1.000000)");
    assertThat(copy)
        .hasToString("(count: 4, mean: 2.000000, stdev: 1.000000, max: 3.000000, min: 1.000000)");
  }

  @Test
  void noNumbersHaveASumButNoSpread() {
    assertThat(doubles().sum()).isZero();
    assertThat(doubles().variance()).isNaN();
    assertThat(doubles(1.0).sampleStdev()).isNaN();
  }

  @Test
  void bucketsIncludeTheirLowerBoundAndTheLastItsUpper() {
    JavaDoubleRDD numbers = doubles(-1.0, -0.0, 0.5, 1.0, 2.0, 2.5, Double.NaN);

    assertThat(numbers.histogram(new double[] {0, 1, 2})).containsExactly(2, 2);
    assertThat(
            numbers.histogram(
                new Double[] {Double.NEGATIVE_INFINITY, 1.0, 1.0, Double.POSITIVE_INFINITY}, false))
        .containsExactly(3, 0, 3);
  }

  @Test
  void evenBucketsSpanTheNumbers() {
    Tuple2<double[], long[]> spread = doubles(1.0, 2.0, 2.0, 7.0).histogram(3);
    Tuple2<double[], long[]> single = doubles(4.0, 4.0).histogram(3);

    assertThat(spread._1()).containsExactly(1, 3, 5, 7);
    assertThat(spread._2()).containsExactly(3, 0, 1);
    assertThat(single._1()).containsExactly(4, 4);
    assertThat(single._2()).containsExactly(2);
  }

  @Test
  void refusesBucketsThatMakeNoSense() {
    assertThatIllegalArgumentException().isThrownBy(() -> doubles(1.0).histogram(new double[] {1}));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> doubles(1.0).histogram(new double[] {2, 1}))
        .withMessageContaining("rising order");
    assertThatIllegalArgumentException().isThrownBy(() -> doubles(1.0).histogram(0));
    assertThatThrownBy(() -> doubles().histogram(2))
        .isInstanceOf(UnsupportedOperationException.class);
    assertThatThrownBy(() -> doubles(1.0, Double.NaN).histogram(2))
        .isInstanceOf(UnsupportedOperationException.class);
  }
}
