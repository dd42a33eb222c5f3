package org.apache.spark.scheduler;

/** An executor has joined. */
public record SparkListenerExecutorAdded(long time, String executorId)
    implements SparkListenerEvent {}
