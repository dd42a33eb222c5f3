package dev.firesteel.core.plan.lineage;

import java.io.Serializable;
import org.apache.spark.storage.StorageLevel;

/** One node of a stage's code. Which steps feed which is in each task's {@link Route}. */
sealed interface Step extends Serializable {
  record Apply(Operator<?> operator) implements Step {}

  /**
   * @param hashPartitions the number of partitions if keys are placed by their hash, and else 0
   */
  record ReadShuffle(int shuffleId, int hashPartitions) implements Step {}

  /** Its input, a checkpoint, which stands in for shuffles of this revision. */
  record Copy(int revision) implements Step {}

  /** What a local checkpoint was made from. Its data is the revision that the partition has. */
  record Gone(int datasetId) implements Step {}

  /** Its input, from the cache where that is possible. */
  record Cache(int datasetId, StorageLevel level) implements Step {}
}
