package org.apache.spark;

import org.apache.spark.rdd.RDD;
import scala.collection.immutable.Seq;

/** Each partition reads some of the parent's, in the same task. */
public abstract class NarrowDependency<T> extends Dependency<T> {
  private static final long serialVersionUID = 1L;
  private final RDD<T> rdd;

  public NarrowDependency(RDD<T> rdd) {
    this.rdd = rdd;
  }

  /** The indexes of the parent's partitions that this partition reads. */
  public abstract Seq<Object> getParents(int partitionId);

  @Override
  public RDD<T> rdd() {
    return rdd;
  }
}
