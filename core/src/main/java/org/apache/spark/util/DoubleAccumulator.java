package org.apache.spark.util;

/** A sum and a count of floating-point numbers. */
public class DoubleAccumulator extends AccumulatorV2<Double, Double> {
  private static final long serialVersionUID = 1L;

  private double sum;
  private long count;

  @Override
  public boolean isZero() {
    return sum == 0 && count == 0;
  }

  @Override
  public DoubleAccumulator copy() {
    DoubleAccumulator copy = new DoubleAccumulator();
    copy.merge(this);
    return copy;
  }

  @Override
  public void reset() {
    sum = 0;
    count = 0;
  }

  @Override
  public void add(Double v) {
    add(v.doubleValue());
  }

  public void add(double v) {
    sum += v;
    count++;
  }

  @Override
  public void merge(AccumulatorV2<Double, Double> other) {
    sum += ((DoubleAccumulator) other).sum;
    count += ((DoubleAccumulator) other).count;
  }

  @Override
  public Double value() {
    return sum;
  }

  public double sum() {
    return sum;
  }

  public long count() {
    return count;
  }

  public double avg() {
    return sum / count;
  }
}
