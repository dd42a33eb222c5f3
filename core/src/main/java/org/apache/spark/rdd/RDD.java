package org.apache.spark.rdd;

import dev.firesteel.core.plan.files.FileOutputs;
import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.operations.Approximations;
import dev.firesteel.core.plan.operations.Collecting;
import dev.firesteel.core.plan.operations.DistinctCounts;
import dev.firesteel.core.plan.operations.Effects;
import dev.firesteel.core.plan.operations.ElementSteps;
import dev.firesteel.core.plan.operations.Folds;
import dev.firesteel.core.plan.operations.KeyedActions;
import dev.firesteel.core.plan.operations.LineageText;
import dev.firesteel.core.plan.operations.PartitionSteps;
import dev.firesteel.core.plan.operations.Partitioning;
import dev.firesteel.core.plan.operations.Pipe;
import dev.firesteel.core.plan.operations.Repartitioning;
import dev.firesteel.core.plan.operations.Sampling;
import dev.firesteel.core.plan.operations.SetOperations;
import dev.firesteel.core.plan.operations.Sorting;
import dev.firesteel.core.plan.operations.TopRecords;
import dev.firesteel.core.plan.operations.TreeFolds;
import dev.firesteel.core.plan.operations.Unions;
import dev.firesteel.core.plan.operations.Zips;
import dev.firesteel.core.plan.scalaapi.ClassTags;
import dev.firesteel.core.plan.scalaapi.Orderings;
import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import dev.firesteel.core.plan.scalaapi.ScalaFunctions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.spark.Dependency;
import org.apache.spark.HashPartitioner;
import org.apache.spark.OneToOneDependency;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import scala.Enumeration;
import scala.Function0;
import scala.Function1;
import scala.Function2;
import scala.Function3;
import scala.Function4;
import scala.Option;
import scala.PartialFunction;
import scala.Tuple2;
import scala.collection.IterableOnce;
import scala.collection.Iterator;
import scala.collection.Map;
import scala.collection.immutable.Seq;
import scala.math.Ordering;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;
import scala.runtime.Null$;

/**
 * Partitioned records that are computed on demand: Spark's Scala API, and the base of a program's
 * own kinds of RDD. Java programs use one through {@link #toJavaRDD}.
 *
 * <p>Transformations and actions work only on the driver. A method that Scala declares to return an
 * {@code Array[T]} returns an object, which may be an array of primitives.
 */
public abstract class RDD<T> extends RDDLogging implements Serializable {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable SparkContext context;
  private final transient @Nullable Dataset<T> dataset;
  private final transient @Nullable Class<?> elementClass;
  private final int id;

  private transient Dependency<?> @Nullable [] constructedWith;
  private volatile Dependency<?> @Nullable [] dependencies;
  private transient volatile Partition @Nullable [] partitions;
  private transient volatile @Nullable List<Seq<String>> locations;

  /** In a task whose RDDs read this one: where its partitions are found. */
  private transient @Nullable Computation computation;

  /** For a subclass with these dependencies, unless it overrides {@link #getDependencies}. */
  public RDD(SparkContext context, Seq<Dependency<?>> dependencies, ClassTag<T> tag) {
    this(context, ClassTags.classOf(tag));
    constructedWith = dependencies == null ? null : toArray(dependencies);
  }

  /** For a subclass each of whose partitions reads the parent's partition of the same index. */
  public RDD(RDD<?> parent, ClassTag<T> tag) {
    this(parent.context(), ClassTags.classOf(tag));
    constructedWith = OneToOneDependency.only(parent);
  }

  /** The subclass is asked about itself only later, when its own constructor has run. */
  RDD(SparkContext context, Class<?> elementClass) {
    this.context = context;
    this.elementClass = elementClass;
    this.dataset = context.lineage().deferred(() -> SubclassLayout.define(this));
    this.id = dataset.id();
    dataset.attach(this, this::checkpointed);
  }

  RDD(SparkContext context, Dataset<T> dataset, Class<?> elementClass) {
    this.context = context;
    this.elementClass = elementClass;
    this.dataset = dataset;
    this.id = dataset.id();
    dataset.attach(this, null);
  }

