package org.apache.spark.rdd;

import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.operations.Cogroups;
import dev.firesteel.core.plan.operations.Partitioning;
import dev.firesteel.core.plan.scalaapi.GroupSeq;
import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.spark.Partitioner;
import org.apache.spark.serializer.Serializer;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.Some;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;

/** Each key of any number of RDDs once, with an array of its values in each. */
public class CoGroupedRDD<K> extends ComposedRDD<Tuple2<K, scala.collection.Iterable<?>[]>> {
  private static final long serialVersionUID = 1L;
  private transient @Nullable Seq<RDD<? extends Product2<K, Object>>> rdds;
  private final Partitioner part;

  public CoGroupedRDD(
      Seq<RDD<? extends Product2<K, Object>>> rdds, Partitioner part, ClassTag<K> keyTag) {
    super(rdds.head().context(), Tuple2.class);
    this.rdds = rdds;
    this.part = part;
  }

  public @Nullable Seq<RDD<? extends Product2<K, Object>>> rdds() {
    return rdds;
  }

  /** The serializer is not used: every shuffle follows {@code spark.serializer}. */
  public CoGroupedRDD<K> setSerializer(@Nullable Serializer serializer) {
    return this;
  }

  @Override
  public Some<Partitioner> partitioner() {
    return new Some<>(part);
  }

  @Override
  public void clearDependencies() {
    super.clearDependencies();
    rdds = null;
  }

  @Override
  Dataset<Tuple2<K, scala.collection.Iterable<?>[]>> compose() {
    List<Dataset<?>> partitioned = new ArrayList<>();
    for (RDD<? extends Product2<K, Object>> rdd :
        ScalaCollections.list(Objects.requireNonNull(rdds))) {
      partitioned.add(Partitioning.partitionBy(ShuffledRDD.tuplesOf(rdd), part));
    }
    return Cogroups.ofPartitioned(
        partitioned,
        part,
        groups -> groups.stream().map(GroupSeq::of).toArray(scala.collection.Iterable<?>[]::new));
  }
}
