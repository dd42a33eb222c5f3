package org.apache.spark.api.java;

import dev.firesteel.core.plan.files.FileOutputs;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.operations.Aggregations;
import dev.firesteel.core.plan.operations.Approximations;
import dev.firesteel.core.plan.operations.AsyncActions;
import dev.firesteel.core.plan.operations.Collecting;
import dev.firesteel.core.plan.operations.DistinctCounts;
import dev.firesteel.core.plan.operations.Effects;
import dev.firesteel.core.plan.operations.ElementSteps;
import dev.firesteel.core.plan.operations.Folds;
import dev.firesteel.core.plan.operations.KeyedActions;
import dev.firesteel.core.plan.operations.PartitionSteps;
import dev.firesteel.core.plan.operations.Pipe;
import dev.firesteel.core.plan.operations.Sampling;
import dev.firesteel.core.plan.operations.TopRecords;
import dev.firesteel.core.plan.operations.TreeFolds;
import dev.firesteel.core.plan.operations.Unions;
import dev.firesteel.core.plan.operations.Zips;
import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import java.io.Serializable;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.DoubleFlatMapFunction;
import org.apache.spark.api.java.function.DoubleFunction;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.FlatMapFunction2;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.PairFlatMapFunction;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.api.java.function.VoidFunction;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.reflect.ClassTag;

/**
 * What all kinds of RDD can do.
 *
 * <p>A transformation returns a new RDD and computes nothing yet. An action runs a job and returns
 * its result; if the job fails, it throws a {@code SparkException}. Functions and comparators run
 * on executors, so they and all that they capture must be serializable.
 *
 * @param <T> the type of records
 * @param <This> the kind of RDD
 */
public interface JavaRDDLike<T, This extends JavaRDDLike<T, This>> extends Serializable {
  /** Returns the RDD that this object wraps. */
  RDD<T> rdd();

  /** Wraps another RDD in the same kind of object. */
  This wrapRDD(RDD<T> rdd);

  /** Returns Scala's tag for the records' class. */
  ClassTag<T> classTag();

  /** Returns the context that made this RDD. */
  default SparkContext context() {
    return rdd().context();
  }

  /** Returns a number that no other RDD of the context has. */
  default int id() {
    return rdd().id();
  }

  /** Returns the name, or null if there is none. */
  default @Nullable String name() {
    return rdd().name();
  }

  /** Returns the partitions, in order. */
  default List<Partition> partitions() {
    return List.of(rdd().partitions());
  }

  /** Returns the number of partitions. The first call may list input files. */
  default int getNumPartitions() {
    return rdd().getNumPartitions();
  }

  /** Returns the partitioner that the records' keys are known to follow, if any. */
  default Optional<Partitioner> partitioner() {
    return Optional.ofNullable(dataset().partitioner());
  }

  /** Returns how computed partitions are kept, which is {@code NONE} unless persisted. */
  default StorageLevel getStorageLevel() {
    return rdd().getStorageLevel();
  }

  /** Describes this RDD and those that it is computed from. */
  default String toDebugString() {
    return rdd().toDebugString();
  }

  /** For the {@code compute} of a subclass of {@link RDD}: gives a partition's records. */
  default Iterator<T> iterator(Partition split, TaskContext context) {
    return ScalaCollections.toJava(rdd().iterator(split, context));
  }

  /** Replaces each record with the function's result. */
  default <R> JavaRDD<R> map(Function<T, R> f) {
    return plain(ElementSteps.map(dataset(), f));
  }

  /** Replaces each record with a number. */
  default <R> JavaDoubleRDD mapToDouble(DoubleFunction<T> f) {
    return doubles(ElementSteps.mapToDouble(dataset(), f));
  }

  /** Replaces each record with a key and a value. */
  default <K2, V2> JavaPairRDD<K2, V2> mapToPair(PairFunction<T, K2, V2> f) {
    return pairs(ElementSteps.mapToPair(dataset(), f));
  }

