package org.apache.spark.scheduler;

/** Anything that a listener can hear. */
public interface SparkListenerEvent {}
