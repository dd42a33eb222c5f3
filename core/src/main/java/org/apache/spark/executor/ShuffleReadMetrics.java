package org.apache.spark.executor;

import java.io.Serializable;

/** What was read from shuffles, locally or from other executors. */
public record ShuffleReadMetrics(long totalBytesRead, long recordsRead) implements Serializable {}
