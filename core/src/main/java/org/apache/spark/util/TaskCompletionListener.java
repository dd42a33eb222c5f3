package org.apache.spark.util;

import java.util.EventListener;
import org.apache.spark.TaskContext;

/** Called when a task ends, however it ends. The last one added is called first. */
public interface TaskCompletionListener extends EventListener {
  void onTaskCompletion(TaskContext context);
}