  /** Replaces each record with any number of records. */
  default <U> JavaRDD<U> flatMap(FlatMapFunction<T, U> f) {
    return plain(ElementSteps.flatMap(dataset(), f));
  }

  /** Replaces each record with any number of numbers. */
  default JavaDoubleRDD flatMapToDouble(DoubleFlatMapFunction<T> f) {
    return doubles(ElementSteps.flatMap(dataset(), ElementSteps.ofDoubles(f)));
  }

  /** Replaces each record with any number of pairs. */
  default <K2, V2> JavaPairRDD<K2, V2> flatMapToPair(PairFlatMapFunction<T, K2, V2> f) {
    return pairs(ElementSteps.flatMap(dataset(), ElementSteps.ofPairs(f)));
  }

  /** Pairs each record, as the value, with the key that the function gives it. */
  default <U> JavaPairRDD<U, T> keyBy(Function<T, U> f) {
    return pairs(ElementSteps.keyBy(dataset(), f));
  }

  /** Replaces each partition's records, even if there are none, with the function's. */
  default <U> JavaRDD<U> mapPartitions(FlatMapFunction<Iterator<T>, U> f) {
    return mapPartitions(f, false);
  }

  /** Maps partitions. Preserve the partitioning only if the function leaves keys as they are. */
  default <U> JavaRDD<U> mapPartitions(
      FlatMapFunction<Iterator<T>, U> f, boolean preservesPartitioning) {
    return plain(PartitionSteps.mapPartitions(dataset(), f, preservesPartitioning));
  }

  /** Maps partitions with a function that is also given the partition's index. */
  default <R> JavaRDD<R> mapPartitionsWithIndex(
      Function2<Integer, Iterator<T>, Iterator<R>> f, boolean preservesPartitioning) {
    return plain(PartitionSteps.mapPartitionsWithIndex(dataset(), f, preservesPartitioning));
  }

  /** Replaces each partition's records with numbers. */
  default JavaDoubleRDD mapPartitionsToDouble(DoubleFlatMapFunction<Iterator<T>> f) {
    return mapPartitionsToDouble(f, false);
  }

  /** Replaces each partition's records with numbers, and may keep the partitioner. */
  default JavaDoubleRDD mapPartitionsToDouble(
      DoubleFlatMapFunction<Iterator<T>> f, boolean preservesPartitioning) {
    return doubles(
        PartitionSteps.mapPartitions(dataset(), ElementSteps.ofDoubles(f), preservesPartitioning));
  }

  /** Replaces each partition's records with pairs. */
  default <K2, V2> JavaPairRDD<K2, V2> mapPartitionsToPair(
      PairFlatMapFunction<Iterator<T>, K2, V2> f) {
    return mapPartitionsToPair(f, false);
  }

  /** Maps partitions to pairs. Preserve the partitioning only if keys stay as they are. */
  default <K2, V2> JavaPairRDD<K2, V2> mapPartitionsToPair(
      PairFlatMapFunction<Iterator<T>, K2, V2> f, boolean preservesPartitioning) {
    return pairs(
        PartitionSteps.mapPartitions(dataset(), ElementSteps.ofPairs(f), preservesPartitioning));
  }

  /** Turns each partition into one list. */
  default JavaRDD<List<T>> glom() {
    return plain(PartitionSteps.glom(dataset()));
  }

  /** Pairs every record with every record of the other RDD. */
  default <U> JavaPairRDD<T, U> cartesian(JavaRDDLike<U, ?> other) {
    return pairs(Unions.cartesian(dataset(), other.rdd().dataset()));
  }

  /** Groups the records by the key that the function gives them. */
  default <U> JavaPairRDD<U, Iterable<T>> groupBy(Function<T, U> f) {
    return pairs(Aggregations.groupBy(dataset(), f));
  }

