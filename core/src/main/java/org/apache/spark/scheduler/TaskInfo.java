package org.apache.spark.scheduler;

/** One attempt at a task, as it stood at one event. The finish time is 0 while it runs. */
public record TaskInfo(
    long taskId,
    int index,
    int attemptNumber,
    int partitionId,
    long launchTime,
    String executorId,
    String host,
    boolean speculative,
    long finishTime,
    boolean failed,
    boolean killed) {
  /** The index and the attempt's number, as in {@code 3.0}. */
  public String id() {
    return index + "." + attemptNumber;
  }

  public boolean running() {
    return !finished();
  }

  public boolean finished() {
    return finishTime != 0;
  }

  public boolean successful() {
    return finished() && !failed && !killed;
  }

  /** {@code RUNNING}, {@code SUCCESS}, {@code FAILED} or {@code KILLED}. */
  public String status() {
    if (!finished()) {
      return "RUNNING";
    }
    if (failed) {
      return "FAILED";
    }
    return killed ? "KILLED" : "SUCCESS";
  }

  /** Milliseconds from launch to end. Throws for a task that is still running. */
  public long duration() {
    if (!finished()) {
      throw new UnsupportedOperationException(
          "Task " + taskId + " has no duration yet: ask in onTaskEnd.");
    }
    return finishTime - launchTime;
  }
}
