package dev.firesteel.core.data.tables;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Holds one combiner for each key, and gives them back in the order in which keys arrived. */
final class CombineBuffer implements Iterator<Tuple2<Object, Object>> {

  private final Aggregator<Object, Object> aggregator;
  private final KeyTable keys = new KeyTable();
  private final Column combiners = new Column(true);
  private @Nullable CombinerSizes sizes;
  private long bytesWhileAdding;
  private int given;

  CombineBuffer(Aggregator<Object, Object> aggregator) {
    this.aggregator = aggregator;
  }

  int keyCount() {
    return keys.size();
  }

  boolean gainsFromPrefetching() {
    return keys.gainsFromPrefetching();
  }

  /** Loads what adding these keys will read. The second array is scratch. */
  void prefetch(@Nullable Object[] coming, int[] guesses, int count) {
    keys.prefetch(coming, guesses, count);
    combiners.prefetch(guesses, 0, count);
  }

  boolean contains(@Nullable Object key) {
    return keys.find(key) != KeyIndex.ABSENT;
  }

  /** Returns whether the key is new. */
  boolean add(@Nullable Object key, @Nullable Object value, boolean isCombiner) {
    int id = keys.add(key);
    boolean isNew = id == combiners.size();
    if (isNew) {
      combiners.set(id, aggregator.folded(true, null, value, isCombiner));
    } else {
      Object before = combiners.get(id);
      Object after = aggregator.folded(false, before, value, isCombiner);
      // Storing a reference costs the collector work, even if it is the same one.
      if (combiners.primitive() != null || after != before) {
        combiners.set(id, after);
      }
    }
    boolean resized = isNew;
    if (combiners.primitive() == null) {
      if (sizes == null) {
        sizes = new CombinerSizes(combiners);
      }
      resized |= sizes.afterUpdate(id, isNew, value);
    }
    if (resized) {
      bytesWhileAdding = measure();
    }
    return isNew;
  }

  long bytes() {
    return given == 0 ? bytesWhileAdding : measure();
  }

  private long measure() {
    long objects = sizes == null ? 0 : sizes.bytes();
    if (given > 0) {
      objects = (long) (objects * (1 - (double) given / keys.size()));
    }
    return keys.bytes() + combiners.bytes() + objects;
  }

  @Override
  public boolean hasNext() {
    return given < keys.size();
  }

  @Override
  public Tuple2<Object, Object> next() {
    int id = given++;
    return new Tuple2<>(keys.take(id), combiners.take(id));
  }
}
