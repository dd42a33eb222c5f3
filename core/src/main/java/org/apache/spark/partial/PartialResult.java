package org.apache.spark.partial;

import java.util.function.Supplier;

/** What an approximate action knew when its time ran out, and a way to wait for the rest. */
public class PartialResult<R> {
  private final R initialValue;
  private final boolean isFinal;
  private final Supplier<R> finalValue;

  /** Made by the engine. {@code finalValue} waits for the job to end. */
  public PartialResult(R initialValue, boolean isFinal, Supplier<R> finalValue) {
    this.initialValue = initialValue;
    this.isFinal = isFinal;
    this.finalValue = finalValue;
  }

  /** Returns the estimate from the partitions that finished in time. */
  public R initialValue() {
    return initialValue;
  }

  /** Tells whether every partition finished in time, so that the estimate is exact. */
  public boolean isInitialValueFinal() {
    return isFinal;
  }

  /** Waits for the job, and returns the exact value or throws the job's failure. */
  public R getFinalValue() {
    return isFinal ? initialValue : finalValue.get();
  }

  @Override
  public String toString() {
    return (isFinal ? "(final: " : "(partial: ") + initialValue + ")";
  }
}
