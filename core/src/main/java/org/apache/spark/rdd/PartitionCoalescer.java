package org.apache.spark.rdd;

/** A program's own way to join partitions in {@code coalesce}. */
public interface PartitionCoalescer {
  PartitionGroup[] coalesce(int maxPartitions, RDD<?> parent);
}
