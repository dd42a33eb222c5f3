package dev.firesteel.core.data.storage;

import dev.firesteel.core.data.memory.Holding;
import dev.firesteel.core.data.memory.StoredBytes;
import org.jspecify.annotations.Nullable;

/** One cached partition, in either of its forms. */
sealed interface CachedPartition {
  long records();

  long size();

  /** Its memory, if it has any. */
  @Nullable Holding holding();

  /** Gives up the cache's claim. Readers may go on. */
  void release();

  record AsObjects(RecordArrays objects, long size, Holding holding) implements CachedPartition {
    @Override
    public long records() {
      return objects.count();
    }

    @Override
    public void release() {
      holding.release();
    }
  }

  record AsBytes(StoredBytes bytes, long records) implements CachedPartition {
    @Override
    public long size() {
      return bytes.size();
    }

    @Override
    public @Nullable Holding holding() {
      return bytes.holding();
    }

    @Override
    public void release() {
      bytes.release();
    }
  }
}
