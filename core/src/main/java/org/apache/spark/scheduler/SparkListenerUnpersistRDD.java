package org.apache.spark.scheduler;

/** An RDD's cached partitions have been dropped. */
public record SparkListenerUnpersistRDD(int rddId) implements SparkListenerEvent {}
