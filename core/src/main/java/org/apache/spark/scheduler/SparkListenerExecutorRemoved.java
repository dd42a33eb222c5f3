package org.apache.spark.scheduler;

/** An executor has been lost. */
public record SparkListenerExecutorRemoved(long time, String executorId, String reason)
    implements SparkListenerEvent {}
