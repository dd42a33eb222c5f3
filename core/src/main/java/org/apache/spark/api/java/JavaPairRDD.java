package org.apache.spark.api.java;

import dev.firesteel.core.plan.files.HadoopFormats;
import dev.firesteel.core.plan.files.HadoopFormats.Target;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.operations.Aggregations;
import dev.firesteel.core.plan.operations.Cogroups;
import dev.firesteel.core.plan.operations.DistinctCounts;
import dev.firesteel.core.plan.operations.ElementSteps;
import dev.firesteel.core.plan.operations.Joins;
import dev.firesteel.core.plan.operations.KeyedActions;
import dev.firesteel.core.plan.operations.Partitioning;
import dev.firesteel.core.plan.operations.Repartitioning;
import dev.firesteel.core.plan.operations.Sampling;
import dev.firesteel.core.plan.operations.SetOperations;
import dev.firesteel.core.plan.operations.Sorting;
import dev.firesteel.core.plan.operations.StratifiedSampling;
import dev.firesteel.core.plan.operations.Unions;
import dev.firesteel.core.plan.scalaapi.ClassTags;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputFormat;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.rdd.RDD;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple4;
import scala.reflect.ClassTag;

/**
 * Partitioned pairs of a key and a value, with the operations that work by key.
 *
 * <p>Keys match by {@code equals}, and may be null but not arrays. An operation that is given
 * neither a partitioner nor a number of partitions reuses an input's partitioner if it can. An
 * input that has the wanted partitioner already is not shuffled.
 */
public class JavaPairRDD<K, V> extends AbstractJavaRDDLike<Tuple2<K, V>, JavaPairRDD<K, V>> {
  private static final long serialVersionUID = 1L;

  private final RDD<Tuple2<K, V>> rdd;
  private final @Nullable ClassTag<K> kClassTag;
  private final @Nullable ClassTag<V> vClassTag;

  /** Wraps an RDD of pairs. */
  public JavaPairRDD(
      RDD<Tuple2<K, V>> rdd, @Nullable ClassTag<K> kClassTag, @Nullable ClassTag<V> vClassTag) {
    this.rdd = rdd;
    this.kClassTag = kClassTag;
    this.vClassTag = vClassTag;
  }

  /** Wraps an RDD of pairs. */
  public static <K, V> JavaPairRDD<K, V> fromRDD(
      RDD<Tuple2<K, V>> rdd, ClassTag<K> kClassTag, ClassTag<V> vClassTag) {
    return new JavaPairRDD<>(rdd, kClassTag, vClassTag);
  }

  /** Views an RDD of tuples as one of pairs. */
  public static <K, V> JavaPairRDD<K, V> fromJavaRDD(JavaRDD<Tuple2<K, V>> rdd) {
    return new JavaPairRDD<>(rdd.rdd(), null, null);
  }

  /** Unwraps an RDD. */
  public static <K, V> RDD<Tuple2<K, V>> toRDD(JavaPairRDD<K, V> rdd) {
    return rdd.rdd();
  }

  static <K, V> JavaPairRDD<K, V> of(SparkContext context, Dataset<Tuple2<K, V>> dataset) {
    return new JavaPairRDD<>(RDD.of(context, dataset, Tuple2.class), null, null);
  }

  @Override
  public RDD<Tuple2<K, V>> rdd() {
    return rdd;
  }

  @Override
  public ClassTag<Tuple2<K, V>> classTag() {
    return ClassTags.givenOr(null, Tuple2.class);
  }

  /** Returns Scala's tag for the keys' class. */
  public ClassTag<K> kClassTag() {
    return ClassTags.givenOr(kClassTag, Object.class);
  }

  /** Returns Scala's tag for the values' class. */
  public ClassTag<V> vClassTag() {
    return ClassTags.givenOr(vClassTag, Object.class);
  }

