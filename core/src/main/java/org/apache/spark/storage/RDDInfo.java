package org.apache.spark.storage;

/**
 * An RDD and what is cached of it. The bytes count as memory if the level uses any, and else as
 * disk.
 */
public record RDDInfo(
    int id,
    String name,
    int numPartitions,
    StorageLevel storageLevel,
    int numCachedPartitions,
    long cachedBytes) {
  public long memSize() {
    return storageLevel.useMemory() ? cachedBytes : 0;
  }

  public long diskSize() {
    return cachedBytes - memSize();
  }

  public boolean isCached() {
    return numCachedPartitions > 0;
  }
}
