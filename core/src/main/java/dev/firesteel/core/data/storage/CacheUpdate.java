package dev.firesteel.core.data.storage;

import java.util.List;

/** News of a persisted partition, for the driver. */
public sealed interface CacheUpdate {
  CachedBlockId block();

  /**
   * It was computed to its end, whether or not there is room to store it.
   *
   * @param sources the cached partitions that it was made from
   * @param accumulators the updates that computing it made, serialized; empty if there are none
   */
  record Computed(
      CachedBlockId block, Fingerprint fingerprint, List<CacheRead> sources, byte[] accumulators)
      implements CacheUpdate {}

  /** {@code replication} is how many copies its storage level asks for. */
  record Stored(
      CachedBlockId block,
      Fingerprint fingerprint,
      long bytes,
      boolean serialized,
      boolean onDisk,
      int replication)
      implements CacheUpdate {}

  /** It has made way in memory, and takes {@code bytes} on disk. */
  record MovedToDisk(CachedBlockId block, long bytes) implements CacheUpdate {}

  record Dropped(CachedBlockId block) implements CacheUpdate {}
}