  /** Returns the dataset's RDD. Not part of Spark's API. */
  @SuppressWarnings("unchecked") // A dataset's handle has its records.
  public static <T> RDD<T> of(SparkContext context, Dataset<T> dataset) {
    return dataset.handle() instanceof RDD<?> known
        ? (RDD<T>) known
        : new BuiltInRDD<>(context, dataset, Object.class);
  }

  /** Returns an RDD of the dataset whose arrays hold that class. Not part of Spark's API. */
  @SuppressWarnings("unchecked") // A dataset's handle has its records.
  public static <T> RDD<T> of(SparkContext context, Dataset<T> dataset, Class<?> elementClass) {
    return dataset.handle() instanceof RDD<?> known && known.elementClass == elementClass
        ? (RDD<T>) known
        : new BuiltInRDD<>(context, dataset, elementClass);
  }

  /** Returns the engine's node for this RDD. Not part of Spark's API. */
  public final Dataset<T> dataset() {
    return onDriver(dataset);
  }

  /** Returns another RDD of the same context and class of records. Not part of Spark's API. */
  public final RDD<T> withDataset(Dataset<T> other) {
    return of(context(), other, elementClass());
  }

  // What a subclass defines.

  public abstract Iterator<T> compute(Partition split, TaskContext context);

  public abstract Partition[] getPartitions();

  public Seq<Dependency<?>> getDependencies() {
    return ScalaCollections.seq(Arrays.asList(constructedWith()));
  }

  public Seq<String> getPreferredLocations(Partition split) {
    return ScalaCollections.seq(List.of());
  }

  /** Returns the partitioner that the records' keys are known to follow, if any. */
  public Option<Partitioner> partitioner() {
    return Option.empty();
  }

  /** Called once a checkpoint has replaced the parents, so that they can be let go. */
  public void clearDependencies() {
    constructedWith = null;
    dependencies = new Dependency<?>[0];
  }

  // The RDD's place in the lineage.

  public SparkContext context() {
    return onDriver(context);
  }

  public SparkContext sparkContext() {
    return context();
  }

  public SparkConf conf() {
    return context().conf();
  }

  /** Returns a number that no other RDD of the context has. */
  public int id() {
    return id;
  }

  /** Returns the name, or null if there is none. */
  public @Nullable String name() {
    return dataset == null ? null : dataset.name();
  }

  public void name_$eq(@Nullable String name) {
    dataset().setName(name);
  }

  public RDD<T> setName(@Nullable String name) {
    name_$eq(name);
    return this;
  }

  public ClassTag<T> elementClassTag() {
    return ClassTags.of(elementClass());
  }

  public RDD<T> retag(Class<T> type) {
    return of(context(), dataset().map(new Same<>(), true), type);
  }

  @SuppressWarnings("unchecked")
  public RDD<T> retag(ClassTag<T> tag) {
    return retag((Class<T>) ClassTags.classOf(tag));
  }

  /** Returns the number of partitions. The first call may list input files. */
  public int getNumPartitions() {
    return partitions().length;
  }

  /** Returns the partitions, in order. */
  public final Partition[] partitions() {
    Partition[] known = partitions;
    if (known != null) {
      return known;
    }
    if (constructedWith != null) {
      for (RDD<?> ancestor :
          SubclassLayout.ancestorsFirst(
              this,
              RDD::constructedWith,
              parent -> parent.partitions == null && parent.constructedWith != null)) {
        ancestor.listPartitions();
      }
    }
    return listPartitions();
  }

  private synchronized Partition[] listPartitions() {
    Partition[] listed = partitions;
    if (listed == null) {
      listed = getPartitions();
      for (int i = 0; i < listed.length; i++) {
        if (listed[i].index() != i) {
          throw new IllegalArgumentException(
              "requirement failed: getPartitions of "
                  + getClass().getName()
                  + " gave a partition with index "
                  + listed[i].index()
                  + " at position "
                  + i
                  + ", but the two must be equal.");
        }
      }
      partitions = listed;
    }
    return listed;
  }

