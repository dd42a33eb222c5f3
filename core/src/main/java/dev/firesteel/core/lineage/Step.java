package dev.firesteel.core.lineage;

import java.io.Serializable;
import org.apache.spark.storage.StorageLevel;

/** One node of a stage's code. Which steps feed which is in each task's {@link Route}. */
sealed interface Step extends Serializable {
  record Apply(Operator<?> operator) implements Step {}

  record ReadShuffle(int shuffleId) implements Step {}

  /** Its input, a checkpoint, which stands in for shuffles of this revision. */
  record Copy(int revision) implements Step {}

  /** Its input, from the cache where that is possible. */
  record Cache(int datasetId, StorageLevel level) implements Step {}
}
