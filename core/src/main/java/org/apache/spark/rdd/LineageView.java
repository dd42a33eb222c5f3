package org.apache.spark.rdd;

import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Part;
import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.spark.Dependency;
import org.apache.spark.NarrowDependency;
import org.apache.spark.OneToOneDependency;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import scala.collection.immutable.Seq;

/** Shows a dataset's place in the lineage as Spark's dependencies. */
final class LineageView {
  private LineageView() {}

  /** An operation may take several datasets. Those that the program never saw are passed over. */
  static List<Dependency<?>> dependenciesOf(SparkContext context, Dataset<?> dataset) {
    Dataset<?> child = dataset;
    while (isPassedThrough(child)) {
      child = child.parents().get(0);
    }
    List<Dependency<?>> dependencies = new ArrayList<>();
    for (int parent = 0; parent < child.parents().size(); parent++) {
      dependencies.add(dependency(context, child, parent));
    }
    return dependencies;
  }

  private static boolean isPassedThrough(Dataset<?> child) {
    List<Dataset<?>> parents = child.parents();
    return child.isAligned()
        && parents.size() == 1
        && parents.get(0).handle() == null
        && parents.get(0).parents().size() > 1;
  }

  private static Dependency<?> dependency(SparkContext context, Dataset<?> child, int index) {
    Dataset<?> shuffled = child.readsShuffle() ? child : null;
    Dataset<?> parent = child.parents().get(index);
    while (parent.handle() == null
        && parent.parents().size() == 1
        && (parent.isAligned()
            || (parent.readsShuffle() && shuffled == null && child.isAligned()))) {
      shuffled = parent.readsShuffle() ? parent : shuffled;
      parent = parent.parents().get(0);
    }
    RDD<?> rdd = RDD.of(context, parent);
    if (shuffled != null) {
      return new ShuffleDependency<>(
          rdd, Objects.requireNonNull(shuffled.partitioner()), shuffled.shuffleId());
    }
    return child.isAligned() ? new OneToOneDependency<>(rdd) : new AsLaidOut<>(rdd, child, index);
  }

  private static final class AsLaidOut<T> extends NarrowDependency<T> {
    private static final long serialVersionUID = 1L;
    private final transient Dataset<?> child;
    private final int parent;

    AsLaidOut(RDD<T> rdd, Dataset<?> child, int parent) {
      super(rdd);
      this.child = child;
      this.parent = parent;
    }

    @Override
    public Seq<Object> getParents(int partitionId) {
      return ScalaCollections.seq(
          child.part(partitionId).inputs().stream()
              .filter(input -> input.parent() == parent)
              .map(Part.Input::partition)
              .toList());
    }
  }
}