  public Seq<Dependency<?>> dependencies() {
    return ScalaCollections.seq(
        dataset != null && dataset.isTruncated()
            ? LineageView.dependenciesOf(context(), dataset)
            : Arrays.asList(declaredDependencies()));
  }

  public <U> RDD<U> firstParent(ClassTag<U> tag) {
    return parent(0, tag);
  }

  @SuppressWarnings("unchecked") // The caller says what the parent holds.
  public <U> RDD<U> parent(int index, ClassTag<U> tag) {
    return (RDD<U>) ScalaCollections.list(dependencies()).get(index).rdd();
  }

  public final Seq<String> preferredLocations(Partition split) {
    List<Seq<String>> known = locations;
    return known == null || split.index() >= known.size()
        ? getPreferredLocations(split)
        : known.get(split.index());
  }

  /** Gives a partition's records, from the cache or a checkpoint if they are there. */
  public final Iterator<T> iterator(Partition split, TaskContext context) {
    java.util.Iterator<T> planned =
        computation == null ? null : computation.openAddressed(id, split.index());
    return planned == null ? computeUnplanned(split, context) : ScalaCollections.toScala(planned);
  }

  /** Describes this RDD and those that it is computed from. */
  public String toDebugString() {
    return LineageText.describeWithAncestors(dataset());
  }

  /** Returns this RDD with the transformations and actions of the Java API. */
  public JavaRDD<T> toJavaRDD() {
    return new JavaRDD<>(this, null);
  }

  public <U> U withScope(Function0<U> body) {
    return body.apply();
  }

  /** There is no barrier mode. */
  public boolean isBarrier() {
    return false;
  }

  /** What is computed again and differs takes its consumers with it, so none sees a change. */
  public Enumeration.Value getOutputDeterministicLevel() {
    return DeterministicLevel$.MODULE$.DETERMINATE();
  }

  public final Enumeration.Value outputDeterministicLevel() {
    return getOutputDeterministicLevel();
  }

  // Caching and checkpoints.

  public RDD<T> cache() {
    return persist();
  }

  public RDD<T> persist() {
    return persist(StorageLevel.MEMORY_ONLY());
  }

  public RDD<T> persist(StorageLevel newLevel) {
    context().checkpoints().persist(dataset(), newLevel);
    return this;
  }

  public RDD<T> unpersist(boolean blocking) {
    dataset().unpersist(blocking);
    return this;
  }

  public boolean unpersist$default$1() {
    return false;
  }

  public StorageLevel getStorageLevel() {
    return dataset().storageLevel();
  }

  public void checkpoint() {
    context().checkpoints().request(dataset());
  }

  /** Has the next action keep the records on executors, on disk if need be. */
  public RDD<T> localCheckpoint() {
    context().checkpoints().requestLocal(dataset());
    return this;
  }

  /** Tells whether a checkpoint, of either kind, has been completed. */
  public boolean isCheckpointed() {
    return context().checkpoints().isCheckpointed(dataset());
  }

  public Option<String> getCheckpointFile() {
    return Option.apply(context().checkpoints().fileOf(dataset()).orElse(null));
  }

  /**
   * Drops the map output that this RDD was made from, as far back as the nearest persisted RDDs.
   */
  public void cleanShuffleDependencies(boolean blocking) {
    dataset().dropShuffles(blocking);
  }

  public boolean cleanShuffleDependencies$default$1() {
    return false;
  }

  // Transformations.

  public <U> RDD<U> map(Function1<T, U> f, ClassTag<U> tag) {
    return tagged(ElementSteps.map(dataset(), ScalaFunctions.unary(f)), tag);
  }

  public <U> RDD<U> flatMap(Function1<T, IterableOnce<U>> f, ClassTag<U> tag) {
    return tagged(ElementSteps.flatMap(dataset(), ScalaFunctions.expanding(f)), tag);
  }

  public RDD<T> filter(Function1<T, Object> f) {
    return withDataset(ElementSteps.filter(dataset(), ScalaFunctions.predicate(f)));
  }

