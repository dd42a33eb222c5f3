package org.apache.spark.partial;

import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An estimate, with a range that holds the true value at some level of confidence. */
public class BoundedDouble {
  private final double mean;
  private final double confidence;
  private final double low;
  private final double high;

  /** Makes an estimate. An exact value has confidence 1, and is its own bounds. */
  public BoundedDouble(double mean, double confidence, double low, double high) {
    this.mean = mean;
    this.confidence = confidence;
    this.low = low;
    this.high = high;
  }

  /** Returns the estimate. */
  public double mean() {
    return mean;
  }

  /** Returns the probability that the range holds the true value. */
  public double confidence() {
    return confidence;
  }

  /** Returns the lower end of the range. */
  public double low() {
    return low;
  }

  /** Returns the upper end of the range. */
  public double high() {
    return high;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BoundedDouble that
        && Double.compare(mean, that.mean) == 0
        && Double.compare(confidence, that.confidence) == 0
        && Double.compare(low, that.low) == 0
        && Double.compare(high, that.high) == 0;
  }

  @Override
  public int hashCode() {
    return Objects.hash(mean, confidence, low, high);
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "[%.3f, %.3f]", low, high);
  }
}
