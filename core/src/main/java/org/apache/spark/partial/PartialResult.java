package org.apache.spark.partial;

import dev.firesteel.common.Threads;
import java.util.function.Supplier;
import scala.Function1;
import scala.runtime.BoxedUnit;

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

  /** Returns the same result, with both values converted. */
  public <T> PartialResult<T> map(Function1<R, T> f) {
    return new PartialResult<>(f.apply(initialValue), isFinal, () -> f.apply(getFinalValue()));
  }

  /**
   * Calls the handler with the exact value: at once if it is known, and else from another thread.
   */
  public PartialResult<R> onComplete(Function1<R, BoxedUnit> handler) {
    whenEnded(handler, failure -> BoxedUnit.UNIT);
    return this;
  }

  /** Calls the handler, from another thread, if the job goes on to fail. */
  public void onFail(Function1<Exception, BoxedUnit> handler) {
    whenEnded(value -> BoxedUnit.UNIT, handler);
  }

  private void whenEnded(
      Function1<R, BoxedUnit> onValue, Function1<Exception, BoxedUnit> onFailure) {
    Runnable tell =
        () -> {
          R value;
          try {
            value = getFinalValue();
          } catch (Exception failure) {
            onFailure.apply(failure);
            return;
          }
          onValue.apply(value);
        };
    if (isFinal) {
      tell.run();
    } else {
      Threads.daemon("firesteel-partial-result", tell).start();
    }
  }

  @Override
  public String toString() {
    return (isFinal ? "(final: " : "(partial: ") + initialValue + ")";
  }
}