  public <U> RDD<U> collect(PartialFunction<T, U> f, ClassTag<U> tag) {
    return tagged(ElementSteps.flatMap(dataset(), ScalaFunctions.whereDefined(f)), tag);
  }

  public <K> RDD<Tuple2<K, T>> keyBy(Function1<T, K> f) {
    return pairs(ElementSteps.keyBy(dataset(), ScalaFunctions.unary(f)));
  }

  public <U> RDD<U> mapPartitions(
      Function1<Iterator<T>, Iterator<U>> f, boolean preservesPartitioning, ClassTag<U> tag) {
    return tagged(
        PartitionSteps.mapPartitions(
            dataset(), ScalaFunctions.overPartition(f), preservesPartitioning),
        tag);
  }

  public boolean mapPartitions$default$2() {
    return false;
  }

  public <U> RDD<U> mapPartitionsWithIndex(
      Function2<Object, Iterator<T>, Iterator<U>> f,
      boolean preservesPartitioning,
      ClassTag<U> tag) {
    return tagged(
        PartitionSteps.mapPartitionsWithIndex(
            dataset(), ScalaFunctions.overPartitionWith(f), preservesPartitioning),
        tag);
  }

  /** No function is assumed to ignore order, so {@code isOrderSensitive} changes nothing. */
  public <U> RDD<U> mapPartitionsWithIndex(
      Function2<Object, Iterator<T>, Iterator<U>> f,
      boolean preservesPartitioning,
      boolean isOrderSensitive,
      ClassTag<U> tag) {
    return mapPartitionsWithIndex(f, preservesPartitioning, tag);
  }

  public boolean mapPartitionsWithIndex$default$2() {
    return false;
  }

  public RDD<Object> glom() {
    return of(
        context(),
        PartitionSteps.glom(dataset()).map(ClassTags.toArray(elementClass()), false),
        ClassTags.arrayClass(elementClass()));
  }

  public RDD<T> distinct() {
    return distinct(getNumPartitions(), null);
  }

  public RDD<T> distinct(int numPartitions, @Nullable Ordering<T> unused) {
    return withDataset(SetOperations.distinct(dataset(), numPartitions));
  }

  public @Nullable Ordering<T> distinct$default$2(int numPartitions) {
    return null;
  }

  public RDD<T> repartition(int numPartitions, @Nullable Ordering<T> unused) {
    return withDataset(Repartitioning.coalesce(dataset(), numPartitions, true));
  }

  public @Nullable Ordering<T> repartition$default$2(int numPartitions) {
    return null;
  }

  public RDD<T> coalesce(
      int numPartitions,
      boolean shuffle,
      Option<PartitionCoalescer> coalescer,
      @Nullable Ordering<T> unused) {
    if (coalescer == null || coalescer.isEmpty()) {
      return withDataset(Repartitioning.coalesce(dataset(), numPartitions, shuffle));
    }
    return withDataset(
        PartitionGroup.coalesce(
            shuffle ? repartition(numPartitions, null) : this, numPartitions, coalescer.get()));
  }

  public boolean coalesce$default$2() {
    return false;
  }

  public Option<PartitionCoalescer> coalesce$default$3() {
    return Option.empty();
  }

  public @Nullable Ordering<T> coalesce$default$4(
      int numPartitions, boolean shuffle, Option<PartitionCoalescer> coalescer) {
    return null;
  }

  public RDD<T> sample(boolean withReplacement, double fraction, long seed) {
    return withDataset(Sampling.sample(dataset(), withReplacement, fraction, seed));
  }

  public long sample$default$3() {
    return Sampling.anySeed();
  }

  @SuppressWarnings("unchecked")
  public RDD<T>[] randomSplit(double[] weights, long seed) {
    return (RDD<T>[])
        Sampling.randomSplit(dataset(), weights, seed).stream()
            .map(this::withDataset)
            .toArray(RDD<?>[]::new);
  }

  public long randomSplit$default$2() {
    return Sampling.anySeed();
  }

  public RDD<T> union(RDD<T> other) {
    return withDataset(Unions.union(context().lineage(), List.of(dataset(), other.dataset())));
  }

