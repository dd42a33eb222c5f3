package org.apache.spark.rdd;

import dev.firesteel.core.data.task.PermanentFailure;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.operations.Collecting;
import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;

/**
 * An RDD that the engine's operations compute. Its partitions and dependencies are views of the
 * lineage, and its copy in a task holds nothing of its ancestors.
 */
class BuiltInRDD<T> extends RDD<T> {
  private static final long serialVersionUID = 1L;
  private final @Nullable Partitioner partitioner;

  /** A built-in RDD's partition: what it holds is in the task's route. */
  record Slice(int index) implements Partition {}

  BuiltInRDD(SparkContext context, Dataset<T> dataset, Class<?> elementClass) {
    super(context, dataset, elementClass);
    partitioner = dataset.partitioner();
  }

  @Override
  Dependency<?>[] computedFrom() {
    return new Dependency<?>[0];
  }

  @Override
  public Iterator<T> compute(Partition split, TaskContext context) {
    return iterator(split, context);
  }

  @Override
  Iterator<T> computeUnplanned(Partition split, TaskContext context) {
    if (!isOnDriver()) {
      throw new PermanentFailure(
          "A task asked for partition "
              + split.index()
              + " of "
              + this
              + ", which it does not depend on. Only the compute method of an RDD can read another, and its"
              + " getDependencies must give a NarrowDependency whose getParents names that partition.");
    }
    return ScalaCollections.toScala(
        Collecting.collectPartitions(dataset(), new int[] {split.index()}).get(0).iterator());
  }

  @Override
  public Partition[] getPartitions() {
    Partition[] partitions = new Partition[getNumPartitions()];
    for (int i = 0; i < partitions.length; i++) {
      partitions[i] = new Slice(i);
    }
    return partitions;
  }

  @Override
  public int getNumPartitions() {
    return dataset().numPartitions();
  }

  @Override
  public Seq<Dependency<?>> dependencies() {
    return ScalaCollections.seq(LineageView.dependenciesOf(context(), dataset()));
  }

  @Override
  public Seq<Dependency<?>> getDependencies() {
    return dependencies();
  }

  @Override
  public Seq<String> getPreferredLocations(Partition split) {
    return ScalaCollections.seq(dataset().part(split.index()).hosts());
  }

  @Override
  public Option<Partitioner> partitioner() {
    return Option.apply(partitioner);
  }
}