  /** Groups the records by the function's key, into that many partitions. */
  default <U> JavaPairRDD<U, Iterable<T>> groupBy(Function<T, U> f, int numPartitions) {
    return pairs(Aggregations.groupBy(dataset(), f, numPartitions));
  }

  /**
   * Pipes through a command that is split at white space. No shell reads it, so quotes mean
   * nothing.
   */
  default JavaRDD<String> pipe(String command) {
    return pipe(Pipe.words(command));
  }

  /**
   * Runs the command once for each partition, with a line of input for each record, and gives the
   * lines of its output. The task fails unless it exits with 0.
   */
  default JavaRDD<String> pipe(List<String> command) {
    return pipe(command, Map.of());
  }

  /** Pipes through a command, with more variables in its environment. */
  default JavaRDD<String> pipe(List<String> command, Map<String, String> env) {
    return pipe(command, env, false, Pipe.DEFAULT_BUFFER_SIZE);
  }

  /**
   * Pipes through a command, which may run in a folder of its own with links to the executor's
   * files.
   */
  default JavaRDD<String> pipe(
      List<String> command, Map<String, String> env, boolean separateWorkingDir, int bufferSize) {
    return pipe(command, env, separateWorkingDir, bufferSize, Pipe.DEFAULT_ENCODING);
  }

  /** Pipes through a command that reads and writes text in the given charset, not UTF-8. */
  default JavaRDD<String> pipe(
      List<String> command,
      Map<String, String> env,
      boolean separateWorkingDir,
      int bufferSize,
      String encoding) {
    return plain(
        new Pipe(command, env, separateWorkingDir, bufferSize, encoding).applyTo(dataset()));
  }

  /** Pairs records by position. Both RDDs need as many partitions, and as many records in each. */
  default <U> JavaPairRDD<T, U> zip(JavaRDDLike<U, ?> other) {
    return pairs(Zips.zip(dataset(), other.rdd().dataset()));
  }

  /** Maps each partition together with the other RDD's partition of the same index. */
  default <U, V> JavaRDD<V> zipPartitions(
      JavaRDDLike<U, ?> other, FlatMapFunction2<Iterator<T>, Iterator<U>, V> f) {
    return plain(Zips.zipPartitions(dataset(), other.rdd().dataset(), f));
  }

  /** Gives record k of partition p, among n partitions, the id k * n + p. Runs no job. */
  default JavaPairRDD<T, Long> zipWithUniqueId() {
    return pairs(Zips.zipWithUniqueId(dataset()));
  }

  /** Numbers the records from 0, in order. Runs a job at once to count the partitions' records. */
  default JavaPairRDD<T, Long> zipWithIndex() {
    return pairs(Zips.zipWithIndex(dataset()));
  }

  /** Calls the function for each record, on the executors. */
  default void foreach(VoidFunction<T> f) {
    Effects.foreach(dataset(), f);
  }

  /** Calls the function for each partition, on the executors. */
  default void foreachPartition(VoidFunction<Iterator<T>> f) {
    Effects.foreachPartition(dataset(), f);
  }

  /** Brings all records to the driver, in order, in a list of fixed size. */
  default List<T> collect() {
    return Collecting.collect(dataset());
  }

  /** Brings the records of some partitions to the driver, with a list for each. */
  @SuppressWarnings("unchecked")
  default List<T>[] collectPartitions(int[] partitionIds) {
    return (List<T>[])
        Collecting.collectPartitions(dataset(), partitionIds).toArray(new List<?>[0]);
  }

  /** Brings the records to the driver one partition at a time, with a job for each. */
  default Iterator<T> toLocalIterator() {
    return Collecting.toLocalIterator(dataset());
  }

  /** Returns the first records, and computes few partitions beyond those that hold them. */
  default List<T> take(int num) {
    return Collecting.take(dataset(), num);
  }

  /** Returns the first record. Throws {@code UnsupportedOperationException} if there is none. */
  default T first() {
    return Collecting.first(dataset());
  }

