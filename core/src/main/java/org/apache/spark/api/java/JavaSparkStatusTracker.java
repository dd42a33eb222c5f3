package org.apache.spark.api.java;

import dev.firesteel.core.scheduler.events.StatusStore;
import org.apache.spark.SparkExecutorInfo;
import org.apache.spark.SparkJobInfo;
import org.apache.spark.SparkStageInfo;
import org.jspecify.annotations.Nullable;

/** Tells how jobs and stages are getting on. Only the most recent finished ones are remembered. */
public class JavaSparkStatusTracker {
  private final StatusStore store;

  JavaSparkStatusTracker(StatusStore store) {
    this.store = store;
  }

  /** The group's jobs, newest first. Null stands for the jobs that have no group. */
  public int[] getJobIdsForGroup(@Nullable String jobGroup) {
    return store.jobIdsForGroup(jobGroup);
  }

  public int[] getActiveStageIds() {
    return store.activeStages().stream().mapToInt(SparkStageInfo::stageId).toArray();
  }

  public int[] getActiveJobIds() {
    return store.activeJobIds();
  }

  /** Null for a job that is unknown or forgotten. */
  public @Nullable SparkJobInfo getJobInfo(int jobId) {
    return store.jobInfo(jobId).orElse(null);
  }

  /** Null for a stage that is unknown or forgotten. */
  public @Nullable SparkStageInfo getStageInfo(int stageId) {
    return store.stageInfo(stageId).orElse(null);
  }

  /** The driver, and then the live executors. */
  public SparkExecutorInfo[] getExecutorInfos() {
    return store.executorInfos().toArray(new SparkExecutorInfo[0]);
  }
}
