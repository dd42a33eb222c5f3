package org.apache.spark.rdd;

import dev.firesteel.core.plan.files.HadoopFormats;
import dev.firesteel.core.plan.files.HadoopFormats.Target;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.operations.Aggregations;
import dev.firesteel.core.plan.operations.Approximations;
import dev.firesteel.core.plan.operations.Cogroups;
import dev.firesteel.core.plan.operations.Collecting;
import dev.firesteel.core.plan.operations.DistinctCounts;
import dev.firesteel.core.plan.operations.ElementSteps;
import dev.firesteel.core.plan.operations.Joins;
import dev.firesteel.core.plan.operations.KeyedActions;
import dev.firesteel.core.plan.operations.Partitioning;
import dev.firesteel.core.plan.operations.Sampling;
import dev.firesteel.core.plan.operations.SetOperations;
import dev.firesteel.core.plan.operations.StratifiedSampling;
import dev.firesteel.core.plan.scalaapi.ClassTags;
import dev.firesteel.core.plan.scalaapi.GroupSeq;
import dev.firesteel.core.plan.scalaapi.OptionalSide;
import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import dev.firesteel.core.plan.scalaapi.ScalaFunctions;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.serializer.Serializer;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Function2;
import scala.Option;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple4;
import scala.collection.Iterable;
import scala.collection.IterableOnce;
import scala.collection.Map;
import scala.collection.immutable.Seq;
import scala.math.Ordering;
import scala.reflect.ClassTag;

/** What an RDD of pairs can do by key. {@code JavaPairRDD} describes the methods. */
public class PairRDDFunctions<K, V> implements Serializable {
  private static final long serialVersionUID = 1L;
  private final RDD<Tuple2<K, V>> self;
  private final @Nullable ClassTag<K> keyTag;
  private final @Nullable ClassTag<V> valueTag;

  public PairRDDFunctions(
      RDD<Tuple2<K, V>> self,
      @Nullable ClassTag<K> keyTag,
      @Nullable ClassTag<V> valueTag,
      @Nullable Ordering<K> unused) {
    this.self = self;
    this.keyTag = keyTag;
    this.valueTag = valueTag;
  }

  public RDD<Tuple2<K, V>> reduceByKey(Function2<V, V, V> func) {
    return reduceByKey(Partitioning.defaultFor(dataset()), func);
  }

  public RDD<Tuple2<K, V>> reduceByKey(Function2<V, V, V> func, int numPartitions) {
    return reduceByKey(new HashPartitioner(numPartitions), func);
  }

  public RDD<Tuple2<K, V>> reduceByKey(Partitioner partitioner, Function2<V, V, V> func) {
    return self.pairs(
        Aggregations.reduceByKey(dataset(), ScalaFunctions.binary(func), partitioner));
  }

  public RDD<Tuple2<K, V>> foldByKey(V zeroValue, Function2<V, V, V> func) {
    return foldByKey(zeroValue, Partitioning.defaultFor(dataset()), func);
  }

  public RDD<Tuple2<K, V>> foldByKey(V zeroValue, int numPartitions, Function2<V, V, V> func) {
    return foldByKey(zeroValue, new HashPartitioner(numPartitions), func);
  }

  public RDD<Tuple2<K, V>> foldByKey(
      V zeroValue, Partitioner partitioner, Function2<V, V, V> func) {
    return aggregateByKey(zeroValue, partitioner, func, func, null);
  }

  public <U> RDD<Tuple2<K, U>> aggregateByKey(
      U zeroValue, Function2<U, V, U> seqOp, Function2<U, U, U> combOp, @Nullable ClassTag<U> tag) {
    return aggregateByKey(zeroValue, Partitioning.defaultFor(dataset()), seqOp, combOp, tag);
  }

  public <U> RDD<Tuple2<K, U>> aggregateByKey(
      U zeroValue,
      int numPartitions,
      Function2<U, V, U> seqOp,
      Function2<U, U, U> combOp,
      @Nullable ClassTag<U> tag) {
    return aggregateByKey(zeroValue, new HashPartitioner(numPartitions), seqOp, combOp, tag);
  }

