package dev.firesteel.core.plan.lineage;

import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;

/** A boundary between stages: the pairs of {@code source} are dealt out by {@code partitioner}. */
public final class Shuffle {
  private final int id;
  private final Dataset<?> source;
  private final Partitioner partitioner;

  Shuffle(int id, Dataset<?> source, Partitioner partitioner) {
    this.id = id;
    this.source = source;
    this.partitioner = partitioner;
  }

  public int id() {
    return id;
  }

  public Dataset<?> source() {
    return source;
  }

  int hashPartitions() {
    return partitioner.getClass() == HashPartitioner.class ? partitioner.numPartitions() : 0;
  }

  Partitioner partitioner() {
    return partitioner;
  }
}
