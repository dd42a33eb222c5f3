package org.apache.spark.rdd;

import dev.firesteel.core.plan.lineage.Dataset;
import org.apache.spark.Dependency;
import org.apache.spark.OneToOneDependency;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;

/**
 * The base of the public classes that programs construct or extend, such as {@link ShuffledRDD}.
 * The engine's operations compute one, unless a subclass overrides how.
 */
abstract class ComposedRDD<T> extends RDD<T> {
  private static final long serialVersionUID = 1L;
  private @Nullable RDD<T> source;

  ComposedRDD(SparkContext context, Class<?> elementClass) {
    super(context, elementClass);
  }

  /** For an RDD that is its own source. */
  ComposedRDD(SparkContext context, Dataset<T> dataset, Class<?> elementClass) {
    super(context, dataset, elementClass);
    source = new BuiltInRDD<>(context, dataset, elementClass);
  }

  /** Called once, when the RDD is first used, so that setters can come before. */
  abstract Dataset<T> compose();

  final synchronized RDD<T> source() {
    if (source == null) {
      source = RDD.of(context(), compose(), elementClass());
    }
    return source;
  }

  @Override
  Dependency<?>[] computedFrom() {
    return OneToOneDependency.only(source());
  }

  @Override
  public Iterator<T> compute(Partition split, TaskContext context) {
    return source().iterator(split, context);
  }

  @Override
  public Partition[] getPartitions() {
    return source().partitions();
  }

  @Override
  public Seq<Dependency<?>> getDependencies() {
    return source().dependencies();
  }

  @Override
  public Seq<String> getPreferredLocations(Partition split) {
    return source().getPreferredLocations(split);
  }

  @Override
  public Option<Partitioner> partitioner() {
    return source().partitioner();
  }

  @Override
  public synchronized void clearDependencies() {
    super.clearDependencies();
    source = new BuiltInRDD<>(context(), dataset(), elementClass());
  }
}
