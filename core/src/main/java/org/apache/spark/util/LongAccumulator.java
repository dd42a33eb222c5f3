package org.apache.spark.util;

/** A sum and a count of whole numbers. */
public class LongAccumulator extends AccumulatorV2<Long, Long> {
  private static final long serialVersionUID = 1L;

  private long sum;
  private long count;

  @Override
  public boolean isZero() {
    return sum == 0 && count == 0;
  }

  @Override
  public LongAccumulator copy() {
    LongAccumulator copy = new LongAccumulator();
    copy.merge(this);
    return copy;
  }

  @Override
  public void reset() {
    sum = 0;
    count = 0;
  }

  @Override
  public void add(Long v) {
    add(v.longValue());
  }

  public void add(long v) {
    sum += v;
    count++;
  }

  @Override
  public void merge(AccumulatorV2<Long, Long> other) {
    sum += ((LongAccumulator) other).sum;
    count += ((LongAccumulator) other).count;
  }

  @Override
  public Long value() {
    return sum;
  }

  public long sum() {
    return sum;
  }

  public long count() {
    return count;
  }

  public double avg() {
    return (double) sum / count;
  }
}
