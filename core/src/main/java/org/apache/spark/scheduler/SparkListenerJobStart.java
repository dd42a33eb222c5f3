package org.apache.spark.scheduler;

import java.util.Properties;

/** A job has been submitted, by a thread with these local properties. */
public record SparkListenerJobStart(int jobId, long time, Properties properties) {}