  public <U> RDD<Tuple2<K, U>> aggregateByKey(
      U zeroValue,
      Partitioner partitioner,
      Function2<U, V, U> seqOp,
      Function2<U, U, U> combOp,
      @Nullable ClassTag<U> tag) {
    return self.pairs(
        Aggregations.aggregateByKey(
            dataset(),
            zeroValue,
            ScalaFunctions.binary(seqOp),
            ScalaFunctions.binary(combOp),
            partitioner));
  }

  public <C> RDD<Tuple2<K, C>> combineByKey(
      Function1<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge) {
    return combineByKey(create, add, merge, Partitioning.defaultFor(dataset()), true, null);
  }

  public <C> RDD<Tuple2<K, C>> combineByKey(
      Function1<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge, int numPartitions) {
    return combineByKey(create, add, merge, new HashPartitioner(numPartitions), true, null);
  }

  /** The serializer is not used: every shuffle follows {@code spark.serializer}. */
  public <C> RDD<Tuple2<K, C>> combineByKey(
      Function1<V, C> create,
      Function2<C, V, C> add,
      Function2<C, C, C> merge,
      Partitioner partitioner,
      boolean mapSideCombine,
      @Nullable Serializer serializer) {
    return self.pairs(
        Aggregations.combineByKey(
            dataset(),
            ScalaFunctions.unary(create),
            ScalaFunctions.binary(add),
            ScalaFunctions.binary(merge),
            partitioner,
            mapSideCombine));
  }

  public boolean combineByKey$default$5() {
    return true;
  }

  public @Nullable Serializer combineByKey$default$6() {
    return null;
  }

  public <C> RDD<Tuple2<K, C>> combineByKeyWithClassTag(
      Function1<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge, ClassTag<C> tag) {
    return combineByKey(create, add, merge, Partitioning.defaultFor(dataset()), true, null);
  }

  public <C> RDD<Tuple2<K, C>> combineByKeyWithClassTag(
      Function1<V, C> create,
      Function2<C, V, C> add,
      Function2<C, C, C> merge,
      int numPartitions,
      ClassTag<C> tag) {
    return combineByKey(create, add, merge, new HashPartitioner(numPartitions), true, null);
  }

  public <C> RDD<Tuple2<K, C>> combineByKeyWithClassTag(
      Function1<V, C> create,
      Function2<C, V, C> add,
      Function2<C, C, C> merge,
      Partitioner partitioner,
      boolean mapSideCombine,
      @Nullable Serializer serializer,
      ClassTag<C> tag) {
    return combineByKey(create, add, merge, partitioner, mapSideCombine, serializer);
  }

  public boolean combineByKeyWithClassTag$default$5() {
    return true;
  }

  public @Nullable Serializer combineByKeyWithClassTag$default$6() {
    return null;
  }

  public RDD<Tuple2<K, Iterable<V>>> groupByKey() {
    return groupByKey(Partitioning.defaultFor(dataset()));
  }

  public RDD<Tuple2<K, Iterable<V>>> groupByKey(int numPartitions) {
    return groupByKey(new HashPartitioner(numPartitions));
  }

  public RDD<Tuple2<K, Iterable<V>>> groupByKey(Partitioner partitioner) {
    return self.pairs(GroupSeq.wrapEach(Aggregations.groupByKey(dataset(), partitioner)));
  }

  public RDD<Tuple2<K, V>> partitionBy(Partitioner partitioner) {
    return self.withDataset(Partitioning.partitionBy(dataset(), partitioner));
  }

  public <W> RDD<Tuple2<K, Tuple2<V, W>>> join(RDD<Tuple2<K, W>> other) {
    return join(other, Partitioning.defaultFor(dataset(), other.dataset()));
  }

  public <W> RDD<Tuple2<K, Tuple2<V, W>>> join(RDD<Tuple2<K, W>> other, int numPartitions) {
    return join(other, new HashPartitioner(numPartitions));
  }

  public <W> RDD<Tuple2<K, Tuple2<V, W>>> join(RDD<Tuple2<K, W>> other, Partitioner partitioner) {
    return self.pairs(Joins.inner(dataset(), other.dataset(), partitioner));
  }

  public <W> RDD<Tuple2<K, Tuple2<V, Option<W>>>> leftOuterJoin(RDD<Tuple2<K, W>> other) {
    return leftOuterJoin(other, Partitioning.defaultFor(dataset(), other.dataset()));
  }

