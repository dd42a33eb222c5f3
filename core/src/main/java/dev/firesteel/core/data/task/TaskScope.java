package dev.firesteel.core.data.task;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The task on whose behalf engine code runs. */
public interface TaskScope {
  /** Unique in the application: no two attempts share one. */
  long taskId();

  /** Whether an earlier attempt of the task has come to nothing. */
  default boolean isRetry() {
    return false;
  }

  /** Whether the task has ended, however that was. */
  default boolean isCompleted() {
    return false;
  }

  TaskCounters counters();

  /** Throws if the task has been asked to stop. Cheap enough to call for every record. */
  void throwIfKilled();

  /**
   * The task has missed some of its input, though its code may catch the exception. From now on
   * {@link #throwIfKilled} throws such a failure, so that nothing partial is stored.
   */
  default void inputLost(Supplier<RuntimeException> failure) {}

  /** Calls the program's code as if no task ran, so that it cannot answer by its TaskContext. */
  default <T extends @Nullable Object> T callDetached(Supplier<T> code) {
    return code.get();
  }

  /**
   * Closes the resource when the task ends, however it ends. The last one added is closed first.
   */
  void closeOnCompletion(AutoCloseable resource);

  /** The resource has closed itself, so the task need not keep it: it may open millions. */
  default void closedEarly(AutoCloseable resource) {}

  /** All of a partition has arrived, so the link and the window are free for another. */
  default void shuffleFetched(int shuffleId, int partition) {}
}
