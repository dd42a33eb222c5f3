package org.apache.spark;

import dev.firesteel.core.data.keys.Keys;
import dev.firesteel.core.data.serializer.RecordSequence;
import dev.firesteel.core.plan.operations.Sorting;
import dev.firesteel.core.plan.scalaapi.Orderings;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.Tuple2;
import scala.math.Ordering;
import scala.reflect.ClassTag;

/** Partitions sortable keys into consecutive ranges. */
public class RangePartitioner<K, V> extends Partitioner {
  private static final long serialVersionUID = 1L;

  private final List<K> bounds;
  private final @Nullable Comparator<K> comparator;
  private final boolean ascending;

  /**
   * @param bounds the largest key of each range but the last, smallest first in either direction
   * @param comparator the order of keys, or null for their natural order
   * @param ascending whether the first partition holds the smallest keys
   */
  public RangePartitioner(List<K> bounds, @Nullable Comparator<K> comparator, boolean ascending) {
    // Bounds are keys, which perhaps only Kryo can carry, so they travel as records do.
    this.bounds = RecordSequence.copyOf(bounds);
    this.comparator = comparator;
    this.ascending = ascending;
  }

  /** Runs a job at once, to sample the keys. There may be fewer partitions than asked for. */
  public RangePartitioner(
      int partitions,
      RDD<? extends Product2<K, V>> rdd,
      boolean ascending,
      Ordering<K> ordering,
      ClassTag<K> tag) {
    this(
        Sorting.rangeBounds(
            rdd.dataset().map(pair -> new Tuple2<K, Boolean>(pair._1(), true), false),
            Orderings.ofKeys(ordering),
            partitions),
        Orderings.ofKeys(ordering),
        ascending);
  }

  /** The engine chooses the size of the sample, so the hint is not used. */
  public RangePartitioner(
      int partitions,
      RDD<? extends Product2<K, V>> rdd,
      boolean ascending,
      int samplePointsPerPartitionHint,
      Ordering<K> ordering,
      ClassTag<K> tag) {
    this(partitions, rdd, ascending, ordering, tag);
  }

  /** Whether the ranges follow this order, in either direction. Null is the natural order. */
  public boolean isOrderedBy(@Nullable Comparator<?> order) {
    return Objects.equals(comparator, order);
  }

  @Override
  public int numPartitions() {
    return bounds.size() + 1;
  }

  @Override
  public int getPartition(@Nullable Object key) {
    int low = 0;
    int high = bounds.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (compare(key, bounds.get(middle)) > 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return ascending ? low : bounds.size() - low;
  }

  @SuppressWarnings("unchecked")
  private int compare(@Nullable Object key, K bound) {
    return comparator == null ? Keys.compare(key, bound) : comparator.compare((K) key, bound);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RangePartitioner<?, ?> that
        && ascending == that.ascending
        && Objects.equals(comparator, that.comparator)
        && bounds.equals(that.bounds);
  }

  @Override
  public int hashCode() {
    return 31 * bounds.hashCode() + Boolean.hashCode(ascending);
  }
}