  public <W> RDD<Tuple2<K, Tuple2<V, Option<W>>>> leftOuterJoin(
      RDD<Tuple2<K, W>> other, int numPartitions) {
    return leftOuterJoin(other, new HashPartitioner(numPartitions));
  }

  public <W> RDD<Tuple2<K, Tuple2<V, Option<W>>>> leftOuterJoin(
      RDD<Tuple2<K, W>> other, Partitioner partitioner) {
    return self.pairs(
        Joins.leftOuter(dataset(), other.dataset(), partitioner, new OptionalSide<W>()));
  }

  public <W> RDD<Tuple2<K, Tuple2<Option<V>, W>>> rightOuterJoin(RDD<Tuple2<K, W>> other) {
    return rightOuterJoin(other, Partitioning.defaultFor(dataset(), other.dataset()));
  }

  public <W> RDD<Tuple2<K, Tuple2<Option<V>, W>>> rightOuterJoin(
      RDD<Tuple2<K, W>> other, int numPartitions) {
    return rightOuterJoin(other, new HashPartitioner(numPartitions));
  }

  public <W> RDD<Tuple2<K, Tuple2<Option<V>, W>>> rightOuterJoin(
      RDD<Tuple2<K, W>> other, Partitioner partitioner) {
    return self.pairs(
        Joins.rightOuter(dataset(), other.dataset(), partitioner, new OptionalSide<V>()));
  }

  public <W> RDD<Tuple2<K, Tuple2<Option<V>, Option<W>>>> fullOuterJoin(RDD<Tuple2<K, W>> other) {
    return fullOuterJoin(other, Partitioning.defaultFor(dataset(), other.dataset()));
  }

  public <W> RDD<Tuple2<K, Tuple2<Option<V>, Option<W>>>> fullOuterJoin(
      RDD<Tuple2<K, W>> other, int numPartitions) {
    return fullOuterJoin(other, new HashPartitioner(numPartitions));
  }

  public <W> RDD<Tuple2<K, Tuple2<Option<V>, Option<W>>>> fullOuterJoin(
      RDD<Tuple2<K, W>> other, Partitioner partitioner) {
    return self.pairs(
        Joins.fullOuter(
            dataset(), other.dataset(), partitioner, new OptionalSide<V>(), new OptionalSide<W>()));
  }

  public <W> RDD<Tuple2<K, Tuple2<Iterable<V>, Iterable<W>>>> cogroup(RDD<Tuple2<K, W>> other) {
    return cogroup(other, Partitioning.defaultFor(dataset(), other.dataset()));
  }

  public <W> RDD<Tuple2<K, Tuple2<Iterable<V>, Iterable<W>>>> cogroup(
      RDD<Tuple2<K, W>> other, int numPartitions) {
    return cogroup(other, new HashPartitioner(numPartitions));
  }

  public <W> RDD<Tuple2<K, Tuple2<Iterable<V>, Iterable<W>>>> cogroup(
      RDD<Tuple2<K, W>> other, Partitioner partitioner) {
    return self.pairs(
        ElementSteps.mapValues(
            Cogroups.cogroup(dataset(), other.dataset(), partitioner),
            groups -> new Tuple2<>(GroupSeq.of(groups._1()), GroupSeq.of(groups._2()))));
  }

  public <W> RDD<Tuple2<K, Tuple2<Iterable<V>, Iterable<W>>>> groupWith(RDD<Tuple2<K, W>> other) {
    return cogroup(other);
  }

  public <W1, W2> RDD<Tuple2<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>>> cogroup(
      RDD<Tuple2<K, W1>> other1, RDD<Tuple2<K, W2>> other2) {
    return cogroup(
        other1, other2, Partitioning.defaultFor(dataset(), other1.dataset(), other2.dataset()));
  }

  public <W1, W2> RDD<Tuple2<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>>> cogroup(
      RDD<Tuple2<K, W1>> other1, RDD<Tuple2<K, W2>> other2, int numPartitions) {
    return cogroup(other1, other2, new HashPartitioner(numPartitions));
  }

  public <W1, W2> RDD<Tuple2<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>>> cogroup(
      RDD<Tuple2<K, W1>> other1, RDD<Tuple2<K, W2>> other2, Partitioner partitioner) {
    return self.pairs(
        ElementSteps.mapValues(
            Cogroups.cogroup(dataset(), other1.dataset(), other2.dataset(), partitioner),
            groups ->
                new Tuple3<>(
                    GroupSeq.of(groups._1()), GroupSeq.of(groups._2()), GroupSeq.of(groups._3()))));
  }

