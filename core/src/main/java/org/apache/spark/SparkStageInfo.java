package org.apache.spark;

import java.io.Serializable;

/** A stage's latest attempt, as it stood when the status tracker was asked. */
public interface SparkStageInfo extends Serializable {
  int stageId();

  int currentAttemptId();

  /** 0 for a stage that is waiting or was skipped. */
  long submissionTime();

  String name();

  int numTasks();

  int numActiveTasks();

  int numCompletedTasks();

  int numFailedTasks();
}
