package org.apache.spark.scheduler;

/**
 * Hears what a context does. Calls come in order, on one thread that is not the scheduler's. Times
 * are milliseconds since the epoch.
 */
public interface SparkListenerInterface {
  void onApplicationStart(SparkListenerApplicationStart event);

  void onApplicationEnd(SparkListenerApplicationEnd event);

  void onJobStart(SparkListenerJobStart event);

  void onJobEnd(SparkListenerJobEnd event);

  void onStageSubmitted(SparkListenerStageSubmitted event);

  void onStageCompleted(SparkListenerStageCompleted event);

  void onTaskStart(SparkListenerTaskStart event);

  void onTaskEnd(SparkListenerTaskEnd event);

  void onExecutorAdded(SparkListenerExecutorAdded event);

  void onExecutorRemoved(SparkListenerExecutorRemoved event);
}
