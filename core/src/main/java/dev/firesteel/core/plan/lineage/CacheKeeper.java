package dev.firesteel.core.plan.lineage;

/** Looks after the cached blocks of persisted datasets. */
public interface CacheKeeper {
  void persisted(Dataset<?> dataset);

  /** Drops the dataset's blocks; if {@code blocking}, returns once executors have done so. */
  void unpersisted(Dataset<?> dataset, boolean blocking);

  /** Drops a shuffle's map output. A later job that needs it computes it again. */
  void dropShuffle(int shuffleId, boolean blocking);

  /**
   * Has the dataset's blocks copied to a second executor, and never dropped as stale. Returns false
   * if some partition is not cached, or {@code needsCopies} and one could not be copied.
   */
  boolean keepAsCheckpoint(Dataset<?> dataset, boolean needsCopies) throws InterruptedException;
}