  public RDD<T> $plus$plus(RDD<T> other) {
    return union(other);
  }

  public <K> RDD<T> sortBy(
      Function1<T, K> f,
      boolean ascending,
      int numPartitions,
      Ordering<K> ordering,
      ClassTag<K> tag) {
    return withDataset(
        ElementSteps.values(
            Sorting.sortByKey(
                ElementSteps.keyBy(dataset(), ScalaFunctions.unary(f)),
                Orderings.ofKeys(ordering),
                ascending,
                numPartitions)));
  }

  public boolean sortBy$default$2() {
    return true;
  }

  public int sortBy$default$3() {
    return getNumPartitions();
  }

  public RDD<T> intersection(RDD<T> other) {
    return withDataset(SetOperations.intersection(dataset(), other.dataset()));
  }

  public RDD<T> intersection(RDD<T> other, int numPartitions) {
    return intersection(other, new HashPartitioner(numPartitions), null);
  }

  public RDD<T> intersection(RDD<T> other, Partitioner partitioner, @Nullable Ordering<T> unused) {
    return withDataset(SetOperations.intersection(dataset(), other.dataset(), partitioner));
  }

  public @Nullable Ordering<T> intersection$default$3(RDD<T> other, Partitioner partitioner) {
    return null;
  }

  public RDD<T> subtract(RDD<T> other) {
    return withDataset(SetOperations.subtract(dataset(), other.dataset()));
  }

  public RDD<T> subtract(RDD<T> other, int numPartitions) {
    return subtract(other, new HashPartitioner(numPartitions), null);
  }

  public RDD<T> subtract(RDD<T> other, Partitioner partitioner, @Nullable Ordering<T> unused) {
    return withDataset(SetOperations.subtract(dataset(), other.dataset(), partitioner));
  }

  public @Nullable Ordering<T> subtract$default$3(RDD<T> other, Partitioner partitioner) {
    return null;
  }

  public <U> RDD<Tuple2<T, U>> cartesian(RDD<U> other, ClassTag<U> tag) {
    return pairs(Unions.cartesian(dataset(), other.dataset()));
  }

  public <K> RDD<Tuple2<K, scala.collection.Iterable<T>>> groupBy(
      Function1<T, K> f, ClassTag<K> tag) {
    return groupBy(f, Partitioning.defaultFor(dataset()).numPartitions(), tag);
  }

  public <K> RDD<Tuple2<K, scala.collection.Iterable<T>>> groupBy(
      Function1<T, K> f, int numPartitions, ClassTag<K> tag) {
    return groupBy(f, new HashPartitioner(numPartitions), tag, null);
  }

  public <K> RDD<Tuple2<K, scala.collection.Iterable<T>>> groupBy(
      Function1<T, K> f, Partitioner partitioner, ClassTag<K> tag, @Nullable Ordering<K> unused) {
    return new PairRDDFunctions<>(keyBy(f), tag, null, null).groupByKey(partitioner);
  }

  public <K> @Nullable Null$ groupBy$default$4(Function1<T, K> f, Partitioner partitioner) {
    return null;
  }

  public RDD<String> pipe(String command) {
    return pipe(command, pipe$default$2());
  }

  public RDD<String> pipe(String command, Map<String, String> env) {
    return pipe(
        ScalaCollections.seq(Pipe.words(command)),
        env,
        null,
        null,
        false,
        Pipe.DEFAULT_BUFFER_SIZE,
        Pipe.DEFAULT_ENCODING);
  }

  public RDD<String> pipe(
      Seq<String> command,
      Map<String, String> env,
      @Nullable Function1<Function1<String, BoxedUnit>, BoxedUnit> printPipeContext,
      @Nullable Function2<T, Function1<String, BoxedUnit>, BoxedUnit> printRDDElement,
      boolean separateWorkingDir,
      int bufferSize,
      String encoding) {
    Pipe pipe =
        new Pipe(
            ScalaCollections.list(command),
            ScalaCollections.toJava(env),
            separateWorkingDir,
            bufferSize,
            encoding);
    return of(
        context(),
        pipe.applyTo(
            PartitionSteps.mapPartitions(
                dataset(), ScalaFunctions.printed(printPipeContext, printRDDElement), false)),
        String.class);
  }

