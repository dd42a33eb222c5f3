package dev.firesteel.core.scheduler;

import org.jspecify.annotations.Nullable;

/** An attempt that has been sent to an executor. While it is queued there, it has not started. */
final class Task {
  final long id;
  final TaskSet set;
  final int index;
  final int attemptNumber;
  final boolean speculative;
  final ExecutorSlots executor;

  @Nullable TaskAttempt started;
  boolean killed;

  /** It may have read a cached block that was later rejected. */
  boolean tainted;

  Task(
      long id,
      TaskSet set,
      int index,
      int attemptNumber,
      boolean speculative,
      ExecutorSlots executor) {
    this.id = id;
    this.set = set;
    this.index = index;
    this.attemptNumber = attemptNumber;
    this.speculative = speculative;
    this.executor = executor;
  }

  StageWork.TaskWork work() {
    return set.work(index);
  }

  TaskAttempt start(long now) {
    TaskAttempt attempt =
        new TaskAttempt(
            id,
            set.stage,
            index,
            work().partition(),
            attemptNumber,
            speculative,
            executor.id(),
            executor.server.host(),
            now);
    started = attempt;
    return attempt;
  }
}
