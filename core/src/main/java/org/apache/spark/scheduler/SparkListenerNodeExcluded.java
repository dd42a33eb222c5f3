package org.apache.spark.scheduler;

/** Never sent. It lets a listener that was written for Spark load. */
public record SparkListenerNodeExcluded(long time, String hostId, int executorFailures)
    implements SparkListenerEvent {}
