package org.apache.spark.rdd;

import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.operations.Sorting;
import dev.firesteel.core.plan.scalaapi.Orderings;
import java.util.Objects;
import org.apache.spark.Aggregator;
import org.apache.spark.Partitioner;
import org.apache.spark.serializer.Serializer;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.Some;
import scala.Tuple2;
import scala.math.Ordering;
import scala.reflect.ClassTag;

/** Pairs dealt out by a partitioner, and combined or sorted if the setters ask for it. */
public class ShuffledRDD<K, V, C> extends ComposedRDD<Tuple2<K, C>> {
  private static final long serialVersionUID = 1L;
  private transient @Nullable RDD<? extends Product2<K, V>> prev;
  private final Partitioner part;
  private transient @Nullable Ordering<K> keyOrdering;
  private transient @Nullable Aggregator<K, V, C> aggregator;
  private boolean mapSideCombine;

  public ShuffledRDD(
      RDD<? extends Product2<K, V>> prev,
      Partitioner part,
      ClassTag<K> keyTag,
      ClassTag<V> valueTag,
      ClassTag<C> combinerTag) {
    super(prev.context(), Tuple2.class);
    this.prev = prev;
    this.part = part;
    // Left for later, each of a long chain would wait on the stack for the one before it.
    prev.dataset().define();
  }

  public @Nullable RDD<? extends Product2<K, V>> prev() {
    return prev;
  }

  /** The serializer is not used: every shuffle follows {@code spark.serializer}. */
  public ShuffledRDD<K, V, C> setSerializer(@Nullable Serializer serializer) {
    return this;
  }

  public ShuffledRDD<K, V, C> setKeyOrdering(@Nullable Ordering<K> keyOrdering) {
    this.keyOrdering = keyOrdering;
    return this;
  }

  public ShuffledRDD<K, V, C> setAggregator(@Nullable Aggregator<K, V, C> aggregator) {
    this.aggregator = aggregator;
    return this;
  }

  public ShuffledRDD<K, V, C> setMapSideCombine(boolean mapSideCombine) {
    this.mapSideCombine = mapSideCombine;
    return this;
  }

  @Override
  public Some<Partitioner> partitioner() {
    return new Some<>(part);
  }

  @Override
  public void clearDependencies() {
    super.clearDependencies();
    prev = null;
  }

  @Override
  @SuppressWarnings("unchecked") // With no aggregator, the values are the combiners.
  Dataset<Tuple2<K, C>> compose() {
    Dataset<Tuple2<K, V>> pairs = tuplesOf(Objects.requireNonNull(prev));
    Dataset<Tuple2<K, C>> shuffled =
        aggregator == null
            ? (Dataset<Tuple2<K, C>>)
                (Dataset<?>) Dataset.shuffle(pairs, pairs.lineage().checked(part))
            : new PairRDDFunctions<>(pairs(pairs), null, null, null)
                .combineByKey(
                    aggregator.createCombiner(),
                    aggregator.mergeValue(),
                    aggregator.mergeCombiners(),
                    part,
                    mapSideCombine,
                    null)
                .dataset();
    return keyOrdering == null
        ? shuffled
        : Sorting.sortWithinPartitions(shuffled, part, Orderings.ofKeys(keyOrdering));
  }

  /** The engine's pairs are tuples, but these classes take any {@code Product2}. */
  @SuppressWarnings("unchecked") // The class of the records was tested.
  static <K, V> Dataset<Tuple2<K, V>> tuplesOf(RDD<? extends Product2<K, V>> pairs) {
    return pairs.elementClass() == Tuple2.class
        ? (Dataset<Tuple2<K, V>>) pairs.dataset()
        : pairs.dataset().map(pair -> new Tuple2<>(pair._1(), pair._2()), true);
  }
}
