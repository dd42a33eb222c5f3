package org.apache.spark;

import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import java.util.List;
import org.apache.spark.rdd.RDD;

/** Each partition reads the parent's partition of the same index. */
public class OneToOneDependency<T> extends NarrowDependency<T> {
  private static final long serialVersionUID = 1L;

  public OneToOneDependency(RDD<T> rdd) {
    super(rdd);
  }

  /** The dependencies of an RDD with just this parent. Not part of Spark's API. */
  public static Dependency<?>[] only(RDD<?> parent) {
    return new Dependency<?>[] {new OneToOneDependency<>(parent)};
  }

  @Override
  public scala.collection.immutable.List<Object> getParents(int partitionId) {
    return ScalaCollections.linkedList(List.of(partitionId));
  }
}
