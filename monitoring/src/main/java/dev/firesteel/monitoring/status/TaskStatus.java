package dev.firesteel.monitoring.status;

import dev.firesteel.common.LogTail;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskEnded;
import dev.firesteel.core.scheduler.TaskAttempt;
import dev.firesteel.core.scheduler.TaskUsage;
import org.apache.commons.lang3.StringUtils;

/**
 * One attempt of a task.
 *
 * @param endTime 0 while it runs
 * @param error the start of why it did not succeed, or ""
 */
public record TaskStatus(
    TaskAttempt attempt, State state, long endTime, TaskUsage usage, String error) {
  private static final int ERROR_LENGTH = 300;

  /** By Spark's names. */
  public enum State {
    RUNNING,
    SUCCESS,
    FAILED,
    KILLED
  }

  static TaskStatus started(TaskAttempt attempt) {
    return new TaskStatus(attempt, State.RUNNING, 0, TaskUsage.NONE, "");
  }

  static TaskStatus ended(TaskEnded end) {
    State state =
        switch (end.ending()) {
          case SUCCESS -> State.SUCCESS;
          case KILLED -> State.KILLED;
          default -> State.FAILED;
        };
    return new TaskStatus(
        end.task(),
        state,
        end.time(),
        end.usage(),
        StringUtils.abbreviate(LogTail.removeFrom(end.reason()), ERROR_LENGTH));
  }

  public long millis(long now) {
    return Math.max(0, (state == State.RUNNING ? now : endTime) - attempt.launchTime());
  }
}
