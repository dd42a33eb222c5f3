package org.apache.spark;

/** Why a task gave no result. */
public interface TaskFailedReason extends TaskEndReason {
  /** The cause, for people to read. */
  String toErrorString();

  /** Whether it counts against {@code spark.task.maxFailures}. */
  default boolean countTowardsTaskFailures() {
    return true;
  }
}
