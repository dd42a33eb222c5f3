package org.apache.spark.scheduler;

/** How a job ended: a {@link JobFailed}, or else a success. */
public interface JobResult {}