  @Override
  public JavaPairRDD<K, V> wrapRDD(RDD<Tuple2<K, V>> rdd) {
    return new JavaPairRDD<>(rdd, kClassTag, vClassTag);
  }

  /** Names this RDD, for its descriptions. */
  public JavaPairRDD<K, V> setName(String name) {
    rdd.setName(name);
    return this;
  }

  /** Keeps partitions in memory once they are computed. */
  public JavaPairRDD<K, V> cache() {
    return persist(StorageLevel.MEMORY_ONLY());
  }

  /** Keeps partitions once they are computed. To change the level, unpersist first. */
  public JavaPairRDD<K, V> persist(StorageLevel newLevel) {
    rdd.persist(newLevel);
    return this;
  }

  /** Stops keeping partitions, and drops those that are kept. */
  public JavaPairRDD<K, V> unpersist() {
    return unpersist(false);
  }

  /** Stops keeping partitions, and may wait until those that are kept are gone. */
  public JavaPairRDD<K, V> unpersist(boolean blocking) {
    rdd.unpersist(blocking);
    return this;
  }

  /** Keeps the records for which the function is true. */
  public JavaPairRDD<K, V> filter(Function<Tuple2<K, V>, Boolean> f) {
    return like(ElementSteps.filter(dataset(), f));
  }

  /** Keeps one of each set of equal records. */
  public JavaPairRDD<K, V> distinct() {
    return distinct(getNumPartitions());
  }

  /** Keeps one of each set of equal records, in that many partitions. */
  public JavaPairRDD<K, V> distinct(int numPartitions) {
    return like(SetOperations.distinct(dataset(), numPartitions));
  }

  /**
   * Joins neighbouring partitions into at most that many. Keeps the order, and needs no shuffle.
   */
  public JavaPairRDD<K, V> coalesce(int numPartitions) {
    return coalesce(numPartitions, false);
  }

  /** Like {@link #repartition} with a shuffle, and like {@link #coalesce(int)} without. */
  public JavaPairRDD<K, V> coalesce(int numPartitions, boolean shuffle) {
    return like(Repartitioning.coalesce(dataset(), numPartitions, shuffle));
  }

  /** Shuffles the records evenly into exactly that many partitions. */
  public JavaPairRDD<K, V> repartition(int numPartitions) {
    return coalesce(numPartitions, true);
  }

  /** Keeps each record, on average, {@code fraction} times. */
  public JavaPairRDD<K, V> sample(boolean withReplacement, double fraction) {
    return sample(withReplacement, fraction, Sampling.anySeed());
  }

  /** Samples the same records for the same seed. */
  public JavaPairRDD<K, V> sample(boolean withReplacement, double fraction, long seed) {
    return like(Sampling.sample(dataset(), withReplacement, fraction, seed));
  }

  /** Gives the records of both RDDs, with any duplicates. */
  public JavaPairRDD<K, V> union(JavaPairRDD<K, V> other) {
    return like(Unions.union(context().lineage(), List.of(dataset(), other.dataset())));
  }

  /** Gives, once each, the records that are in both RDDs. */
  public JavaPairRDD<K, V> intersection(JavaPairRDD<K, V> other) {
    return like(SetOperations.intersection(dataset(), other.dataset()));
  }

  /** Keeps the records that are not in the other RDD, with any duplicates. */
  public JavaPairRDD<K, V> subtract(JavaPairRDD<K, V> other) {
    return like(SetOperations.subtract(dataset(), other.dataset()));
  }

  /** Subtracts, into that many partitions. */
  public JavaPairRDD<K, V> subtract(JavaPairRDD<K, V> other, int numPartitions) {
    return subtract(other, new HashPartitioner(numPartitions));
  }

  /** Subtracts, into the partitioner's partitions. */
  public JavaPairRDD<K, V> subtract(JavaPairRDD<K, V> other, Partitioner p) {
    return like(SetOperations.subtract(dataset(), other.dataset(), p));
  }

