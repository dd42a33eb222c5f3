package org.apache.spark;

import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.concurrent.CanAwait;
import scala.concurrent.Future;
import scala.concurrent.duration.Duration;

/** The result of an action that runs in the background. Cancelling it cancels its jobs. */
public interface FutureAction<T> extends Future<T> {
  void cancel(Option<String> reason);

  default void cancel() {
    cancel(Option.empty());
  }

  boolean isCancelled();

  /** The ids of the jobs that the action has started so far. */
  Seq<Object> jobIds();

  @Override
  FutureAction<T> ready(Duration atMost, CanAwait permit)
      throws InterruptedException, TimeoutException;

  /** Waits for the result. The cause of the exception is the action's failure. */
  default T get() throws SparkException {
    try {
      return scala.concurrent.Await.result(this, Duration.Inf());
    } catch (InterruptedException e) {
      throw ExceptionUtils.asRuntimeException(e);
    } catch (Exception e) {
      throw new SparkException("Exception thrown in awaitResult: " + e.getMessage(), e);
    }
  }
}
