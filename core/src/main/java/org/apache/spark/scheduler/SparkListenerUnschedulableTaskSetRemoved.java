package org.apache.spark.scheduler;

/** Never sent. It lets a listener that was written for Spark load. */
public record SparkListenerUnschedulableTaskSetRemoved(int stageId, int stageAttemptId)
    implements SparkListenerEvent {}
