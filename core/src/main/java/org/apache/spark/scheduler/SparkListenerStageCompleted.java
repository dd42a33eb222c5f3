package org.apache.spark.scheduler;

/** An attempt at a stage has succeeded or failed. */
public record SparkListenerStageCompleted(StageInfo stageInfo) implements SparkListenerEvent {}
