package dev.firesteel.core.scheduler;

import dev.firesteel.core.data.task.TaskCounters;

/** What a finished task cost. */
public record TaskUsage(
    long runNanos,
    long gcMillis,
    long inputBytes,
    long inputRecords,
    long outputBytes,
    long outputRecords,
    long shuffleReadBytes,
    long shuffleReadRecords,
    long shuffleWriteBytes,
    long shuffleWriteRecords,
    long memorySpilledBytes,
    long diskSpilledBytes) {

  /** For a task that never reported. */
  public static final TaskUsage NONE = of(0, 0, new TaskCounters());

  public static TaskUsage of(long runNanos, long gcMillis, TaskCounters counters) {
    return new TaskUsage(
        runNanos,
        gcMillis,
        counters.inputBytes,
        counters.inputRecords,
        counters.outputBytes,
        counters.outputRecords,
        counters.shuffleReadBytes,
        counters.shuffleReadRecords,
        counters.shuffleWriteBytes,
        counters.shuffleWriteRecords,
        counters.memorySpilledBytes,
        counters.diskSpilledBytes);
  }
}
