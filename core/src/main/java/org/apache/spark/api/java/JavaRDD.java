package org.apache.spark.api.java;

import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.operations.ElementSteps;
import dev.firesteel.core.plan.operations.Repartitioning;
import dev.firesteel.core.plan.operations.Sampling;
import dev.firesteel.core.plan.operations.SetOperations;
import dev.firesteel.core.plan.operations.Sorting;
import dev.firesteel.core.plan.operations.Unions;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** Partitioned records of any type. See {@link JavaRDDLike} for most of what it can do. */
public class JavaRDD<T> extends AbstractJavaRDDLike<T, JavaRDD<T>> {
  private static final long serialVersionUID = 1L;

  private final RDD<T> rdd;
  private final @Nullable ClassTag<T> classTag;

  /** Wraps an RDD. */
  public JavaRDD(RDD<T> rdd, @Nullable ClassTag<T> classTag) {
    this.rdd = rdd;
    this.classTag = classTag;
  }

  /** Wraps an RDD. */
  public static <T> JavaRDD<T> fromRDD(RDD<T> rdd, ClassTag<T> classTag) {
    return new JavaRDD<>(rdd, classTag);
  }

  /** Unwraps an RDD. */
  public static <T> RDD<T> toRDD(JavaRDD<T> rdd) {
    return rdd.rdd();
  }

  static <T> JavaRDD<T> of(SparkContext context, Dataset<T> dataset) {
    return new JavaRDD<>(RDD.of(context, dataset), null);
  }

  @Override
  public RDD<T> rdd() {
    return rdd;
  }

  @Override
  public ClassTag<T> classTag() {
    return classTag == null ? rdd.elementClassTag() : classTag;
  }

  @Override
  public JavaRDD<T> wrapRDD(RDD<T> rdd) {
    return new JavaRDD<>(rdd, classTag);
  }

  /** Names this RDD, for its descriptions. */
  public JavaRDD<T> setName(String name) {
    rdd.setName(name);
    return this;
  }

  /** Keeps partitions in memory once they are computed. */
  public JavaRDD<T> cache() {
    return persist(StorageLevel.MEMORY_ONLY());
  }

  /** Keeps partitions once they are computed. To change the level, unpersist first. */
  public JavaRDD<T> persist(StorageLevel newLevel) {
    rdd.persist(newLevel);
    return this;
  }

  /** Stops keeping partitions, and drops those that are kept. */
  public JavaRDD<T> unpersist() {
    return unpersist(false);
  }

  /** Stops keeping partitions, and may wait until those that are kept are gone. */
  public JavaRDD<T> unpersist(boolean blocking) {
    rdd.unpersist(blocking);
    return this;
  }

  /** Keeps the records for which the function is true. */
  public JavaRDD<T> filter(Function<T, Boolean> f) {
    return like(ElementSteps.filter(dataset(), f));
  }

  /** Keeps one of each set of equal records. */
  public JavaRDD<T> distinct() {
    return distinct(getNumPartitions());
  }

  /** Keeps one of each set of equal records, in that many partitions. */
  public JavaRDD<T> distinct(int numPartitions) {
    return like(SetOperations.distinct(dataset(), numPartitions));
  }

  /**
   * Joins neighbouring partitions into at most that many. Keeps the order, and needs no shuffle.
   */
  public JavaRDD<T> coalesce(int numPartitions) {
    return coalesce(numPartitions, false);
  }

  /** Like {@link #repartition} with a shuffle, and like {@link #coalesce(int)} without. */
  public JavaRDD<T> coalesce(int numPartitions, boolean shuffle) {
    return like(Repartitioning.coalesce(dataset(), numPartitions, shuffle));
  }

  /** Shuffles the records evenly into exactly that many partitions. */
  public JavaRDD<T> repartition(int numPartitions) {
    return coalesce(numPartitions, true);
  }

  /** Keeps each record, on average, {@code fraction} times. */
  public JavaRDD<T> sample(boolean withReplacement, double fraction) {
    return sample(withReplacement, fraction, Sampling.anySeed());
  }

  /** Samples the same records for the same seed. */
  public JavaRDD<T> sample(boolean withReplacement, double fraction, long seed) {
    return like(Sampling.sample(dataset(), withReplacement, fraction, seed));
  }

  /** Gives the records of both RDDs, with any duplicates. */
  public JavaRDD<T> union(JavaRDD<T> other) {
    return like(Unions.union(context().lineage(), List.of(dataset(), other.dataset())));
  }

  /** Gives, once each, the records that are in both RDDs. */
  public JavaRDD<T> intersection(JavaRDD<T> other) {
    return like(SetOperations.intersection(dataset(), other.dataset()));
  }

  /** Keeps the records that are not in the other RDD, with any duplicates. */
  public JavaRDD<T> subtract(JavaRDD<T> other) {
    return like(SetOperations.subtract(dataset(), other.dataset()));
  }

  /** Subtracts, into that many partitions. */
  public JavaRDD<T> subtract(JavaRDD<T> other, int numPartitions) {
    return subtract(other, new HashPartitioner(numPartitions));
  }

  /** Subtracts, into the partitioner's partitions. */
  public JavaRDD<T> subtract(JavaRDD<T> other, Partitioner p) {
    return like(SetOperations.subtract(dataset(), other.dataset(), p));
  }

  /** Splits the records at random into parts whose sizes follow the weights. */
  public JavaRDD<T>[] randomSplit(double[] weights) {
    return randomSplit(weights, Sampling.anySeed());
  }

  /**
   * Splits at random, and in the same way for the same seed. Each record is in exactly one part.
   */
  @SuppressWarnings("unchecked")
  public JavaRDD<T>[] randomSplit(double[] weights, long seed) {
    return (JavaRDD<T>[])
        Sampling.randomSplit(dataset(), weights, seed).stream()
            .map(this::like)
            .toArray(JavaRDD<?>[]::new);
  }

  /** Sorts by the natural order of the function's keys. Runs a job at once to sample them. */
  public <S> JavaRDD<T> sortBy(Function<T, S> f, boolean ascending, int numPartitions) {
    return like(Sorting.sortBy(dataset(), f, ascending, numPartitions));
  }

  @Override
  public String toString() {
    return rdd.toString();
  }
}
