package org.apache.spark.util;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A list of everything that was added. */
public class CollectionAccumulator<T> extends AccumulatorV2<T, List<T>> {
  private static final long serialVersionUID = 1L;

  private final List<T> items = new ArrayList<>();

  @Override
  public synchronized boolean isZero() {
    return items.isEmpty();
  }

  @Override
  public CollectionAccumulator<T> copy() {
    CollectionAccumulator<T> copy = new CollectionAccumulator<>();
    copy.merge(this);
    return copy;
  }

  @Override
  public CollectionAccumulator<T> copyAndReset() {
    return new CollectionAccumulator<>();
  }

  @Override
  public synchronized void reset() {
    items.clear();
  }

  @Override
  public synchronized void add(T v) {
    items.add(v);
  }

  @Override
  public void merge(AccumulatorV2<T, List<T>> other) {
    List<T> added = other.value();
    synchronized (this) {
      items.addAll(added);
    }
  }

  /** Replaces what has been added. */
  public synchronized void setValue(List<T> newValue) {
    items.clear();
    items.addAll(newValue);
  }

  /** A snapshot, which cannot be changed. */
  @Override
  public synchronized List<T> value() {
    return Collections.unmodifiableList(new ArrayList<>(items));
  }
}
