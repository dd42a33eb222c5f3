package org.apache.spark.scheduler;

/** The context is stopping. */
public record SparkListenerApplicationEnd(long time) implements SparkListenerEvent {}
