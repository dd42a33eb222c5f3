package org.apache.spark.util;

import java.util.EventListener;
import org.apache.spark.TaskContext;
import scala.Function1;
import scala.runtime.BoxedUnit;

/** Called when a task ends, however it ends. The last one added is called first. */
public interface TaskCompletionListener extends EventListener, Function1<TaskContext, BoxedUnit> {
  void onTaskCompletion(TaskContext context);

  /** As a Scala function too, it is the overload that javac picks for a lambda. */
  @Override
  default BoxedUnit apply(TaskContext context) {
    onTaskCompletion(context);
    return BoxedUnit.UNIT;
  }
}
