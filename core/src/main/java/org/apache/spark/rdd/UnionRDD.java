package org.apache.spark.rdd;

import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.operations.Unions;
import dev.firesteel.core.plan.scalaapi.ClassTags;
import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.Dependency;
import org.apache.spark.RangeDependency;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;

/** The partitions of several RDDs, one RDD after another, whatever partitioner they have. */
public class UnionRDD<T> extends ComposedRDD<T> {
  private static final long serialVersionUID = 1L;
  private transient @Nullable Seq<RDD<T>> rdds;

  public UnionRDD(SparkContext context, Seq<RDD<T>> rdds, ClassTag<T> tag) {
    super(context, ClassTags.classOf(tag));
    this.rdds = rdds;
    // Left for later, each of a long chain would wait on the stack for the one before it.
    parents().forEach(parent -> parent.dataset().define());
  }

  public @Nullable Seq<RDD<T>> rdds() {
    return rdds;
  }

  @Override
  public Seq<Dependency<?>> getDependencies() {
    List<Dependency<?>> dependencies = new ArrayList<>();
    int start = 0;
    for (RDD<T> parent : parents()) {
      dependencies.add(new RangeDependency<>(parent, 0, start, parent.getNumPartitions()));
      start += parent.getNumPartitions();
    }
    return ScalaCollections.seq(dependencies);
  }

  @Override
  public void clearDependencies() {
    super.clearDependencies();
    rdds = null;
  }

  @Override
  Dataset<T> compose() {
    return Unions.endToEnd(context().lineage(), parents().stream().map(RDD::dataset).toList());
  }

  private List<RDD<T>> parents() {
    return rdds == null ? List.of() : ScalaCollections.list(rdds);
  }
}
