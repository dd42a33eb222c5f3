package org.apache.spark.util;

import java.util.EventListener;
import org.apache.spark.TaskContext;
import scala.Function2;
import scala.runtime.BoxedUnit;

/** Called when a task fails, before its completion listeners. */
public interface TaskFailureListener
    extends EventListener, Function2<TaskContext, Throwable, BoxedUnit> {
  void onTaskFailure(TaskContext context, Throwable error);

  /** As a Scala function too, it is the overload that javac picks for a lambda. */
  @Override
  default BoxedUnit apply(TaskContext context, Throwable error) {
    onTaskFailure(context, error);
    return BoxedUnit.UNIT;
  }
}