  /** Tells whether there are no records. */
  default boolean isEmpty() {
    return take(1).isEmpty();
  }

  /** Returns that many random records, in random order. */
  default List<T> takeSample(boolean withReplacement, int num) {
    return takeSample(withReplacement, num, Sampling.anySeed());
  }

  /** Returns that many random records, and the same ones for the same seed. */
  default List<T> takeSample(boolean withReplacement, int num, long seed) {
    return Sampling.takeSample(dataset(), withReplacement, num, seed);
  }

  /** Returns the greatest records in their natural order, greatest first. */
  default List<T> top(int num) {
    return TopRecords.greatest(dataset(), num, null);
  }

  /** Returns the greatest records, greatest first. */
  default List<T> top(int num, Comparator<T> comp) {
    return TopRecords.greatest(dataset(), num, comp);
  }

  /** Returns the least records in their natural order, least first. */
  default List<T> takeOrdered(int num) {
    return TopRecords.least(dataset(), num, null);
  }

  /** Returns the least records, least first. */
  default List<T> takeOrdered(int num, Comparator<T> comp) {
    return TopRecords.least(dataset(), num, comp);
  }

  /** Returns the greatest record. There must be one. */
  default T max(Comparator<T> comp) {
    return Folds.max(dataset(), comp);
  }

  /** Returns the least record. There must be one. */
  default T min(Comparator<T> comp) {
    return Folds.min(dataset(), comp);
  }

  /**
   * Merges the records, in order, with an associative function. Throws {@code
   * UnsupportedOperationException} if there are none.
   */
  default T reduce(Function2<T, T, T> f) {
    return Folds.reduce(dataset(), f);
  }

  /** Reduces in a tree of two levels. */
  default T treeReduce(Function2<T, T, T> f) {
    return treeReduce(f, 2);
  }

  /** Reduces in a tree of about that depth, so that executors do most of the merging. */
  default T treeReduce(Function2<T, T, T> f, int depth) {
    return TreeFolds.reduce(dataset(), f, depth);
  }

  /** Reduces from a zero value, which is used once for each partition and once more. */
  default T fold(T zeroValue, Function2<T, T, T> f) {
    return aggregate(zeroValue, f, f);
  }

  /**
   * Adds each partition's records to a copy of the zero value with {@code seqOp}, and merges the
   * results into one more copy with {@code combOp}. Both may change their first argument.
   */
  default <U> U aggregate(U zeroValue, Function2<U, T, U> seqOp, Function2<U, U, U> combOp) {
    return Folds.aggregate(dataset(), zeroValue, seqOp, combOp);
  }

  /** Aggregates in a tree of two levels. */
  default <U> U treeAggregate(U zeroValue, Function2<U, T, U> seqOp, Function2<U, U, U> combOp) {
    return treeAggregate(zeroValue, seqOp, combOp, 2);
  }

  /** Aggregates in a tree of about that depth, so that executors do most of the merging. */
  default <U> U treeAggregate(
      U zeroValue, Function2<U, T, U> seqOp, Function2<U, U, U> combOp, int depth) {
    return treeAggregate(zeroValue, seqOp, combOp, depth, false);
  }

  /**
   * Aggregates in a tree whose last level may be on an executor too, so that the driver gets one
   * value.
   */
  default <U> U treeAggregate(
      U zeroValue,
      Function2<U, T, U> seqOp,
      Function2<U, U, U> combOp,
      int depth,
      boolean finalAggregateOnExecutor) {
    return TreeFolds.aggregate(
        dataset(), zeroValue, seqOp, combOp, depth, finalAggregateOnExecutor);
  }

  /** Counts the records. */
  default long count() {
    return rdd().count();
  }

  /** Counts how often each record occurs. The different records must fit on the driver. */
  default Map<T, Long> countByValue() {
    return KeyedActions.countByValue(dataset());
  }