  public Map<String, String> pipe$default$2() {
    return ScalaCollections.map(java.util.Map.of());
  }

  public @Nullable Function1<Function1<String, BoxedUnit>, BoxedUnit> pipe$default$3() {
    return null;
  }

  public @Nullable Function2<T, Function1<String, BoxedUnit>, BoxedUnit> pipe$default$4() {
    return null;
  }

  public boolean pipe$default$5() {
    return false;
  }

  public int pipe$default$6() {
    return Pipe.DEFAULT_BUFFER_SIZE;
  }

  public String pipe$default$7() {
    return Pipe.DEFAULT_ENCODING;
  }

  public <U> RDD<Tuple2<T, U>> zip(RDD<U> other, ClassTag<U> tag) {
    return pairs(Zips.zip(dataset(), other.dataset()));
  }

  public <B, V> RDD<V> zipPartitions(
      RDD<B> b,
      Function2<Iterator<T>, Iterator<B>, Iterator<V>> f,
      ClassTag<B> bTag,
      ClassTag<V> tag) {
    return zipped(f, false, tag, b);
  }

  public <B, V> RDD<V> zipPartitions(
      RDD<B> b,
      boolean preservesPartitioning,
      Function2<Iterator<T>, Iterator<B>, Iterator<V>> f,
      ClassTag<B> bTag,
      ClassTag<V> tag) {
    return zipped(f, preservesPartitioning, tag, b);
  }

  public <B, C, V> RDD<V> zipPartitions(
      RDD<B> b,
      RDD<C> c,
      Function3<Iterator<T>, Iterator<B>, Iterator<C>, Iterator<V>> f,
      ClassTag<B> bTag,
      ClassTag<C> cTag,
      ClassTag<V> tag) {
    return zipped(f, false, tag, b, c);
  }

  public <B, C, V> RDD<V> zipPartitions(
      RDD<B> b,
      RDD<C> c,
      boolean preservesPartitioning,
      Function3<Iterator<T>, Iterator<B>, Iterator<C>, Iterator<V>> f,
      ClassTag<B> bTag,
      ClassTag<C> cTag,
      ClassTag<V> tag) {
    return zipped(f, preservesPartitioning, tag, b, c);
  }

  public <B, C, D, V> RDD<V> zipPartitions(
      RDD<B> b,
      RDD<C> c,
      RDD<D> d,
      Function4<Iterator<T>, Iterator<B>, Iterator<C>, Iterator<D>, Iterator<V>> f,
      ClassTag<B> bTag,
      ClassTag<C> cTag,
      ClassTag<D> dTag,
      ClassTag<V> tag) {
    return zipped(f, false, tag, b, c, d);
  }

  public <B, C, D, V> RDD<V> zipPartitions(
      RDD<B> b,
      RDD<C> c,
      RDD<D> d,
      boolean preservesPartitioning,
      Function4<Iterator<T>, Iterator<B>, Iterator<C>, Iterator<D>, Iterator<V>> f,
      ClassTag<B> bTag,
      ClassTag<C> cTag,
      ClassTag<D> dTag,
      ClassTag<V> tag) {
    return zipped(f, preservesPartitioning, tag, b, c, d);
  }

  public RDD<Tuple2<T, Long>> zipWithIndex() {
    return pairs(Zips.zipWithIndex(dataset()));
  }

  public RDD<Tuple2<T, Long>> zipWithUniqueId() {
    return pairs(Zips.zipWithUniqueId(dataset()));
  }

  // Actions.

  public void foreach(Function1<T, BoxedUnit> f) {
    Effects.foreach(dataset(), ScalaFunctions.effect(f));
  }

  public void foreachPartition(Function1<Iterator<T>, BoxedUnit> f) {
    Effects.foreachPartition(dataset(), ScalaFunctions.partitionEffect(f));
  }

  public Object collect() {
    return array(Collecting.collect(dataset()));
  }

