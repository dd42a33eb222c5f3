package dev.firesteel.core.task;

/** The task on whose behalf engine code runs. */
public interface TaskScope {
  /** Unique in the application: no two attempts share one. */
  long taskId();

  int partitionId();

  TaskCounters counters();

  /** Throws if the task has been asked to stop. Cheap enough to call for every record. */
  void throwIfKilled();

  /**
   * Closes the resource when the task ends, however it ends. The last one added is closed first.
   */
  void closeOnCompletion(AutoCloseable resource);
}
