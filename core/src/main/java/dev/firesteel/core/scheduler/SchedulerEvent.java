package dev.firesteel.core.scheduler;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What happened, for listeners and the status tracker. Times are milliseconds since the epoch. */
public sealed interface SchedulerEvent {
  record ApplicationStarted(String appName, String appId, long time) implements SchedulerEvent {}

  record ApplicationEnded(long time) implements SchedulerEvent {}

  /** Lists every stage that the job rests on, also those that will be skipped. */
  record JobStarted(int jobId, List<StageAttempt> stages, Map<String, String> properties, long time)
      implements SchedulerEvent {}

  record JobEnded(int jobId, Optional<Exception> failure, long time) implements SchedulerEvent {}

  record StageSubmitted(StageAttempt stage, Map<String, String> properties, long time)
      implements SchedulerEvent {}

  record StageCompleted(
      StageAttempt stage, Optional<String> failure, long submissionTime, long time)
      implements SchedulerEvent {}

  record TaskStarted(TaskAttempt task) implements SchedulerEvent {}

  /** What a running task has read and written so far. It comes only if a service asks. */
  record TaskProgressed(long taskId, TaskUsage usage) implements SchedulerEvent {}

  /** May come after its stage has completed. {@code reason} is empty for a success. */
  record TaskEnded(
      TaskAttempt task,
      Ending ending,
      String reason,
      Optional<Thrown> thrown,
      TaskUsage usage,
      long time)
      implements SchedulerEvent {}

  record ExecutorAdded(
      String executorId,
      String host,
      int port,
      int cores,
      int slots,
      long storageBytes,
      Map<String, List<String>> resources,
      Map<String, String> logUrls,
      long time)
      implements SchedulerEvent {}

  /** Its cached blocks have gone with it. */
  record ExecutorRemoved(String executorId, String reason, long time) implements SchedulerEvent {}

  /**
   * A cached partition was stored or dropped. The last two are the sizes of all that the executor
   * now holds.
   */
  record BlockUpdated(
      String executorId,
      int datasetId,
      int partition,
      boolean present,
      long bytes,
      boolean onDisk,
      long executorMemoryBytes,
      long executorDiskBytes)
      implements SchedulerEvent {}

  record DatasetUnpersisted(int datasetId) implements SchedulerEvent {}

  /** Tells a service that it fell too far behind, and has missed some of the earlier events. */
  record EventsDropped(long count) implements SchedulerEvent {}

  /** How a task ended. */
  enum Ending {
    SUCCESS,
    EXCEPTION,
    FETCH_FAILED,
    KILLED,
    EXECUTOR_LOST
  }
}