  public Iterator<T> toLocalIterator() {
    return ScalaCollections.toScala(Collecting.toLocalIterator(dataset()));
  }

  public Object take(int num) {
    return array(Collecting.take(dataset(), num));
  }

  public T first() {
    return Collecting.first(dataset());
  }

  public boolean isEmpty() {
    return Collecting.take(dataset(), 1).isEmpty();
  }

  public Object takeSample(boolean withReplacement, int num, long seed) {
    return array(Sampling.takeSample(dataset(), withReplacement, num, seed));
  }

  public long takeSample$default$3() {
    return Sampling.anySeed();
  }

  public Object top(int num, Ordering<T> ordering) {
    return array(TopRecords.greatest(dataset(), num, ordering));
  }

  public Object takeOrdered(int num, Ordering<T> ordering) {
    return array(TopRecords.least(dataset(), num, ordering));
  }

  public T max(Ordering<T> ordering) {
    return Folds.reduce(dataset(), Orderings.greater(ordering));
  }

  public T min(Ordering<T> ordering) {
    return Folds.reduce(dataset(), Orderings.lesser(ordering));
  }

  public T reduce(Function2<T, T, T> f) {
    return Folds.reduce(dataset(), ScalaFunctions.binary(f));
  }

  public T treeReduce(Function2<T, T, T> f, int depth) {
    return TreeFolds.reduce(dataset(), ScalaFunctions.binary(f), depth);
  }

  public int treeReduce$default$2() {
    return 2;
  }

  public T fold(T zeroValue, Function2<T, T, T> op) {
    return aggregate(zeroValue, op, op, null);
  }

  public <U> U aggregate(
      U zeroValue, Function2<U, T, U> seqOp, Function2<U, U, U> combOp, @Nullable ClassTag<U> tag) {
    return Folds.aggregate(
        dataset(), zeroValue, ScalaFunctions.binary(seqOp), ScalaFunctions.binary(combOp));
  }

  public <U> U treeAggregate(
      U zeroValue,
      Function2<U, T, U> seqOp,
      Function2<U, U, U> combOp,
      int depth,
      ClassTag<U> tag) {
    return treeAggregate(zeroValue, seqOp, combOp, depth, false, tag);
  }

  public <U> U treeAggregate(
      U zeroValue,
      Function2<U, T, U> seqOp,
      Function2<U, U, U> combOp,
      int depth,
      boolean finalAggregateOnExecutor,
      ClassTag<U> tag) {
    return TreeFolds.aggregate(
        dataset(),
        zeroValue,
        ScalaFunctions.binary(seqOp),
        ScalaFunctions.binary(combOp),
        depth,
        finalAggregateOnExecutor);
  }

  public <U> int treeAggregate$default$4(U zeroValue) {
    return 2;
  }

  public long count() {
    return Folds.count(dataset());
  }

  public PartialResult<BoundedDouble> countApprox(long timeout, double confidence) {
    return Approximations.count(dataset(), timeout, confidence);
  }

  public double countApprox$default$2() {
    return Approximations.USUAL_CONFIDENCE;
  }

  public Map<T, Object> countByValue(@Nullable Ordering<T> unused) {
    return ScalaCollections.map(KeyedActions.countByValue(dataset()));
  }

  public @Nullable Ordering<T> countByValue$default$1() {
    return null;
  }

  public PartialResult<Map<T, BoundedDouble>> countByValueApprox(
      long timeout, double confidence, @Nullable Ordering<T> unused) {
    return Approximations.countByValue(dataset(), timeout, confidence).map(ScalaCollections::map);
  }

  public double countByValueApprox$default$2() {
    return Approximations.USUAL_CONFIDENCE;
  }

  public @Nullable Ordering<T> countByValueApprox$default$3(long timeout, double confidence) {
    return null;
  }

  public long countApproxDistinct(double relativeSD) {
    return DistinctCounts.count(dataset(), relativeSD);
  }

  public long countApproxDistinct(int precision, int sparsePrecision) {
    return countApproxDistinct(DistinctCounts.errorAt(precision));
  }

