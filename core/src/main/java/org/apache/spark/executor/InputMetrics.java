package org.apache.spark.executor;

import java.io.Serializable;

/** What was read as input. */
public record InputMetrics(long bytesRead, long recordsRead) implements Serializable {}
