package org.apache.spark;

import org.apache.spark.rdd.RDD;
import scala.Product2;

/** The parent's pairs are dealt out by a partitioner. Only the engine makes one. */
public class ShuffleDependency<K, V, C> extends Dependency<Product2<K, V>> {
  private static final long serialVersionUID = 1L;
  private final transient RDD<Product2<K, V>> rdd;
  private final Partitioner partitioner;
  private final int shuffleId;

  @SuppressWarnings("unchecked") // Spark's signature says that the parent holds pairs.
  public ShuffleDependency(RDD<?> rdd, Partitioner partitioner, int shuffleId) {
    this.rdd = (RDD<Product2<K, V>>) rdd;
    this.partitioner = partitioner;
    this.shuffleId = shuffleId;
  }

  @Override
  public RDD<Product2<K, V>> rdd() {
    return rdd;
  }

  public Partitioner partitioner() {
    return partitioner;
  }

  public int shuffleId() {
    return shuffleId;
  }
}