  /** Gives each pair's key. */
  public JavaRDD<K> keys() {
    return JavaRDD.of(context(), ElementSteps.keys(dataset()));
  }

  /** Gives each pair's value. */
  public JavaRDD<V> values() {
    return JavaRDD.of(context(), ElementSteps.values(dataset()));
  }

  /** Replaces each value with the function's result. Keeps the partitioner. */
  public <U> JavaPairRDD<K, U> mapValues(Function<V, U> f) {
    return pairs(ElementSteps.mapValues(dataset(), f));
  }

  /** Replaces each value with any number of values under the same key. Keeps the partitioner. */
  public <U> JavaPairRDD<K, U> flatMapValues(FlatMapFunction<V, U> f) {
    return pairs(ElementSteps.flatMapValues(dataset(), f));
  }

  /** Moves each pair to the partition that the partitioner gives its key. */
  public JavaPairRDD<K, V> partitionBy(Partitioner partitioner) {
    return like(Partitioning.partitionBy(dataset(), partitioner));
  }

  /** Keeps each pair, on average, as many times as its key's fraction says. Every key needs one. */
  public JavaPairRDD<K, V> sampleByKey(boolean withReplacement, Map<K, Double> fractions) {
    return sampleByKey(withReplacement, fractions, Sampling.anySeed());
  }

  /** Samples by key, and picks the same pairs for the same seed. */
  public JavaPairRDD<K, V> sampleByKey(
      boolean withReplacement, Map<K, Double> fractions, long seed) {
    return like(StratifiedSampling.sampleByKey(dataset(), withReplacement, fractions, seed));
  }

  /**
   * Keeps exactly its fraction, rounded up, of each key's pairs. Brings each key's pairs together.
   */
  public JavaPairRDD<K, V> sampleByKeyExact(boolean withReplacement, Map<K, Double> fractions) {
    return sampleByKeyExact(withReplacement, fractions, Sampling.anySeed());
  }

  /** Samples exactly by key, and picks the same pairs for the same seed. */
  public JavaPairRDD<K, V> sampleByKeyExact(
      boolean withReplacement, Map<K, Double> fractions, long seed) {
    return like(StratifiedSampling.sampleByKeyExact(dataset(), withReplacement, fractions, seed));
  }

  /** Merges each key's values with an associative and commutative function. */
  public JavaPairRDD<K, V> reduceByKey(Function2<V, V, V> func) {
    return reduceByKey(Partitioning.defaultFor(dataset()), func);
  }

  /** Reduces by key, into that many partitions. */
  public JavaPairRDD<K, V> reduceByKey(Function2<V, V, V> func, int numPartitions) {
    return reduceByKey(new HashPartitioner(numPartitions), func);
  }

  /** Reduces by key, into the partitioner's partitions. */
  public JavaPairRDD<K, V> reduceByKey(Partitioner partitioner, Function2<V, V, V> func) {
    return like(Aggregations.reduceByKey(dataset(), func, partitioner));
  }

  /** Reduces by key from a zero value, which must be neutral: a key may use it many times. */
  public JavaPairRDD<K, V> foldByKey(V zeroValue, Function2<V, V, V> func) {
    return aggregateByKey(zeroValue, func, func);
  }

  /** Folds by key, into that many partitions. */
  public JavaPairRDD<K, V> foldByKey(V zeroValue, int numPartitions, Function2<V, V, V> func) {
    return aggregateByKey(zeroValue, numPartitions, func, func);
  }

  /** Folds by key, into the partitioner's partitions. */
  public JavaPairRDD<K, V> foldByKey(
      V zeroValue, Partitioner partitioner, Function2<V, V, V> func) {
    return aggregateByKey(zeroValue, partitioner, func, func);
  }

