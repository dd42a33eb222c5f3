package dev.firesteel.core.plan.lineage;

import dev.firesteel.core.data.storage.CachedBlockId;
import java.util.Iterator;
import java.util.function.BiFunction;
import org.apache.spark.storage.StorageLevel;

/** Where a task finds the records that earlier tasks left behind. */
public interface StoredRecords {
  Iterator<?> readShuffle(int shuffleId, int partition, int hashPartitions);

  /** Rises whenever a fault changes the shuffle's content. */
  int revisionOf(int shuffleId);

  /**
   * If no cache has the partition, {@code compute} is given the code and the inputs to make it
   * from.
   */
  <T> Iterator<T> readCache(
      CachedBlockId block,
      StorageLevel level,
      BiFunction<StageCode, StoredRecords, Iterator<T>> compute);
}
