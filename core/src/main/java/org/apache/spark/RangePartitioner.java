package org.apache.spark;

import dev.firesteel.core.data.keys.Keys;
import dev.firesteel.core.data.serializer.RecordSequence;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
