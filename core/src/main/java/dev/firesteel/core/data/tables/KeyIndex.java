package dev.firesteel.core.data.tables;

import org.jspecify.annotations.Nullable;

/** Finds a key's place in a column of distinct keys. */
interface KeyIndex {
  int ABSENT = -1;

  /** Multiplying by this spreads any pattern in a hash over the high bits, which pick the slot. */
  long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** Returns the key's place, after appending it to the column if it is new. */
  int add(@Nullable Object key);

  /** Returns the key's place, or {@link #ABSENT}. */
  int find(@Nullable Object key);

  /** The memory in use, apart from the column. */
  long bytes();

  /**
   * Loads what the search for each key will read. Gives the place that it would try first, or 0.
   */
  void guess(@Nullable Object[] coming, int[] places, int count);

  /** The length for a table that has become half full. Small ones skip a step, to rehash less. */
  static int grownLength(int length) {
    return length < 1 << 16 ? 4 * length : 2 * length;
  }
}