  /**
   * Adds each key's values to copies of a neutral zero value with {@code seqFunc}, and merges those
   * with {@code combFunc}. Both may change their first argument.
   */
  public <U> JavaPairRDD<K, U> aggregateByKey(
      U zeroValue, Function2<U, V, U> seqFunc, Function2<U, U, U> combFunc) {
    return aggregateByKey(zeroValue, Partitioning.defaultFor(dataset()), seqFunc, combFunc);
  }

  /** Aggregates by key, into that many partitions. */
  public <U> JavaPairRDD<K, U> aggregateByKey(
      U zeroValue, int numPartitions, Function2<U, V, U> seqFunc, Function2<U, U, U> combFunc) {
    return aggregateByKey(zeroValue, new HashPartitioner(numPartitions), seqFunc, combFunc);
  }

  /** Aggregates by key, into the partitioner's partitions. */
  public <U> JavaPairRDD<K, U> aggregateByKey(
      U zeroValue,
      Partitioner partitioner,
      Function2<U, V, U> seqFunc,
      Function2<U, U, U> combFunc) {
    return pairs(Aggregations.aggregateByKey(dataset(), zeroValue, seqFunc, combFunc, partitioner));
  }

  /**
   * Makes one combiner of each key's values: starts one from a value, adds values to it, and merges
   * those that were started apart.
   */
  public <C> JavaPairRDD<K, C> combineByKey(
      Function<V, C> createCombiner,
      Function2<C, V, C> mergeValue,
      Function2<C, C, C> mergeCombiners) {
    return combineByKey(
        createCombiner, mergeValue, mergeCombiners, Partitioning.defaultFor(dataset()));
  }

  /** Combines by key, into that many partitions. */
  public <C> JavaPairRDD<K, C> combineByKey(
      Function<V, C> createCombiner,
      Function2<C, V, C> mergeValue,
      Function2<C, C, C> mergeCombiners,
      int numPartitions) {
    return combineByKey(
        createCombiner, mergeValue, mergeCombiners, new HashPartitioner(numPartitions));
  }

  /** Combines by key, into the partitioner's partitions. */
  public <C> JavaPairRDD<K, C> combineByKey(
      Function<V, C> createCombiner,
      Function2<C, V, C> mergeValue,
      Function2<C, C, C> mergeCombiners,
      Partitioner partitioner) {
    return combineByKey(createCombiner, mergeValue, mergeCombiners, partitioner, true, null);
  }

  /**
   * Combines by key, and before the shuffle only if {@code mapSideCombine}. The serializer is not
   * used: every shuffle follows {@code spark.serializer}.
   */
  public <C> JavaPairRDD<K, C> combineByKey(
      Function<V, C> createCombiner,
      Function2<C, V, C> mergeValue,
      Function2<C, C, C> mergeCombiners,
      Partitioner partitioner,
      boolean mapSideCombine,
      @Nullable Serializer serializer) {
    return pairs(
        Aggregations.combineByKey(
            dataset(), createCombiner, mergeValue, mergeCombiners, partitioner, mapSideCombine));
  }

  /** Gathers each key's values. A group may exceed memory, and can be read more than once. */
  public JavaPairRDD<K, Iterable<V>> groupByKey() {
    return groupByKey(Partitioning.defaultFor(dataset()));
  }

  /** Groups by key, into that many partitions. */
  public JavaPairRDD<K, Iterable<V>> groupByKey(int numPartitions) {
    return groupByKey(new HashPartitioner(numPartitions));
  }

  /** Groups by key, into the partitioner's partitions. */
  public JavaPairRDD<K, Iterable<V>> groupByKey(Partitioner partitioner) {
    return pairs(Aggregations.groupByKey(dataset(), partitioner));
  }

  /** Estimates each key's number of different values, as {@link #countApproxDistinct} does. */
  public JavaPairRDD<K, Long> countApproxDistinctByKey(double relativeSD) {
    return countApproxDistinctByKey(relativeSD, Partitioning.defaultFor(dataset()));
  }

