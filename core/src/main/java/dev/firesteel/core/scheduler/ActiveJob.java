package dev.firesteel.core.scheduler;

import dev.firesteel.core.plan.lineage.CachedPartitionId;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A job that has not ended, and which of its results have been handed to its thread. */
final class ActiveJob {
  private static final long NOBODY = -1;

  final JobSpec spec;

  /** The executors from which the job's thread fetches large results. */
  final Set<String> resultHolders = new HashSet<>();

  /** The latest revision when it began. */
  final int firstRevision;

  /** The revision at which a cached partition last changed beneath its results. */
  int cacheRevision;

  private final Map<CachedPartitionId, Integer> changes = new HashMap<>(0);
  private int changeCount;
  private final Map<Integer, JobStage> stages = new LinkedHashMap<>();
  private final long[] deliveredBy;
  private final long[] sizes;
  private int delivered;
  private long resultBytes;

  ActiveJob(JobSpec spec, int firstRevision) {
    this.firstRevision = firstRevision;
    this.spec = spec;
    this.deliveredBy = new long[spec.resultWork().tasks().size()];
    this.sizes = new long[deliveredBy.length];
    Arrays.fill(deliveredBy, NOBODY);
  }

  void add(JobStage stage) {
    stages.put(stage.spec.shuffleId(), stage);
  }

  Collection<JobStage> stages() {
    return stages.values();
  }

  @Nullable JobStage find(int shuffleId) {
    return stages.get(shuffleId);
  }

  JobStage stage(int shuffleId) {
    return Objects.requireNonNull(stages.get(shuffleId));
  }

  boolean restsOn(int datasetId) {
    for (JobStage stage : stages.values()) {
      if (stage.spec.persisted().contains(datasetId)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether it has a result from one of the partitions, which another of its tasks reads too. A
   * result that shares its input with no other agrees with the rest, whichever records it saw.
   */
  boolean hasResultSharing(Set<CachedPartitionId> partitions) {
    Map<CachedPartitionId, Integer> readers = new HashMap<>();
    Set<CachedPartitionId> inResults = new HashSet<>();
    List<StageWork.TaskWork> tasks = spec.resultWork().tasks();
    for (int index = 0; index < tasks.size(); index++) {
      for (CachedPartitionId partition : tasks.get(index).cached()) {
        if (partitions.contains(partition)) {
          readers.merge(partition, 1, Integer::sum);
          if (!isMissing(index)) {
            inResults.add(partition);
          }
        }
      }
    }
    return inResults.stream().anyMatch(partition -> readers.getOrDefault(partition, 0) > 1);
  }

  /** Notes that a cached partition has changed, and returns how often it has in this job. */
  int countChange(CachedPartitionId partition) {
    changeCount++;
    return changes.merge(partition, 1, Integer::sum);
  }

  int cacheChanges() {
    return changeCount;
  }

  void tell(JobNotice notice) {
    spec.mailbox().accept(notice);
  }

  boolean isMissing(int index) {
    return deliveredBy[index] == NOBODY;
  }

  int deliveredResults() {
    return delivered;
  }

  boolean hasAllResults() {
    return delivered == deliveredBy.length;
  }

  long resultBytes() {
    return resultBytes;
  }

  void resultArrived(int index, long taskId, Parcel records) {
    if (records instanceof Parcel.Stored stored) {
      resultHolders.add(stored.holder().executorId());
    }
    long size = records.size();
    deliveredBy[index] = taskId;
    sizes[index] = size;
    delivered++;
    resultBytes += size;
  }

  /** Returns false if that task's result has been thrown away anyway. */
  boolean resultLost(int index, long taskId) {
    if (deliveredBy[index] != taskId) {
      return false;
    }
    deliveredBy[index] = NOBODY;
    delivered--;
    resultBytes -= sizes[index];
    return true;
  }

  void discardResults() {
    Arrays.fill(deliveredBy, NOBODY);
    delivered = 0;
    resultBytes = 0;
    tell(new JobNotice.ResultsDiscarded());
  }
}
