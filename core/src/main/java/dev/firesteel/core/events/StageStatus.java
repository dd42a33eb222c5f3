package dev.firesteel.core.events;

import dev.firesteel.core.scheduler.SchedulerEvent.Ending;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskEnded;
import dev.firesteel.core.scheduler.StageAttempt;
import dev.firesteel.core.scheduler.TaskUsage;
import org.apache.spark.SparkStageInfo;

/** The running totals of one attempt at a stage. */
final class StageStatus {
  private final StageAttempt attempt;
  private final long submissionTime;
  private int active;
  private int completed;
  private int failed;
  private TaskUsage usage = TaskUsage.NONE;

  StageStatus(StageAttempt attempt, long submissionTime) {
    this.attempt = attempt;
    this.submissionTime = submissionTime;
  }

  boolean describes(StageAttempt other) {
    return attempt.attemptNumber() == other.attemptNumber();
  }

  void taskStarted() {
    active++;
  }

  void taskEnded(TaskEnded end) {
    active--;
    if (end.ending() == Ending.SUCCESS) {
      completed++;
      usage = sum(usage, end.usage());
    } else if (end.ending() != Ending.KILLED) {
      failed++;
    }
  }

  TaskUsage usage() {
    return usage;
  }

  SparkStageInfo snapshot() {
    return new Snapshot(
        attempt.stageId(),
        attempt.attemptNumber(),
        submissionTime,
        attempt.name(),
        attempt.numTasks(),
        active,
        completed,
        failed);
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

  private record Snapshot(
      int stageId,
      int currentAttemptId,
      long submissionTime,
      String name,
      int numTasks,
      int numActiveTasks,
      int numCompletedTasks,
      int numFailedTasks)
      implements SparkStageInfo {}
}
