package org.apache.spark;

import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import java.util.List;
import org.apache.spark.rdd.RDD;

/** A run of partitions reads a run of the parent's, as in a union. */
public class RangeDependency<T> extends NarrowDependency<T> {
  private static final long serialVersionUID = 1L;
  private final int inStart;
  private final int outStart;
  private final int length;

  /** The run starts at {@code inStart} in the parent, and at {@code outStart} in the child. */
  public RangeDependency(RDD<T> rdd, int inStart, int outStart, int length) {
    super(rdd);
    this.inStart = inStart;
    this.outStart = outStart;
    this.length = length;
  }

  @Override
  public scala.collection.immutable.List<Object> getParents(int partitionId) {
    int offset = partitionId - outStart;
    return ScalaCollections.linkedList(
        offset >= 0 && offset < length ? List.of(inStart + offset) : List.of());
  }
}