  public double countApproxDistinct$default$1() {
    return DistinctCounts.USUAL_ERROR;
  }

  public void saveAsTextFile(String path) {
    FileOutputs.saveAsTextFile(dataset(), path, null);
  }

  public void saveAsTextFile(String path, Class<? extends CompressionCodec> codec) {
    FileOutputs.saveAsTextFile(dataset(), path, codec);
  }

  public void saveAsObjectFile(String path) {
    FileOutputs.saveAsObjectFile(dataset(), path);
  }

  @Override
  public String toString() {
    return dataset == null ? "RDD[" + id + "]" : LineageText.describe(dataset);
  }

  // What the engine needs of a subclass. Nothing here can be overridden from another package.

  /** The dependencies whose partitions {@link #compute} is offered. */
  Dependency<?>[] computedFrom() {
    return declaredDependencies();
  }

  /** For a partition that is not among the task's inputs. */
  Iterator<T> computeUnplanned(Partition split, TaskContext context) {
    return compute(split, context);
  }

  /**
   * Remembers the preferred locations, so that a child that passes them on asks no further back.
   */
  final void settleLocations() {
    List<Seq<String>> settled = new ArrayList<>();
    Partition[] all = partitions();
    try {
      for (Partition partition : all) {
        settled.add(getPreferredLocations(partition));
      }
    } catch (NoSuchMethodError e) {
      // They are only hints, for which connectors such as Kafka's ask Spark's block manager.
      LoggerFactory.getLogger(getClass())
          .warn("Its tasks run anywhere, since getPreferredLocations needs {}", e.getMessage());
      settled = Collections.nCopies(all.length, ScalaCollections.seq(List.of()));
    }
    locations = settled;
  }

  /**
   * In a task: lets {@code compute} open its parents, and theirs if it calls their {@code compute}.
   */
  final void readAncestorsFrom(Computation current) {
    for (Dependency<?> dependency : computedFrom()) {
      dependency.rdd().readFrom(current);
    }
    for (RDD<?> parent :
        SubclassLayout.ancestorsFirst(
            this,
            RDD::computedFrom,
            ancestor -> ancestor.computation == null || ancestor.computation == current)) {
      parent.readFrom(current);
    }
  }

  final void readFrom(Computation current) {
    computation = current;
  }

  final boolean isOnDriver() {
    return dataset != null;
  }

  final Class<?> elementClass() {
    return elementClass == null ? Object.class : elementClass;
  }

  final <U> RDD<U> tagged(Dataset<U> other, @Nullable ClassTag<U> tag) {
    return of(context(), other, ClassTags.classOf(tag));
  }

  final <K, V> RDD<Tuple2<K, V>> pairs(Dataset<Tuple2<K, V>> other) {
    return of(context(), other, Tuple2.class);
  }

  private <V> RDD<V> zipped(
      Object function, boolean keepsPartitioner, ClassTag<V> tag, RDD<?>... others) {
    List<Dataset<?>> inputs = new ArrayList<>(List.of(dataset()));
    for (RDD<?> other : others) {
      inputs.add(other.dataset());
    }
    return tagged(
        Zips.zipPartitions(inputs, ScalaFunctions.overZippedPartitions(function), keepsPartitioner),
        tag);
  }

  private Object array(List<T> records) {
    return ClassTags.array(records, elementClass());
  }

  private Dependency<?>[] constructedWith() {
    return constructedWith == null ? new Dependency<?>[0] : constructedWith;
  }

  private Dependency<?>[] declaredDependencies() {
    Dependency<?>[] known = dependencies;
    if (known == null) {
      known = toArray(getDependencies());
      dependencies = known;
    }
    return known;
  }

  private void checkpointed() {
    dependencies = new Dependency<?>[0];
    constructedWith = null;
    clearDependencies();
  }

  private static Dependency<?>[] toArray(Seq<Dependency<?>> dependencies) {
    return ScalaCollections.list(dependencies).toArray(new Dependency<?>[0]);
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

  private record Same<T>() implements Function<T, T> {
    @Override
    public T call(T record) {
      return record;
    }
  }
}
