package org.apache.spark.scheduler;

/** A task has been given a core. */
public record SparkListenerTaskStart(int stageId, int stageAttemptId, TaskInfo taskInfo)
    implements SparkListenerEvent {}
