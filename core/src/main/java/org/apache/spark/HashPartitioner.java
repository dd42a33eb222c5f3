package org.apache.spark;

import dev.firesteel.core.data.keys.Keys;
import org.jspecify.annotations.Nullable;

/** Partitions by the key's hash code. Enums hash by name, and array keys are refused. */
public class HashPartitioner extends Partitioner {
  private static final long serialVersionUID = 1L;

  private final int partitions;

  public HashPartitioner(int partitions) {
    if (partitions < 0) {
      throw new IllegalArgumentException(
          "requirement failed: Number of partitions (" + partitions + ") cannot be negative.");
    }
    this.partitions = partitions;
  }

  @Override
  public int numPartitions() {
    return partitions;
  }

  @Override
  public int getPartition(@Nullable Object key) {
    int hash = Keys.hash(key);
    // For a power of two, a mask gives the same answer as the far slower division.
    return Integer.bitCount(partitions) == 1
        ? hash & (partitions - 1)
        : Math.floorMod(hash, partitions);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HashPartitioner that && that.numPartitions() == numPartitions();
  }

  @Override
  public int hashCode() {
    return numPartitions();
  }
}