  /** Estimates each key's number of different values, into that many partitions. */
  public JavaPairRDD<K, Long> countApproxDistinctByKey(double relativeSD, int numPartitions) {
    return countApproxDistinctByKey(relativeSD, new HashPartitioner(numPartitions));
  }

  /** Estimates each key's number of different values, into the partitioner's partitions. */
  public JavaPairRDD<K, Long> countApproxDistinctByKey(double relativeSD, Partitioner partitioner) {
    return pairs(DistinctCounts.countByKey(dataset(), relativeSD, partitioner));
  }

  /** Keeps the pairs whose key is not in the other RDD. */
  public <W> JavaPairRDD<K, V> subtractByKey(JavaPairRDD<K, W> other) {
    return like(SetOperations.subtractByKey(dataset(), other.dataset()));
  }

  /** Subtracts by key, into that many partitions. */
  public <W> JavaPairRDD<K, V> subtractByKey(JavaPairRDD<K, W> other, int numPartitions) {
    return subtractByKey(other, new HashPartitioner(numPartitions));
  }

  /** Subtracts by key, into the partitioner's partitions. */
  public <W> JavaPairRDD<K, V> subtractByKey(JavaPairRDD<K, W> other, Partitioner p) {
    return like(SetOperations.subtractByKey(dataset(), other.dataset(), p));
  }

  /** Pairs each value with each of the other RDD's values of the same key. */
  public <W> JavaPairRDD<K, Tuple2<V, W>> join(JavaPairRDD<K, W> other) {
    return join(other, Partitioning.defaultFor(dataset(), other.dataset()));
  }

  /** An inner join, into that many partitions. */
  public <W> JavaPairRDD<K, Tuple2<V, W>> join(JavaPairRDD<K, W> other, int numPartitions) {
    return join(other, new HashPartitioner(numPartitions));
  }

  /** An inner join, into the partitioner's partitions. */
  public <W> JavaPairRDD<K, Tuple2<V, W>> join(JavaPairRDD<K, W> other, Partitioner partitioner) {
    return pairs(Joins.inner(dataset(), other.dataset(), partitioner));
  }

  /** Joins, and keeps this RDD's pairs that have no match. A null match counts as missing. */
  public <W> JavaPairRDD<K, Tuple2<V, Optional<W>>> leftOuterJoin(JavaPairRDD<K, W> other) {
    return leftOuterJoin(other, Partitioning.defaultFor(dataset(), other.dataset()));
  }

  /** A left outer join, into that many partitions. */
  public <W> JavaPairRDD<K, Tuple2<V, Optional<W>>> leftOuterJoin(
      JavaPairRDD<K, W> other, int numPartitions) {
    return leftOuterJoin(other, new HashPartitioner(numPartitions));
  }

  /** A left outer join, into the partitioner's partitions. */
  public <W> JavaPairRDD<K, Tuple2<V, Optional<W>>> leftOuterJoin(
      JavaPairRDD<K, W> other, Partitioner partitioner) {
    return pairs(
        Joins.leftOuter(dataset(), other.dataset(), partitioner, new Joins.JavaOptional<W>()));
  }

  /** Joins, and keeps the other RDD's pairs that have no match. A null match counts as missing. */
  public <W> JavaPairRDD<K, Tuple2<Optional<V>, W>> rightOuterJoin(JavaPairRDD<K, W> other) {
    return rightOuterJoin(other, Partitioning.defaultFor(dataset(), other.dataset()));
  }

  /** A right outer join, into that many partitions. */
  public <W> JavaPairRDD<K, Tuple2<Optional<V>, W>> rightOuterJoin(
      JavaPairRDD<K, W> other, int numPartitions) {
    return rightOuterJoin(other, new HashPartitioner(numPartitions));
  }

