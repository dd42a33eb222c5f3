package org.apache.spark;

import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import dev.firesteel.core.scheduler.events.StatusStore;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;
import scala.collection.Map;

/** Tells how jobs and stages are getting on. Only the most recent finished ones are remembered. */
public class SparkStatusTracker {
  private final StatusStore store;

  SparkStatusTracker(StatusStore store) {
    this.store = store;
  }

  /** The group's jobs, newest first. Null stands for the jobs that have no group. */
  public int[] getJobIdsForGroup(@Nullable String jobGroup) {
    return store.jobIdsForGroup(jobGroup);
  }

  /** The jobs that have the tag, newest first. */
  public int[] getJobIdsForTag(String tag) {
    return store.jobIdsForTag(tag);
  }

  public int[] getActiveStageIds() {
    return store.activeStages().stream().mapToInt(SparkStageInfo::stageId).toArray();
  }

  public int[] getActiveJobIds() {
    return store.activeJobIds();
  }

  public Option<SparkJobInfo> getJobInfo(int jobId) {
    return Option.apply(store.jobInfo(jobId).orElse(null));
  }

  public Option<SparkStageInfo> getStageInfo(int stageId) {
    return Option.apply(store.stageInfo(stageId).orElse(null));
  }

  /** The driver, and then the live executors. */
  public SparkExecutorInfo[] getExecutorInfos() {
    return store.executorInfos().toArray(new SparkExecutorInfo[0]);
  }

  /** For each {@code host:port}, the bytes that it has for caching and those that are free. */
  Map<String, Tuple2<Object, Object>> memoryStatus() {
    java.util.Map<String, Tuple2<Object, Object>> status = new LinkedHashMap<>();
    for (SparkExecutorInfo executor : getExecutorInfos()) {
      long total = executor.totalOnHeapStorageMemory();
      status.put(
          executor.host() + ":" + executor.port(),
          new Tuple2<>(total, total - executor.usedOnHeapStorageMemory()));
    }
    return ScalaCollections.map(status);
  }
}
