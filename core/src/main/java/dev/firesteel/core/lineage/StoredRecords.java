package dev.firesteel.core.lineage;

import dev.firesteel.core.storage.CachedBlockId;
import java.util.Iterator;
import java.util.function.Supplier;
import org.apache.spark.storage.StorageLevel;

/** Where a task finds the records that earlier tasks left behind. */
public interface StoredRecords {
  Iterator<?> readShuffle(int shuffleId, int partition, int hashPartitions);

  /** Rises whenever a fault changes the shuffle's content. */
  int revisionOf(int shuffleId);

  <T> Iterator<T> readCache(CachedBlockId block, StorageLevel level, Supplier<Iterator<T>> compute);
}