  public <W1, W2> RDD<Tuple2<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>>> groupWith(
      RDD<Tuple2<K, W1>> other1, RDD<Tuple2<K, W2>> other2) {
    return cogroup(other1, other2);
  }

  public <W1, W2, W3>
      RDD<Tuple2<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>>> cogroup(
          RDD<Tuple2<K, W1>> other1, RDD<Tuple2<K, W2>> other2, RDD<Tuple2<K, W3>> other3) {
    return cogroup(
        other1,
        other2,
        other3,
        Partitioning.defaultFor(dataset(), other1.dataset(), other2.dataset(), other3.dataset()));
  }

  public <W1, W2, W3>
      RDD<Tuple2<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>>> cogroup(
          RDD<Tuple2<K, W1>> other1,
          RDD<Tuple2<K, W2>> other2,
          RDD<Tuple2<K, W3>> other3,
          int numPartitions) {
    return cogroup(other1, other2, other3, new HashPartitioner(numPartitions));
  }

  public <W1, W2, W3>
      RDD<Tuple2<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>>> cogroup(
          RDD<Tuple2<K, W1>> other1,
          RDD<Tuple2<K, W2>> other2,
          RDD<Tuple2<K, W3>> other3,
          Partitioner partitioner) {
    return self.pairs(
        ElementSteps.mapValues(
            Cogroups.cogroup(
                dataset(), other1.dataset(), other2.dataset(), other3.dataset(), partitioner),
            groups ->
                new Tuple4<>(
                    GroupSeq.of(groups._1()),
                    GroupSeq.of(groups._2()),
                    GroupSeq.of(groups._3()),
                    GroupSeq.of(groups._4()))));
  }

  public <W1, W2, W3>
      RDD<Tuple2<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>>> groupWith(
          RDD<Tuple2<K, W1>> other1, RDD<Tuple2<K, W2>> other2, RDD<Tuple2<K, W3>> other3) {
    return cogroup(other1, other2, other3);
  }

  public <W> RDD<Tuple2<K, V>> subtractByKey(RDD<Tuple2<K, W>> other, ClassTag<W> tag) {
    return self.pairs(SetOperations.subtractByKey(dataset(), other.dataset()));
  }

  public <W> RDD<Tuple2<K, V>> subtractByKey(
      RDD<Tuple2<K, W>> other, int numPartitions, ClassTag<W> tag) {
    return subtractByKey(other, new HashPartitioner(numPartitions), tag);
  }

  public <W> RDD<Tuple2<K, V>> subtractByKey(
      RDD<Tuple2<K, W>> other, Partitioner partitioner, ClassTag<W> tag) {
    return self.pairs(SetOperations.subtractByKey(dataset(), other.dataset(), partitioner));
  }

  public RDD<K> keys() {
    return self.tagged(ElementSteps.keys(dataset()), keyTag);
  }

  public RDD<V> values() {
    return self.tagged(ElementSteps.values(dataset()), valueTag);
  }

  public <U> RDD<Tuple2<K, U>> mapValues(Function1<V, U> f) {
    return self.pairs(ElementSteps.mapValues(dataset(), ScalaFunctions.unary(f)));
  }

  public <U> RDD<Tuple2<K, U>> flatMapValues(Function1<V, IterableOnce<U>> f) {
    return self.pairs(ElementSteps.flatMapValues(dataset(), ScalaFunctions.expanding(f)));
  }

  public RDD<Tuple2<K, V>> sampleByKey(
      boolean withReplacement, Map<K, Double> fractions, long seed) {
    return self.pairs(
        StratifiedSampling.sampleByKey(
            dataset(), withReplacement, ScalaCollections.toJava(fractions), seed));
  }

  public long sampleByKey$default$3() {
    return Sampling.anySeed();
  }

  public RDD<Tuple2<K, V>> sampleByKeyExact(
      boolean withReplacement, Map<K, Double> fractions, long seed) {
    return self.pairs(
        StratifiedSampling.sampleByKeyExact(
            dataset(), withReplacement, ScalaCollections.toJava(fractions), seed));
  }

  public long sampleByKeyExact$default$3() {
    return Sampling.anySeed();
  }