  /** A right outer join, into the partitioner's partitions. */
  public <W> JavaPairRDD<K, Tuple2<Optional<V>, W>> rightOuterJoin(
      JavaPairRDD<K, W> other, Partitioner partitioner) {
    return pairs(
        Joins.rightOuter(dataset(), other.dataset(), partitioner, new Joins.JavaOptional<V>()));
  }

  /** Joins, and keeps both RDDs' pairs that have no match. A null value counts as missing. */
  public <W> JavaPairRDD<K, Tuple2<Optional<V>, Optional<W>>> fullOuterJoin(
      JavaPairRDD<K, W> other) {
    return fullOuterJoin(other, Partitioning.defaultFor(dataset(), other.dataset()));
  }

  /** A full outer join, into that many partitions. */
  public <W> JavaPairRDD<K, Tuple2<Optional<V>, Optional<W>>> fullOuterJoin(
      JavaPairRDD<K, W> other, int numPartitions) {
    return fullOuterJoin(other, new HashPartitioner(numPartitions));
  }

  /** A full outer join, into the partitioner's partitions. */
  public <W> JavaPairRDD<K, Tuple2<Optional<V>, Optional<W>>> fullOuterJoin(
      JavaPairRDD<K, W> other, Partitioner partitioner) {
    return pairs(
        Joins.fullOuter(
            dataset(),
            other.dataset(),
            partitioner,
            new Joins.JavaOptional<V>(),
            new Joins.JavaOptional<W>()));
  }

  /** Gives each key of two RDDs once, with its values in each. */
  public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(JavaPairRDD<K, W> other) {
    return cogroup(other, Partitioning.defaultFor(dataset(), other.dataset()));
  }

  /** Cogroups two RDDs, into that many partitions. */
  public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(
      JavaPairRDD<K, W> other, int numPartitions) {
    return cogroup(other, new HashPartitioner(numPartitions));
  }

  /** Cogroups two RDDs, into the partitioner's partitions. */
  public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(
      JavaPairRDD<K, W> other, Partitioner partitioner) {
    return pairs(Cogroups.cogroup(dataset(), other.dataset(), partitioner));
  }

  /** The same as {@code cogroup}. */
  public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> groupWith(JavaPairRDD<K, W> other) {
    return cogroup(other);
  }

