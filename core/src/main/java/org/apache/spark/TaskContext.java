package org.apache.spark;

import dev.firesteel.core.executor.RunningTask;
import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import java.io.Serializable;
import java.util.Map;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.resource.ResourceInformation;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskFailureListener;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Function2;
import scala.runtime.BoxedUnit;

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

  public TaskContext addTaskCompletionListener(Function1<TaskContext, ?> listener) {
    return addTaskCompletionListener((TaskCompletionListener) listener::apply);
  }

  public TaskContext addTaskFailureListener(Function2<TaskContext, Throwable, BoxedUnit> listener) {
    return addTaskFailureListener((TaskFailureListener) listener::apply);
  }

  /** Throws {@link TaskKilledException} if the task has been asked to stop. */
  public abstract void killTaskIfInterrupted();

  /** What the task has read and written so far. Its times are 0 until it ends. */
  public abstract TaskMetrics taskMetrics();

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

  public scala.collection.immutable.Map<String, ResourceInformation> resources() {
    return ScalaCollections.immutableMap(resourcesJMap());
  }
}
