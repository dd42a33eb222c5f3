package org.apache.spark;

import org.jspecify.annotations.Nullable;

/** The companion of {@link TaskContext}. */
public final class TaskContext$ {
  public static final TaskContext$ MODULE$ = new TaskContext$();

  private TaskContext$() {}

  public @Nullable TaskContext get() {
    return TaskContext.get();
  }

  public int getPartitionId() {
    return TaskContext.getPartitionId();
  }
}