  /** Gives each key of three RDDs once, with its values in each. */
  public <W1, W2> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
      JavaPairRDD<K, W1> other1, JavaPairRDD<K, W2> other2) {
    return cogroup(
        other1, other2, Partitioning.defaultFor(dataset(), other1.dataset(), other2.dataset()));
  }

  /** Cogroups three RDDs, into that many partitions. */
  public <W1, W2> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
      JavaPairRDD<K, W1> other1, JavaPairRDD<K, W2> other2, int numPartitions) {
    return cogroup(other1, other2, new HashPartitioner(numPartitions));
  }

  /** Cogroups three RDDs, into the partitioner's partitions. */
  public <W1, W2> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
      JavaPairRDD<K, W1> other1, JavaPairRDD<K, W2> other2, Partitioner partitioner) {
    return pairs(Cogroups.cogroup(dataset(), other1.dataset(), other2.dataset(), partitioner));
  }

  /** The same as {@code cogroup}. */
  public <W1, W2> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>> groupWith(
      JavaPairRDD<K, W1> other1, JavaPairRDD<K, W2> other2) {
    return cogroup(other1, other2);
  }

  /** Gives each key of four RDDs once, with its values in each. */
  public <W1, W2, W3>
      JavaPairRDD<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
          JavaPairRDD<K, W1> other1, JavaPairRDD<K, W2> other2, JavaPairRDD<K, W3> other3) {
    return cogroup(
        other1,
        other2,
        other3,
        Partitioning.defaultFor(dataset(), other1.dataset(), other2.dataset(), other3.dataset()));
  }

  /** Cogroups four RDDs, into that many partitions. */
  public <W1, W2, W3>
      JavaPairRDD<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
          JavaPairRDD<K, W1> other1,
          JavaPairRDD<K, W2> other2,
          JavaPairRDD<K, W3> other3,
          int numPartitions) {
    return cogroup(other1, other2, other3, new HashPartitioner(numPartitions));
  }

  /** Cogroups four RDDs, into the partitioner's partitions. */
  public <W1, W2, W3>
      JavaPairRDD<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
          JavaPairRDD<K, W1> other1,
          JavaPairRDD<K, W2> other2,
          JavaPairRDD<K, W3> other3,
          Partitioner partitioner) {
    return pairs(
        Cogroups.cogroup(
            dataset(), other1.dataset(), other2.dataset(), other3.dataset(), partitioner));
  }

  /** The same as {@code cogroup}. */
  public <W1, W2, W3>
      JavaPairRDD<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> groupWith(
          JavaPairRDD<K, W1> other1, JavaPairRDD<K, W2> other2, JavaPairRDD<K, W3> other3) {
    return cogroup(other1, other2, other3);
  }

  /**
   * Sorts by the keys' natural order, across partitions. Pairs with equal keys keep their order.
   * Runs a job at once to sample the keys.
   */
  public JavaPairRDD<K, V> sortByKey() {
    return sortByKey(true);
  }

  /** Sorts by the keys' natural order, or its reverse. */
  public JavaPairRDD<K, V> sortByKey(boolean ascending) {
    return sortByKey(ascending, getNumPartitions());
  }

  /** Sorts by the keys' natural order, or its reverse, into at most that many partitions. */
  public JavaPairRDD<K, V> sortByKey(boolean ascending, int numPartitions) {
    return like(Sorting.sortByKey(dataset(), null, ascending, numPartitions));
  }

  /** Sorts by key, in the comparator's order. */
  public JavaPairRDD<K, V> sortByKey(Comparator<K> comp) {
    return sortByKey(comp, true);
  }

  /** Sorts by key, in the comparator's order or its reverse. */
  public JavaPairRDD<K, V> sortByKey(Comparator<K> comp, boolean ascending) {
    return sortByKey(comp, ascending, getNumPartitions());
  }

  /** Sorts by key, in the comparator's order or its reverse, into at most that many partitions. */
  public JavaPairRDD<K, V> sortByKey(Comparator<K> comp, boolean ascending, int numPartitions) {
    return like(Sorting.sortByKey(dataset(), comp, ascending, numPartitions));
  }

  /** Partitions by the partitioner, and sorts each partition by the keys' natural order. */
  public JavaPairRDD<K, V> repartitionAndSortWithinPartitions(Partitioner partitioner) {
    return like(Sorting.sortWithinPartitions(dataset(), partitioner, null));
  }

  /** Partitions by the partitioner, and sorts each partition in the comparator's order. */
  public JavaPairRDD<K, V> repartitionAndSortWithinPartitions(
      Partitioner partitioner, Comparator<K> comp) {
    return like(Sorting.sortWithinPartitions(dataset(), partitioner, comp));
  }

  /**
   * Keeps the keys from {@code lower} to {@code upper}, both included. Of a sorted RDD, reads only
   * the partitions that can hold them.
   */
  public JavaPairRDD<K, V> filterByRange(K lower, K upper) {
    return like(Sorting.filterByRange(dataset(), null, lower, upper));
  }

  /**
   * Keeps the keys from {@code lower} to {@code upper}, both included, in the comparator's order.
   */
  public JavaPairRDD<K, V> filterByRange(Comparator<K> comp, K lower, K upper) {
    return like(Sorting.filterByRange(dataset(), comp, lower, upper));
  }

  @Override
  public Tuple2<K, V> first() {
    return super.first();
  }

  /** Returns the key's values. With a partitioner, computes only the key's partition. */
  public List<V> lookup(K key) {
    return KeyedActions.lookup(dataset(), key);
  }

  /** Brings all pairs to the driver as a map. Of a key's values, the last is kept. */
  public Map<K, V> collectAsMap() {
    return KeyedActions.collectAsMap(dataset());
  }

  /** Reduces by key with no shuffle, and brings the results to the driver. */
  public Map<K, V> reduceByKeyLocally(Function2<V, V, V> func) {
    return KeyedActions.reduceByKeyLocally(dataset(), func);
  }

  /** Counts each key's pairs. The keys must fit on the driver. */
  public Map<K, Long> countByKey() {
    return KeyedActions.countByKey(dataset());
  }

  /** Estimates {@link #countByKey} within {@code timeout} milliseconds, at 95% confidence. */
  public PartialResult<Map<K, BoundedDouble>> countByKeyApprox(long timeout) {
    return keys().countByValueApprox(timeout);
  }

  /** Estimates {@link #countByKey} within {@code timeout} milliseconds. */
  public PartialResult<Map<K, BoundedDouble>> countByKeyApprox(long timeout, double confidence) {
    return keys().countByValueApprox(timeout, confidence);
  }

  /** Writes a new folder with an OutputFormat of Hadoop's {@code mapred} package. */
  public <F extends OutputFormat<?, ?>> void saveAsHadoopFile(
      String path, Class<?> keyClass, Class<?> valueClass, Class<F> outputFormatClass) {
    hadoop()
        .saveOld(dataset(), null, new Target(path, keyClass, valueClass, outputFormatClass), null);
  }

  /** Writes a new folder with a {@code mapred} OutputFormat, compressed by the codec. */
  public <F extends OutputFormat<?, ?>> void saveAsHadoopFile(
      String path,
      Class<?> keyClass,
      Class<?> valueClass,
      Class<F> outputFormatClass,
      Class<? extends CompressionCodec> codec) {
    hadoop()
        .saveOld(dataset(), null, new Target(path, keyClass, valueClass, outputFormatClass), codec);
  }

  /** Writes a new folder with a {@code mapred} OutputFormat and a configuration of its own. */
  public <F extends OutputFormat<?, ?>> void saveAsHadoopFile(
      String path,
      Class<?> keyClass,
      Class<?> valueClass,
      Class<F> outputFormatClass,
      JobConf conf) {
    hadoop()
        .saveOld(dataset(), conf, new Target(path, keyClass, valueClass, outputFormatClass), null);
  }

  /** Writes with the {@code mapred} OutputFormat that the configuration names. */
  public void saveAsHadoopDataset(JobConf conf) {
    hadoop().saveOld(dataset(), conf, null, null);
  }

  /** Writes a new folder with an OutputFormat of Hadoop's {@code mapreduce} package. */
  public <F extends org.apache.hadoop.mapreduce.OutputFormat<?, ?>> void saveAsNewAPIHadoopFile(
      String path, Class<?> keyClass, Class<?> valueClass, Class<F> outputFormatClass) {
    hadoop().saveNew(dataset(), null, new Target(path, keyClass, valueClass, outputFormatClass));
  }

  /** Writes a new folder with a {@code mapreduce} OutputFormat and a configuration of its own. */
  public <F extends org.apache.hadoop.mapreduce.OutputFormat<?, ?>> void saveAsNewAPIHadoopFile(
      String path,
      Class<?> keyClass,
      Class<?> valueClass,
      Class<F> outputFormatClass,
      Configuration conf) {
    hadoop().saveNew(dataset(), conf, new Target(path, keyClass, valueClass, outputFormatClass));
  }

  /** Writes with the {@code mapreduce} OutputFormat that the configuration names. */
  public void saveAsNewAPIHadoopDataset(Configuration conf) {
    hadoop().saveNew(dataset(), conf, null);
  }

  private HadoopFormats hadoop() {
    return HadoopFormats.of(dataset().lineage());
  }

  private <U> JavaPairRDD<K, U> pairs(Dataset<Tuple2<K, U>> dataset) {
    return of(context(), dataset);
  }
}
