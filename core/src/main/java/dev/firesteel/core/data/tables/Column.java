package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.memory.RecordSizer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A growing list that can keep numbers unboxed for as long as all are of one {@link Primitive}
 * class. It is held in heap pages, so that growing copies little and needs no huge array.
 */
final class Column {
  private static final int PAGE_BITS = 13;
  private static final int PAGE_SIZE = 1 << PAGE_BITS;
  private static final int IN_PAGE = PAGE_SIZE - 1;
  private static final int FIRST_CAPACITY = 8;
  private static final int BOX_BYTES = 24;
  private static final int CACHE_LINE = 64;
  private static final long[][] NO_BITS = {};
  private static final Object[][] NO_OBJECTS = {};

  private final boolean mayUnbox;
  private @Nullable Primitive primitive;
  private long[][] bits = NO_BITS;
  private @Nullable Object[][] objects = NO_OBJECTS;
  private int size;
  private int capacity;

  private @Nullable RecordSizer sizer;
  private long reboxedBytes;
  private long objectBytes;
  private int taken;

  @SuppressWarnings("unused") // Keeps the compiler from dropping the loads of prefetch.
  private long prefetched;

  Column(boolean mayUnbox) {
    this.mayUnbox = mayUnbox;
  }

  int size() {
    return size;
  }

  /** The class of every element, or null if they are kept as objects. */
  @Nullable Primitive primitive() {
    return primitive;
  }

  /** Whether the column would be unboxed with this value in it. */
  boolean unboxes(@Nullable Object value) {
    Primitive kind = Primitive.of(value);
    return mayUnbox && kind != null && (kind == primitive || size == 0);
  }

  /** The memory in use, counting the objects that came through {@link #add} and were not taken. */
  long bytes() {
    long held = taken == 0 ? objectBytes : (long) (objectBytes * (1 - (double) taken / size));
    return (long) Long.BYTES * size + held;
  }

  void add(@Nullable Object value) {
    set(size, value);
    if (primitive == null) {
      if (sizer == null) {
        sizer = new RecordSizer();
      }
      objectBytes = reboxedBytes + sizer.add(value);
    }
  }

  /** Replaces an element, or appends one at {@link #size()}, without measuring it. */
  void set(int index, @Nullable Object value) {
    if (index == size) {
      extend(value);
    }
    if (primitive != null) {
      if (Primitive.of(value) == primitive) {
        bits[index >>> PAGE_BITS][index & IN_PAGE] = Primitive.unbox(value);
        return;
      }
      rebox(primitive);
    }
    objects[index >>> PAGE_BITS][index & IN_PAGE] = value;
  }

  @Nullable Object get(int index) {
    return primitive == null
        ? objects[index >>> PAGE_BITS][index & IN_PAGE]
        : primitive.box(bitsAt(index));
  }

  long bitsAt(int index) {
    return bits[index >>> PAGE_BITS][index & IN_PAGE];
  }

  /** Returns an element for the last time, and lets go of it. */
  @Nullable Object take(int index) {
    Object value = get(index);
    if (primitive == null) {
      objects[index >>> PAGE_BITS][index & IN_PAGE] = null;
      taken++;
      // It remembers the elements that it sampled.
      sizer = null;
    }
    return value;
  }

  /**
   * Loads scattered elements into the processor's cache. In these tight loops the misses overlap,
   * whereas whoever uses the elements would wait for one after the other.
   */
  void prefetch(int[] indexes, int from, int to) {
    long loaded = 0;
    if (primitive != null) {
      for (int i = from; i < to; i++) {
        loaded += bitsAt(indexes[i]);
      }
    } else {
      for (int i = from; i < to; i++) {
        loaded += get(indexes[i]) == null ? 0 : 1;
      }
      for (int i = from; i < to; i++) {
        loaded += get(indexes[i]) instanceof String text ? text.length() : 0;
      }
      for (int i = from; i < to; i++) {
        loaded += get(indexes[i]) instanceof String text ? loadLaterLines(text) : 0;
      }
    }
    prefetched = loaded;
  }

  private static int loadLaterLines(String text) {
    int last = text.length() - 1;
    return last < CACHE_LINE / 2
        ? 0
        : text.charAt(Math.min(CACHE_LINE, last))
            + text.charAt(Math.min(2 * CACHE_LINE, last))
            + text.charAt(Math.min(3 * CACHE_LINE, last));
  }

  private void extend(@Nullable Object value) {
    if (size == 0) {
      primitive = mayUnbox ? Primitive.of(value) : null;
    }
    if (size == capacity) {
      grow();
    }
    size++;
  }

  private void grow() {
    int page = size >>> PAGE_BITS;
    int length = Math.min(PAGE_SIZE, Math.max(FIRST_CAPACITY, 4 * size));
    if (primitive != null) {
      bits = page < bits.length ? bits : Arrays.copyOf(bits, 2 * page + 1);
      bits[page] = bits[page] == null ? new long[length] : Arrays.copyOf(bits[page], length);
    } else {
      objects = page < objects.length ? objects : Arrays.copyOf(objects, 2 * page + 1);
      objects[page] =
          objects[page] == null ? new Object[length] : Arrays.copyOf(objects[page], length);
    }
    capacity = (page << PAGE_BITS) + length;
  }

  private void rebox(Primitive kind) {
    objects = new Object[bits.length][];
    for (int page = 0; page < bits.length && bits[page] != null; page++) {
      objects[page] = new Object[bits[page].length];
    }
    for (int index = 0; index < size; index++) {
      objects[index >>> PAGE_BITS][index & IN_PAGE] = kind.box(bitsAt(index));
    }
    primitive = null;
    bits = NO_BITS;
    reboxedBytes = (long) BOX_BYTES * size;
  }
}
