package org.apache.spark.storage;

/** An RDD and what is cached of it. */
public record RDDInfo(
    int id,
    String name,
    int numPartitions,
    StorageLevel storageLevel,
    int numCachedPartitions,
    long memSize,
    long diskSize) {
  public boolean isCached() {
    return numCachedPartitions > 0;
  }
}
