package dev.firesteel.core.scheduler.events;

import dev.firesteel.core.scheduler.SchedulerEvent.Ending;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskEnded;
import dev.firesteel.core.scheduler.TaskUsage;

/** Running totals over the task attempts of a stage, a job or an executor. */
public final class TaskTotals {
  private long active;
  private long succeeded;
  private long failed;
  private long killed;
  private long millis;
  private TaskUsage ofSucceeded = TaskUsage.NONE;
  private TaskUsage ofOthers = TaskUsage.NONE;

  TaskTotals() {}

  void taskStarted() {
    active++;
  }

  /** Its start may have been dropped. */
  void taskEnded(TaskEnded end) {
    active = Math.max(0, active - 1);
    if (end.ending() == Ending.SUCCESS) {
      succeeded++;
      ofSucceeded = sum(ofSucceeded, end.usage());
    } else {
      killed += end.ending() == Ending.KILLED ? 1 : 0;
      failed += end.ending() == Ending.KILLED ? 0 : 1;
      ofOthers = sum(ofOthers, end.usage());
    }
    millis += Math.max(0, end.time() - end.task().launchTime());
  }

  public long active() {
    return active;
  }

  public long succeeded() {
    return succeeded;
  }

  public long failed() {
    return failed;
  }

  public long killed() {
    return killed;
  }

  public long total() {
    return active + succeeded + failed + killed;
  }

  /** The time from launch to end, over the tasks that have ended. */
  public long millis() {
    return millis;
  }

  /** Of the tasks that have ended, in whatever way. */
  public TaskUsage usage() {
    return sum(ofSucceeded, ofOthers);
  }

  TaskUsage usageOfSucceeded() {
    return ofSucceeded;
  }

  private static TaskUsage sum(TaskUsage left, TaskUsage right) {
    return new TaskUsage(
        left.runNanos() + right.runNanos(),
        left.gcMillis() + right.gcMillis(),
        left.inputBytes() + right.inputBytes(),
        left.inputRecords() + right.inputRecords(),
        left.outputBytes() + right.outputBytes(),
        left.outputRecords() + right.outputRecords(),
        left.shuffleReadBytes() + right.shuffleReadBytes(),
        left.shuffleReadRecords() + right.shuffleReadRecords(),
        left.shuffleWriteBytes() + right.shuffleWriteBytes(),
        left.shuffleWriteRecords() + right.shuffleWriteRecords(),
        left.memorySpilledBytes() + right.memorySpilledBytes(),
        left.diskSpilledBytes() + right.diskSpilledBytes());
  }
}
