package org.apache.spark.executor;

import java.io.Serializable;

/** What a task or a stage cost. Times are in milliseconds. */
public record TaskMetrics(
    long executorRunTime,
    long jvmGCTime,
    long memoryBytesSpilled,
    long diskBytesSpilled,
    InputMetrics inputMetrics,
    OutputMetrics outputMetrics,
    ShuffleReadMetrics shuffleReadMetrics,
    ShuffleWriteMetrics shuffleWriteMetrics)
    implements Serializable {}