  /** Estimates the count within {@code timeout} milliseconds, at 95% confidence. */
  default PartialResult<BoundedDouble> countApprox(long timeout) {
    return countApprox(timeout, Approximations.USUAL_CONFIDENCE);
  }

  /** Estimates the count from the partitions that finish within {@code timeout} milliseconds. */
  default PartialResult<BoundedDouble> countApprox(long timeout, double confidence) {
    return Approximations.count(dataset(), timeout, confidence);
  }

  /** Estimates {@link #countByValue} within {@code timeout} milliseconds, at 95% confidence. */
  default PartialResult<Map<T, BoundedDouble>> countByValueApprox(long timeout) {
    return countByValueApprox(timeout, Approximations.USUAL_CONFIDENCE);
  }

  /** Estimates {@link #countByValue} within {@code timeout} milliseconds. */
  default PartialResult<Map<T, BoundedDouble>> countByValueApprox(long timeout, double confidence) {
    return Approximations.countByValue(dataset(), timeout, confidence);
  }

  /**
   * Estimates the number of different records, with that relative standard deviation. Records other
   * than strings, numbers and byte arrays are told apart by {@code toString}.
   */
  default long countApproxDistinct(double relativeSD) {
    return DistinctCounts.count(dataset(), relativeSD);
  }

  /** Starts {@link #count} in the background. */
  default JavaFutureAction<Long> countAsync() {
    return AsyncActions.count(dataset());
  }

  /** Starts {@link #collect} in the background. */
  default JavaFutureAction<List<T>> collectAsync() {
    return AsyncActions.collect(dataset());
  }

  /** Starts {@link #take} in the background. */
  default JavaFutureAction<List<T>> takeAsync(int num) {
    return AsyncActions.take(dataset(), num);
  }

  /** Starts {@link #foreach} in the background. */
  default JavaFutureAction<Void> foreachAsync(VoidFunction<T> f) {
    return AsyncActions.foreach(dataset(), f);
  }

  /** Starts {@link #foreachPartition} in the background. */
  default JavaFutureAction<Void> foreachPartitionAsync(VoidFunction<Iterator<T>> f) {
    return AsyncActions.foreachPartition(dataset(), f);
  }

  /** Writes a new folder, with a file for each partition and a line for each record. */
  default void saveAsTextFile(String path) {
    FileOutputs.saveAsTextFile(dataset(), path, null);
  }

  /** Writes a new folder of text files, compressed as the codec's class says. */
  default void saveAsTextFile(String path, Class<? extends CompressionCodec> codec) {
    FileOutputs.saveAsTextFile(dataset(), path, codec);
  }

  /** Writes a new folder of serialized records, for {@link JavaSparkContext#objectFile}. */
  default void saveAsObjectFile(String path) {
    FileOutputs.saveAsObjectFile(dataset(), path);
  }

  /**
   * Has the next action save the records in the context's checkpoint folder and drop the lineage.
   * Persist the RDD too, or it is computed a second time for that.
   */
  default void checkpoint() {
    rdd().checkpoint();
  }

  /** Tells whether a checkpoint has been completed. */
  default boolean isCheckpointed() {
    return rdd().isCheckpointed();
  }

  /** Returns the folder of the completed checkpoint, if any. */
  default Optional<String> getCheckpointFile() {
    return Optional.ofNullable(rdd().getCheckpointFile().getOrElse(() -> null));
  }

  private Dataset<T> dataset() {
    return rdd().dataset();
  }

  private <U> JavaRDD<U> plain(Dataset<U> dataset) {
    return JavaRDD.of(context(), dataset);
  }

  private <K, V> JavaPairRDD<K, V> pairs(Dataset<Tuple2<K, V>> dataset) {
    return JavaPairRDD.of(context(), dataset);
  }

  private JavaDoubleRDD doubles(Dataset<Double> dataset) {
    return JavaDoubleRDD.of(context(), dataset);
  }
}
