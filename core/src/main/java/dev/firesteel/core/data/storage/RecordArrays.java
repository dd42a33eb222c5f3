package dev.firesteel.core.data.storage;

import dev.firesteel.core.data.tables.Foreseeable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Records in a list of modest arrays, so that growing copies nothing and no array is huge. */
final class RecordArrays {
  private static final int LONGEST_ARRAY = 8192;
  private static final @Nullable Object[] NONE = {};

  private final List<@Nullable Object[]> arrays = new ArrayList<>();
  private @Nullable Object[] last = NONE;
  private int filled;
  private long count;

  void add(@Nullable Object record) {
    if (filled == last.length) {
      last = new Object[(int) Math.min(LONGEST_ARRAY, count + 16)];
      arrays.add(last);
      filled = 0;
    }
    last[filled++] = record;
    count++;
  }

  /** To be called once, after the last record and before any reading. */
  void seal() {
    if (filled < last.length) {
      arrays.set(arrays.size() - 1, Arrays.copyOf(last, filled));
    }
    last = NONE;
  }

  long count() {
    return count;
  }

  Iterator<@Nullable Object> iterator(Runnable atEnd) {
    return new Reading(arrays, false, atEnd);
  }

  /** Reads the records for the last time, letting go of them on the way. */
  Iterator<@Nullable Object> drain(Runnable atEnd) {
    return new Reading(arrays, true, atEnd);
  }

  private static final class Reading implements Iterator<@Nullable Object>, Foreseeable {
    private final boolean draining;
    private List<@Nullable Object[]> arrays;
    private @Nullable Runnable atEnd;
    private @Nullable Object[] current = NONE;
    private int index;
    private int nextArray;

    Reading(List<@Nullable Object[]> arrays, boolean draining, Runnable atEnd) {
      this.arrays = arrays;
      this.draining = draining;
      this.atEnd = atEnd;
    }

    @Override
    public boolean hasNext() {
      return index < current.length || advance();
    }

    @Override
    public @Nullable Object next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return current[index++];
    }

    @Override
    public boolean hasNextAtHand() {
      return index < current.length;
    }

    private boolean advance() {
      index = 0;
      if (nextArray < arrays.size()) {
        current = draining ? arrays.set(nextArray++, NONE) : arrays.get(nextArray++);
        return true;
      }
      // The task may keep this iterator long after the partition has been evicted.
      arrays = List.of();
      current = NONE;
      Runnable action = atEnd;
      atEnd = null;
      if (action != null) {
        action.run();
      }
      return false;
    }
  }
}
