package dev.firesteel.core.keyed;

import dev.firesteel.core.serializer.RecordSequence;
import java.util.AbstractList;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** The values of one key, in a single array of their own: an unmodifiable list. */
abstract sealed class Group extends AbstractList<Object>
    implements RecordSequence<Object>, RandomAccess {
  private static final long serialVersionUID = 1L;
  private static final Group EMPTY = new OfObjects(new Object[0]);

  /**
   * Takes values out of a column.
   *
   * @param rows the rows, of which {@code from} up to {@code to} are taken; null if those are the
   *     rows
   */
  static Group take(Column values, int @Nullable [] rows, int from, int to) {
    if (from == to) {
      return EMPTY;
    }
    Primitive primitive = values.primitive();
    if (primitive != null) {
      long[] bits = new long[to - from];
      for (int i = from; i < to; i++) {
        bits[i - from] = values.bitsAt(rows == null ? i : rows[i]);
      }
      return new OfNumbers(primitive, bits);
    }
    Object[] objects = new Object[to - from];
    for (int i = from; i < to; i++) {
      objects[i - from] = values.take(rows == null ? i : rows[i]);
    }
    return new OfObjects(objects);
  }

  final Object writeReplace() {
    return RecordSequence.serialForm(this);
  }

  private static final class OfObjects extends Group {
    private static final long serialVersionUID = 1L;

    private final Object[] values;

    OfObjects(Object[] values) {
      this.values = values;
    }

    @Override
    public Object get(int index) {
      return values[index];
    }

    @Override
    public int size() {
      return values.length;
    }
  }

  private static final class OfNumbers extends Group {
    private static final long serialVersionUID = 1L;

    private final Primitive primitive;
    private final long[] bits;

    OfNumbers(Primitive primitive, long[] bits) {
      this.primitive = primitive;
      this.bits = bits;
    }

    @Override
    public Object get(int index) {
      return primitive.box(bits[index]);
    }

    @Override
    public int size() {
      return bits.length;
    }
  }
}
