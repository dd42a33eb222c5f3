package org.apache.spark.rdd;

import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.operations.Folds;
import dev.firesteel.core.plan.operations.LineageText;
import java.io.Serializable;
import java.util.Arrays;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Partitioned records that are computed on demand. Programs use one through {@link #toJavaRDD}.
 *
 * <p>It works only on the driver. A function may capture one, but its copy in a task knows nothing
 * but its id.
 */
public class RDD<T> implements Serializable {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable SparkContext context;
  private final transient @Nullable Dataset<T> dataset;
  private final int id;

  private record Slice(int index) implements Partition {}

  /** Made by the engine. */
  public RDD(SparkContext context, Dataset<T> dataset) {
    this.context = context;
    this.dataset = dataset;
    this.id = dataset.id();
  }

  /** Returns the engine's node for this RDD. Not part of Spark's API. */
  public Dataset<T> dataset() {
    return onDriver(dataset);
  }

  /** Returns the context that made this RDD. */
  public SparkContext context() {
    return onDriver(context);
  }

  /** The same as {@link #context}. */
  public SparkContext sparkContext() {
    return context();
  }

  /** Returns a number that no other RDD of the context has. */
  public int id() {
    return id;
  }

  /** Returns the name, or null if there is none. */
  public @Nullable String name() {
    return dataset().name();
  }

  /** Returns the number of partitions. The first call may list input files. */
  public int getNumPartitions() {
    return dataset().numPartitions();
  }

  /** Returns the partitions, in order. */
  public Partition[] partitions() {
    Partition[] partitions = new Partition[getNumPartitions()];
    Arrays.setAll(partitions, Slice::new);
    return partitions;
  }

  /** Returns the partitioner that the records' keys are known to follow, if any. */
  public Option<Partitioner> partitioner() {
    return Option.apply(dataset().partitioner());
  }

  /** Counts the records. */
  public long count() {
    return Folds.count(dataset());
  }

  /**
   * Has the next action keep the records on executors, on disk if need be. The lineage stays, so
   * what is lost with an executor is computed again.
   */
  public RDD<T> localCheckpoint() {
    context().checkpoints().requestLocal(dataset());
    return this;
  }

  /** Tells whether a checkpoint, of either kind, has been completed. */
  public boolean isCheckpointed() {
    return context().checkpoints().isCheckpointed(dataset());
  }

  /** Describes this RDD and those that it is computed from. */
  public String toDebugString() {
    return LineageText.describeWithAncestors(dataset());
  }

  /** Returns this RDD with its transformations and actions. */
  public JavaRDD<T> toJavaRDD() {
    return new JavaRDD<>(this, null);
  }

  @Override
  public String toString() {
    return dataset == null ? "RDD[" + id + "]" : LineageText.describe(dataset);
  }

  private static <F> F onDriver(@Nullable F field) {
    if (field == null) {
      throw ExceptionUtils.asRuntimeException(
          new SparkException(
              "This RDD lacks a SparkContext. It was used inside a task, such as a function given to map, but only the"
                  + " driver can transform an RDD or run an action. Join the two RDDs instead, or collect the smaller"
                  + " one first and broadcast it."));
    }
    return field;
  }
}
