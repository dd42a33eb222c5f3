package org.apache.spark;

import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.operations.Partitioning;
import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.rdd.RDD;
import scala.collection.immutable.Seq;

/** The companion of {@link Partitioner}. */
public final class Partitioner$ {
  public static final Partitioner$ MODULE$ = new Partitioner$();

  private Partitioner$() {}

  /** The partitioner of an operation over these RDDs that is given none. */
  public Partitioner defaultPartitioner(RDD<?> rdd, Seq<RDD<?>> others) {
    List<Dataset<?>> inputs = new ArrayList<>(List.of(rdd.dataset()));
    for (RDD<?> other : ScalaCollections.list(others)) {
      inputs.add(other.dataset());
    }
    return Partitioning.defaultFor(inputs.toArray(new Dataset<?>[0]));
  }
}
