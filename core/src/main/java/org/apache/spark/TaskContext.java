package org.apache.spark;

import dev.firesteel.core.executor.RunningTask;
import java.io.Serializable;
import java.util.Map;
import org.apache.spark.resource.ResourceInformation;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskFailureListener;
import org.jspecify.annotations.Nullable;

/** What a task's code can learn about its own attempt. */
public abstract class TaskContext implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The calling thread's task, or null outside one. */
  public static @Nullable TaskContext get() {
    return RunningTask.current();
  }

  /** The calling thread's partition, or 0 outside a task. */
  public static int getPartitionId() {
    TaskContext task = get();
    return task == null ? 0 : task.partitionId();
  }

  public abstract boolean isCompleted();

  public abstract boolean isFailed();

  /** Whether the task has been asked to stop. */
  public abstract boolean isInterrupted();

  public abstract TaskContext addTaskCompletionListener(TaskCompletionListener listener);

  public abstract TaskContext addTaskFailureListener(TaskFailureListener listener);

  public abstract int stageId();

  public abstract int stageAttemptNumber();

  public abstract int partitionId();

  public abstract int numPartitions();

  /** 0 for the first attempt. */
  public abstract int attemptNumber();

  /** An id that no other attempt in the application has. */
  public abstract long taskAttemptId();

  /** A local property of the thread that started the job. */
  public abstract @Nullable String getLocalProperty(String key);

  public abstract int cpus();

  public abstract Map<String, ResourceInformation> resourcesJMap();
}
