package org.apache.spark.api.java;

import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.operations.Approximations;
import dev.firesteel.core.plan.operations.ElementSteps;
import dev.firesteel.core.plan.operations.Folds;
import dev.firesteel.core.plan.operations.Repartitioning;
import dev.firesteel.core.plan.operations.Sampling;
import dev.firesteel.core.plan.operations.SetOperations;
import dev.firesteel.core.plan.operations.Statistics;
import dev.firesteel.core.plan.operations.Unions;
import dev.firesteel.core.plan.scalaapi.ClassTags;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.StatCounter;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** Partitioned numbers, with statistics. */
public class JavaDoubleRDD extends AbstractJavaRDDLike<Double, JavaDoubleRDD> {
  private static final long serialVersionUID = 1L;

  private final RDD<Double> rdd;

  /** Wraps an RDD of doubles, which Scala's signatures call objects. */
  public JavaDoubleRDD(RDD<Object> srdd) {
    this.rdd = retyped(srdd);
  }

  /** Wraps an RDD of doubles. */
  public static JavaDoubleRDD fromRDD(RDD<Object> rdd) {
    return new JavaDoubleRDD(rdd);
  }

  /** Unwraps an RDD. */
  public static RDD<Object> toRDD(JavaDoubleRDD rdd) {
    return rdd.srdd();
  }

  static JavaDoubleRDD of(SparkContext context, Dataset<Double> dataset) {
    return new JavaDoubleRDD(retyped(RDD.of(context, dataset, double.class)));
  }

  @Override
  public RDD<Double> rdd() {
    return rdd;
  }

  /** The same as {@link #rdd}, as Scala types it. */
  public RDD<Object> srdd() {
    return retyped(rdd);
  }

  @Override
  public ClassTag<Double> classTag() {
    return ClassTags.givenOr(null, Double.class);
  }

  @Override
  public JavaDoubleRDD wrapRDD(RDD<Double> rdd) {
    return new JavaDoubleRDD(retyped(rdd));
  }

  /** Names this RDD, for its descriptions. */
  public JavaDoubleRDD setName(String name) {
    rdd.setName(name);
    return this;
  }

  /** Keeps partitions in memory once they are computed. */
  public JavaDoubleRDD cache() {
    return persist(StorageLevel.MEMORY_ONLY());
  }

  /** Keeps partitions once they are computed. To change the level, unpersist first. */
  public JavaDoubleRDD persist(StorageLevel newLevel) {
    rdd.persist(newLevel);
    return this;
  }

  /** Stops keeping partitions, and drops those that are kept. */
  public JavaDoubleRDD unpersist() {
    return unpersist(false);
  }

  /** Stops keeping partitions, and may wait until those that are kept are gone. */
  public JavaDoubleRDD unpersist(boolean blocking) {
    rdd.unpersist(blocking);
    return this;
  }

  /** Keeps the records for which the function is true. */
  public JavaDoubleRDD filter(Function<Double, Boolean> f) {
    return like(ElementSteps.filter(dataset(), f));
  }

  /** Keeps one of each set of equal records. */
  public JavaDoubleRDD distinct() {
    return distinct(getNumPartitions());
  }

  /** Keeps one of each set of equal records, in that many partitions. */
  public JavaDoubleRDD distinct(int numPartitions) {
    return like(SetOperations.distinct(dataset(), numPartitions));
  }

  /**
   * Joins neighbouring partitions into at most that many. Keeps the order, and needs no shuffle.
   */
  public JavaDoubleRDD coalesce(int numPartitions) {
    return coalesce(numPartitions, false);
  }

  /** Like {@link #repartition} with a shuffle, and like {@link #coalesce(int)} without. */
  public JavaDoubleRDD coalesce(int numPartitions, boolean shuffle) {
    return like(Repartitioning.coalesce(dataset(), numPartitions, shuffle));
  }

  /** Shuffles the records evenly into exactly that many partitions. */
  public JavaDoubleRDD repartition(int numPartitions) {
    return coalesce(numPartitions, true);
  }

  /** Keeps each record, on average, {@code fraction} times. */
  public JavaDoubleRDD sample(boolean withReplacement, Double fraction) {
    return sample(withReplacement, fraction, Sampling.anySeed());
  }

  /** Samples the same records for the same seed. */
  public JavaDoubleRDD sample(boolean withReplacement, Double fraction, long seed) {
    return like(Sampling.sample(dataset(), withReplacement, fraction, seed));
  }

