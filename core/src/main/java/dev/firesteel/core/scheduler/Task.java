package dev.firesteel.core.scheduler;

import dev.firesteel.core.data.storage.BlockServerId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An attempt that has been sent to an executor. While it is queued there, it has not started. */
final class Task {
  final long id;
  final TaskSetManager set;
  final int index;
  final int attemptNumber;
  final boolean speculative;
  final ExecutorSlots executor;

  @Nullable TaskAttempt started;
  boolean killed;

  /** Where it was told to fetch cached partitions. */
  List<Order.CacheHint> hints = List.of();

  Task(
      long id,
      TaskSetManager set,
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

  boolean mayFetchCachedFrom(BlockServerId holder) {
    return hints.stream().anyMatch(hint -> hint.holders().contains(holder));
  }

  TaskAttempt start(Locality locality, long now) {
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
            locality,
            now);
    started = attempt;
    return attempt;
  }

  SchedulerEvent end(TaskOutcome outcome, TaskUsage usage, long now) {
    if (outcome instanceof TaskOutcome.Failed failed) {
      return new SchedulerEvent.TaskEnded(
          Objects.requireNonNull(started),
          SchedulerEvent.Ending.EXCEPTION,
          failed.description(),
          failed.thrown(),
          usage,
          now);
    }
    if (outcome instanceof TaskOutcome.FetchFailed failed) {
      return end(SchedulerEvent.Ending.FETCH_FAILED, failed.description(), usage, now);
    }
    return outcome instanceof TaskOutcome.Killed stopped
        ? end(SchedulerEvent.Ending.KILLED, stopped.reason(), usage, now)
        : end(SchedulerEvent.Ending.SUCCESS, "", usage, now);
  }

  SchedulerEvent end(SchedulerEvent.Ending ending, String reason, TaskUsage usage, long now) {
    return new SchedulerEvent.TaskEnded(
        Objects.requireNonNull(started), ending, reason, Optional.empty(), usage, now);
  }
}
