package org.apache.spark;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Assigns each key to a partition. Equal keys must get the same partition in every JVM, and two
 * partitioners that are equal must agree on every key.
 */
public abstract class Partitioner implements Serializable {
  private static final long serialVersionUID = 1L;

  public Partitioner() {}

  public abstract int numPartitions();

  /** Returns a partition from 0 up to, but not including, {@link #numPartitions()}. */
  public abstract int getPartition(@Nullable Object key);
}