  /** Gives the records of both RDDs, with any duplicates. */
  public JavaDoubleRDD union(JavaDoubleRDD other) {
    return like(Unions.union(context().lineage(), List.of(dataset(), other.dataset())));
  }

  /** Gives, once each, the records that are in both RDDs. */
  public JavaDoubleRDD intersection(JavaDoubleRDD other) {
    return like(SetOperations.intersection(dataset(), other.dataset()));
  }

  /** Keeps the records that are not in the other RDD, with any duplicates. */
  public JavaDoubleRDD subtract(JavaDoubleRDD other) {
    return like(SetOperations.subtract(dataset(), other.dataset()));
  }

  /** Subtracts, into that many partitions. */
  public JavaDoubleRDD subtract(JavaDoubleRDD other, int numPartitions) {
    return subtract(other, new HashPartitioner(numPartitions));
  }

  /** Subtracts, into the partitioner's partitions. */
  public JavaDoubleRDD subtract(JavaDoubleRDD other, Partitioner p) {
    return like(SetOperations.subtract(dataset(), other.dataset(), p));
  }

  @Override
  public Double first() {
    return super.first();
  }

  /** Returns the sum, which is 0 for no numbers. */
  public Double sum() {
    return Statistics.sum(dataset());
  }

  /** Returns the least number. There must be one. */
  public Double min() {
    return Folds.min(dataset(), null);
  }

  /** Returns the greatest number. There must be one. */
  public Double max() {
    return Folds.max(dataset(), null);
  }

  /** Returns the count, sum, mean, spread and range, from one job. */
  public StatCounter stats() {
    return Statistics.stats(dataset());
  }

  /** Returns the mean. */
  public Double mean() {
    return stats().mean();
  }

  /** The same as {@link #popVariance}. */
  public Double variance() {
    return popVariance();
  }

  /** The same as {@link #popStdev}. */
  public Double stdev() {
    return popStdev();
  }

  /** Returns the variance of the numbers as a whole population. */
  public Double popVariance() {
    return stats().popVariance();
  }

  /** Returns the standard deviation of the numbers as a whole population. */
  public Double popStdev() {
    return stats().popStdev();
  }

  /** Returns the variance of the numbers as a sample. */
  public Double sampleVariance() {
    return stats().sampleVariance();
  }

  /** Returns the standard deviation of the numbers as a sample. */
  public Double sampleStdev() {
    return stats().sampleStdev();
  }

  /** Estimates the mean within {@code timeout} milliseconds, at 95% confidence. */
  public PartialResult<BoundedDouble> meanApprox(long timeout) {
    return meanApprox(timeout, Approximations.USUAL_CONFIDENCE);
  }

  /** Estimates the mean from the partitions that finish within {@code timeout} milliseconds. */
  public PartialResult<BoundedDouble> meanApprox(long timeout, Double confidence) {
    return Approximations.mean(dataset(), timeout, confidence);
  }

  /** Estimates the sum within {@code timeout} milliseconds, at 95% confidence. */
  public PartialResult<BoundedDouble> sumApprox(long timeout) {
    return sumApprox(timeout, Approximations.USUAL_CONFIDENCE);
  }

  /** Estimates the sum from the partitions that finish within {@code timeout} milliseconds. */
  public PartialResult<BoundedDouble> sumApprox(long timeout, Double confidence) {
    return Approximations.sum(dataset(), timeout, confidence);
  }

  /**
   * Returns the bounds and counts of equally wide buckets from the least number to the greatest.
   */
  public Tuple2<double[], long[]> histogram(int bucketCount) {
    return Statistics.histogram(dataset(), bucketCount);
  }

  /**
   * Counts the numbers between rising bounds. A bucket includes its lower bound, and the last one
   * its upper bound too.
   */
  public long[] histogram(double[] buckets) {
    return Statistics.histogram(dataset(), buckets);
  }

  /** The same as {@link #histogram(double[])}, whether or not the buckets are even. */
  public long[] histogram(Double[] buckets, boolean evenBuckets) {
    return histogram(ArrayUtils.toPrimitive(buckets));
  }

  @SuppressWarnings("unchecked")
  private static <T> RDD<T> retyped(RDD<?> doubles) {
    return (RDD<T>) doubles;
  }
}
