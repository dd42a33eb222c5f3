package dev.firesteel.monitoring.status;

import dev.firesteel.core.scheduler.TaskUsage;

/** Running totals over the tasks of a stage, a job or an executor. */
public record Tally(
    long active, long succeeded, long failed, long killed, long millis, TaskUsage usage) {
  static final Tally NONE = new Tally(0, 0, 0, 0, 0, TaskUsage.NONE);
  static final Tally STARTED = new Tally(1, 0, 0, 0, 0, TaskUsage.NONE);

  /** What a task's end adds. Its start may have been dropped. */
  static Tally of(TaskStatus ended, boolean wasActive) {
    return new Tally(
        wasActive ? -1 : 0,
        ended.state() == TaskStatus.State.SUCCESS ? 1 : 0,
        ended.state() == TaskStatus.State.FAILED ? 1 : 0,
        ended.state() == TaskStatus.State.KILLED ? 1 : 0,
        ended.millis(ended.endTime()),
        ended.usage());
  }

  public long total() {
    return active + succeeded + failed + killed;
  }

  Tally plus(Tally other) {
    return new Tally(
        active + other.active,
        succeeded + other.succeeded,
        failed + other.failed,
        killed + other.killed,
        millis + other.millis,
        sum(usage, other.usage));
  }

  private static TaskUsage sum(TaskUsage a, TaskUsage b) {
    return new TaskUsage(
        a.runNanos() + b.runNanos(),
        a.gcMillis() + b.gcMillis(),
        a.inputBytes() + b.inputBytes(),
        a.inputRecords() + b.inputRecords(),
        a.outputBytes() + b.outputBytes(),
        a.outputRecords() + b.outputRecords(),
        a.shuffleReadBytes() + b.shuffleReadBytes(),
        a.shuffleReadRecords() + b.shuffleReadRecords(),
        a.shuffleWriteBytes() + b.shuffleWriteBytes(),
        a.shuffleWriteRecords() + b.shuffleWriteRecords(),
        a.memorySpilledBytes() + b.memorySpilledBytes(),
        a.diskSpilledBytes() + b.diskSpilledBytes());
  }
}
