package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.serializer.RecordSequence;
import java.util.AbstractList;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** The values of one key, in a single array of their own: an unmodifiable list. */
final class Group extends AbstractList<Object> implements RecordSequence<Object>, RandomAccess {
  private static final long serialVersionUID = 1L;

  /** More values would leave the processor's cache again before they are used. */
  private static final int MOST_PREFETCHED = 4096;

  private static final Group EMPTY = new Group(new Object[0]);

  private final @Nullable Object[] values;

  private Group(@Nullable Object[] values) {
    this.values = values;
  }

  /** Takes over the array. */
  static Group of(@Nullable Object[] values) {
    return values.length == 0 ? EMPTY : new Group(values);
  }

  /**
   * Takes values out of a column. Numbers are boxed here, once, so that each pass sees the same.
   *
   * @param rows the rows, of which {@code from} up to {@code to} are taken; null if those are the
   *     rows
   */
  static Group take(Column values, int @Nullable [] rows, int from, int to) {
    if (from == to) {
      return EMPTY;
    }
    @Nullable Object[] objects = new Object[to - from];
    if (rows != null && objects.length <= MOST_PREFETCHED) {
      values.prefetch(rows, from, to);
    }
    for (int i = from; i < to; i++) {
      objects[i - from] = values.take(rows == null ? i : rows[i]);
    }
    return new Group(objects);
  }

  @Override
  public @Nullable Object get(int index) {
    return values[index];
  }

  @Override
  public int size() {
    return values.length;
  }

  private Object writeReplace() {
    return RecordSequence.serialForm(this);
  }
}
