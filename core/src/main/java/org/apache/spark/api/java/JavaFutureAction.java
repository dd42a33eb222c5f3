package org.apache.spark.api.java;

import java.util.List;
import java.util.concurrent.Future;

/** The result of an action that runs in the background. Cancelling it cancels its jobs. */
public interface JavaFutureAction<T> extends Future<T> {
  /** Returns the ids of the jobs that the action has started so far. */
  List<Integer> jobIds();
}
