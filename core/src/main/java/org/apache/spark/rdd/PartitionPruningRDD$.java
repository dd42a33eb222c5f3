package org.apache.spark.rdd;

import scala.Function1;

/** The companion of {@link PartitionPruningRDD}. */
public final class PartitionPruningRDD$ {
  public static final PartitionPruningRDD$ MODULE$ = new PartitionPruningRDD$();

  private PartitionPruningRDD$() {}

  public <T> PartitionPruningRDD<T> create(RDD<T> rdd, Function1<Object, Object> keepsPartition) {
    return PartitionPruningRDD.create(rdd, keepsPartition);
  }
}
