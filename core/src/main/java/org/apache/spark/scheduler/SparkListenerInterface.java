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

  default void onUnpersistRDD(SparkListenerUnpersistRDD event) {}

  // The engine never calls those below.

  default void onTaskGettingResult(SparkListenerTaskGettingResult event) {}

  default void onEnvironmentUpdate(SparkListenerEnvironmentUpdate event) {}

  default void onBlockManagerAdded(SparkListenerBlockManagerAdded event) {}

  default void onBlockManagerRemoved(SparkListenerBlockManagerRemoved event) {}

  default void onExecutorMetricsUpdate(SparkListenerExecutorMetricsUpdate event) {}

  default void onStageExecutorMetrics(SparkListenerStageExecutorMetrics event) {}

  default void onBlockUpdated(SparkListenerBlockUpdated event) {}

  default void onSpeculativeTaskSubmitted(SparkListenerSpeculativeTaskSubmitted event) {}

  default void onResourceProfileAdded(SparkListenerResourceProfileAdded event) {}

  default void onUnschedulableTaskSetAdded(SparkListenerUnschedulableTaskSetAdded event) {}

  default void onUnschedulableTaskSetRemoved(SparkListenerUnschedulableTaskSetRemoved event) {}

  default void onExecutorExcluded(SparkListenerExecutorExcluded event) {}

  default void onExecutorExcludedForStage(SparkListenerExecutorExcludedForStage event) {}

  default void onExecutorUnexcluded(SparkListenerExecutorUnexcluded event) {}

  default void onNodeExcluded(SparkListenerNodeExcluded event) {}

  default void onNodeExcludedForStage(SparkListenerNodeExcludedForStage event) {}

  default void onNodeUnexcluded(SparkListenerNodeUnexcluded event) {}

  default void onExecutorBlacklisted(SparkListenerExecutorBlacklisted event) {}

  default void onExecutorBlacklistedForStage(SparkListenerExecutorBlacklistedForStage event) {}

  default void onExecutorUnblacklisted(SparkListenerExecutorUnblacklisted event) {}

  default void onNodeBlacklisted(SparkListenerNodeBlacklisted event) {}

  default void onNodeBlacklistedForStage(SparkListenerNodeBlacklistedForStage event) {}

  default void onNodeUnblacklisted(SparkListenerNodeUnblacklisted event) {}

  default void onOtherEvent(SparkListenerEvent event) {}
}
