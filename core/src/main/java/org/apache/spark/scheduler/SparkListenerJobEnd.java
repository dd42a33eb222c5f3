package org.apache.spark.scheduler;

/** A job has succeeded, failed or been cancelled. */
public record SparkListenerJobEnd(int jobId, long time, JobResult jobResult)
    implements SparkListenerEvent {}
