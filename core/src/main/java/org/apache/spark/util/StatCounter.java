package org.apache.spark.util;

import java.io.Serializable;
import java.util.Locale;
import scala.collection.IterableOnce;

/**
 * The count, sum, mean, spread and range of some numbers, gathered in one pass.
 *
 * <p>The spread is kept as squared distances from the running mean (Welford's method, and Chan's
 * for merging), which stays accurate when the numbers are large and close together.
 */
public class StatCounter implements Serializable {
  private static final long serialVersionUID = 1L;

  private long count;
  private double sum;
  private double mean;
  private double squaredDistances;
  private double min = Double.POSITIVE_INFINITY;
  private double max = Double.NEGATIVE_INFINITY;

  /** Starts with no numbers. */
  public StatCounter() {}

  /** Starts with a Scala collection of doubles. */
  public StatCounter(IterableOnce<Object> values) {
    merge(values);
  }

  /** Adds a Scala collection of doubles, and returns this counter. */
  public StatCounter merge(IterableOnce<Object> values) {
    values.iterator().foreach(value -> merge(((Double) value).doubleValue()));
    return this;
  }

  /** Adds one number, and returns this counter. */
  public StatCounter merge(double value) {
    double distance = value - mean;
    count++;
    sum += value;
    mean += distance / count;
    squaredDistances += distance * (value - mean);
    min = Math.min(min, value);
    max = Math.max(max, value);
    return this;
  }

  /** Adds the numbers that another counter has seen, and returns this counter. */
  public StatCounter merge(StatCounter other) {
    if (other.count == 0) {
      return this;
    }
    double distance = other.mean - mean;
    double othersShare = (double) other.count / (count + other.count);
    squaredDistances += other.squaredDistances + count * othersShare * distance * distance;
    mean += distance * othersShare;
    count += other.count;
    sum += other.sum;
    min = Math.min(min, other.min);
    max = Math.max(max, other.max);
    return this;
  }

  /** Returns an independent counter of the same numbers. */
  public StatCounter copy() {
    return new StatCounter().merge(this);
  }

  /** Returns how many numbers there are. */
  public long count() {
    return count;
  }

  /** Returns the sum. */
  public double sum() {
    return sum;
  }

  /** Returns the mean, which is 0 for no numbers. */
  public double mean() {
    return mean;
  }

  /** Returns the least number, which is positive infinity for no numbers. */
  public double min() {
    return min;
  }

  /** Returns the greatest number, which is negative infinity for no numbers. */
  public double max() {
    return max;
  }

  /** The same as {@link #popVariance}. */
  public double variance() {
    return popVariance();
  }

  /** Returns the variance of the numbers as a whole population, which is NaN for none. */
  public double popVariance() {
    return count == 0 ? Double.NaN : squaredDistances / count;
  }

  /** Returns the variance of the numbers as a sample, which is NaN for fewer than two. */
  public double sampleVariance() {
    return count < 2 ? Double.NaN : squaredDistances / (count - 1);
  }

  /** The same as {@link #popStdev}. */
  public double stdev() {
    return popStdev();
  }

  /** Returns the square root of {@link #popVariance}. */
  public double popStdev() {
    return Math.sqrt(popVariance());
  }

  /** Returns the square root of {@link #sampleVariance}. */
  public double sampleStdev() {
    return Math.sqrt(sampleVariance());
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "(count: %d, mean: %f, stdev: %f, max: %f, min: %f)",
        count,
        mean,
        stdev(),
        max,
        min);
  }
}
