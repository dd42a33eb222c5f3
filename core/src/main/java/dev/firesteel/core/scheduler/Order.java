package dev.firesteel.core.scheduler;

import dev.firesteel.core.data.artifacts.Artifact;
import dev.firesteel.core.data.shuffle.MapLocations;
import dev.firesteel.core.data.shuffle.OutputMove;
import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.data.storage.CachedBlockId;
import dev.firesteel.core.data.storage.Fingerprint;
import dev.firesteel.core.plan.lineage.CachedPartitionId;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the driver tells an executor. Orders take effect in the order in which they were given. */
public sealed interface Order {
  /** Comes before the first task of a task set. {@code key} names the set in later orders. */
  record DefineTaskSet(
      int key,
      int stageId,
      int attemptNumber,
      int numPartitions,
      int shuffleId,
      Parcel code,
      List<Artifact> artifacts,
      List<ShuffleInput> inputs,
      Map<String, String> properties)
      implements Order {

    DefineTaskSet withInputs(List<ShuffleInput> others) {
      return new DefineTaskSet(
          key,
          stageId,
          attemptNumber,
          numPartitions,
          shuffleId,
          code,
          artifacts,
          others,
          properties);
    }
  }

  /** Output that a task set reads has a new place, and the old one may go at any time. */
  record InputMoved(int taskSetKey, OutputMove move) implements Order {}

  /**
   * Goes to the executor that takes the output over, or writes it to a file. It is always answered.
   */
  record CopyOutput(OutputMove move) implements Order {}

  record ForgetTaskSet(int key) implements Order {}

  /** Starts at once if a slot is free, and else waits in the executor's queue. */
  record LaunchTask(
      long taskId,
      int taskSetKey,
      int partition,
      int attemptNumber,
      Parcel route,
      List<CacheHint> cached)
      implements Order {}

  record KillTask(long taskId, boolean interrupt, String reason) implements Order {}

  /** Asks for every task that has not started. It is always answered. */
  record RecallQueue() implements Order {}

  record ReportProgress() implements Order {}

  record AbandonPeer(String executorId) implements Order {}

  record RemoveShuffle(int shuffleId) implements Order {}

  record RemoveCached(int datasetId) implements Order {}

  record RemoveBlock(CachedBlockId block) implements Order {}

  /** Asks for a copy of a cached partition to be kept. It is always answered. */
  record Replicate(CachedBlockId block, BlockServerId holder, Fingerprint fingerprint)
      implements Order {}

  /** Asks for a cached partition to be written to the fallback storage. It is always answered. */
  record SaveBlock(CachedBlockId block, Fingerprint fingerprint, String file) implements Order {}

  record RemoveBroadcast(String name) implements Order {}

  record RemoveBlob(String name) implements Order {}

  record SetLogLevel(String level) implements Order {}

  record ShuffleInput(MapLocations locations, int revision) {
    public ShuffleInput after(OutputMove move) {
      return locations.shuffleId() == move.shuffleId()
          ? new ShuffleInput(locations.after(move), revision)
          : this;
    }
  }

  /**
   * Other executors that hold a cached partition, and its file in the fallback storage. A copy with
   * other records is not the one meant.
   */
  record CacheHint(
      CachedPartitionId partition,
      List<BlockServerId> holders,
      Optional<String> file,
      Fingerprint fingerprint) {}
}
