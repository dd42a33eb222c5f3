package org.apache.spark.executor;

import java.io.Serializable;

/** What was written to a shuffle. */
public record ShuffleWriteMetrics(long bytesWritten, long recordsWritten) implements Serializable {}
