package org.apache.spark.scheduler;

/** How a job ended: {@link JobSucceeded$} or {@link JobFailed}. */
public interface JobResult {}
