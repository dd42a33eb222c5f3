package dev.firesteel.core.scheduler;

import dev.firesteel.core.data.artifacts.Artifact;
import dev.firesteel.core.plan.lineage.CachedPartitionId;
import java.util.List;

/**
 * A stage, serialized. {@code numPartitions} is its dataset's, of which a job may want only some.
 */
public record StageWork(
    Parcel code, int numPartitions, List<Artifact> artifacts, List<TaskWork> tasks) {
  /** {@code hosts} store the block that the task reads. */
  public record TaskWork(
      int partition, Parcel route, List<CachedPartitionId> cached, List<String> hosts) {}

  void discardThrough(ExecutorChannel channel) {
    channel.discard(code);
    for (TaskWork task : tasks) {
      channel.discard(task.route());
    }
  }
}
