package org.apache.spark.executor;

import java.io.Serializable;

/** What was saved to files. */
public record OutputMetrics(long bytesWritten, long recordsWritten) implements Serializable {}