  public RDD<Tuple2<K, Long>> countApproxDistinctByKey(double relativeSD) {
    return countApproxDistinctByKey(relativeSD, Partitioning.defaultFor(dataset()));
  }

  public RDD<Tuple2<K, Long>> countApproxDistinctByKey(double relativeSD, int numPartitions) {
    return countApproxDistinctByKey(relativeSD, new HashPartitioner(numPartitions));
  }

  public RDD<Tuple2<K, Long>> countApproxDistinctByKey(double relativeSD, Partitioner partitioner) {
    return self.pairs(DistinctCounts.countByKey(dataset(), relativeSD, partitioner));
  }

  public RDD<Tuple2<K, Long>> countApproxDistinctByKey(
      int precision, int sparsePrecision, Partitioner partitioner) {
    return countApproxDistinctByKey(DistinctCounts.errorAt(precision), partitioner);
  }

  public double countApproxDistinctByKey$default$1() {
    return DistinctCounts.USUAL_ERROR;
  }

  public Seq<V> lookup(K key) {
    return ScalaCollections.seq(KeyedActions.lookup(dataset(), key));
  }

  public Map<K, V> collectAsMap() {
    return ScalaCollections.hashMap(Collecting.collect(dataset()));
  }

  public Map<K, V> reduceByKeyLocally(Function2<V, V, V> func) {
    return ScalaCollections.map(
        KeyedActions.reduceByKeyLocally(dataset(), ScalaFunctions.binary(func)));
  }

  public Map<K, Object> countByKey() {
    return ScalaCollections.map(KeyedActions.countByKey(dataset()));
  }

  public PartialResult<Map<K, BoundedDouble>> countByKeyApprox(long timeout, double confidence) {
    return keys().countByValueApprox(timeout, confidence, null);
  }

  public double countByKeyApprox$default$2() {
    return Approximations.USUAL_CONFIDENCE;
  }

  public void saveAsHadoopFile(String path, ClassTag<?> format) {
    hadoop().saveOld(dataset(), null, target(path, format), null);
  }

  public void saveAsHadoopFile(
      String path, Class<? extends CompressionCodec> codec, ClassTag<?> format) {
    hadoop().saveOld(dataset(), null, target(path, format), codec);
  }

  public void saveAsHadoopFile(
      String path,
      Class<?> keyClass,
      Class<?> valueClass,
      Class<?> format,
      Class<? extends CompressionCodec> codec) {
    hadoop().saveOld(dataset(), null, new Target(path, keyClass, valueClass, format), codec);
  }

  public void saveAsHadoopFile(
      String path,
      Class<?> keyClass,
      Class<?> valueClass,
      Class<?> format,
      JobConf conf,
      Option<Class<? extends CompressionCodec>> codec) {
    hadoop()
        .saveOld(
            dataset(),
            conf,
            new Target(path, keyClass, valueClass, format),
            codec.isEmpty() ? null : codec.get());
  }

  public JobConf saveAsHadoopFile$default$5() {
    return new JobConf(self.context().hadoopConfiguration());
  }

  public Option<Class<? extends CompressionCodec>> saveAsHadoopFile$default$6() {
    return Option.empty();
  }

  public void saveAsHadoopDataset(JobConf conf) {
    hadoop().saveOld(dataset(), conf, null, null);
  }

  public void saveAsNewAPIHadoopFile(String path, ClassTag<?> format) {
    hadoop().saveNew(dataset(), null, target(path, format));
  }

  public void saveAsNewAPIHadoopFile(
      String path, Class<?> keyClass, Class<?> valueClass, Class<?> format, Configuration conf) {
    hadoop().saveNew(dataset(), conf, new Target(path, keyClass, valueClass, format));
  }

  public Configuration saveAsNewAPIHadoopFile$default$5() {
    return self.context().hadoopConfiguration();
  }

  public void saveAsNewAPIHadoopDataset(Configuration conf) {
    hadoop().saveNew(dataset(), conf, null);
  }

  private Target target(String path, ClassTag<?> format) {
    return new Target(
        path, ClassTags.classOf(keyTag), ClassTags.classOf(valueTag), format.runtimeClass());
  }

  private HadoopFormats hadoop() {
    return HadoopFormats.of(dataset().lineage());
  }

  private Dataset<Tuple2<K, V>> dataset() {
    return self.dataset();
  }
}
