package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.task.TaskScope;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;

/**
 * Sorts strings in their natural order by radix, eight bytes at a time. Strings that tie on those
 * are sorted again on the eight that follow whatever they have in common.
 */
final class StringSort {
  private final Column keys;
  private final int[] rows;
  private final long[] ranks;
  private final RadixSort radix;
  private final long reversal;
  private final Deque<Range> unsorted = new ArrayDeque<>();

  /** Rows whose strings agree, as far as they go, on the first {@code depth} characters. */
  private record Range(int from, int to, int depth) {}

  StringSort(Column keys, int[] rows, boolean ascending) {
    this.keys = keys;
    this.rows = rows;
    this.ranks = new long[rows.length];
    this.radix = new RadixSort(ranks, rows);
    this.reversal = ascending ? 0 : -1;
  }

  static boolean accepts(Column keys) {
    for (int row = 0; row < keys.size(); row++) {
      if (!(keys.get(row) instanceof String)) {
        return false;
      }
    }
    return keys.size() > 0;
  }

  void sort(TaskScope task) {
    unsorted.push(new Range(0, rows.length, 0));
    while (!unsorted.isEmpty()) {
      task.throwIfKilled();
      Range range = unsorted.pop();
      sort(range.from(), range.to(), sharedDepth(range));
    }
  }

  private void sort(int from, int to, int depth) {
    if (allEndBy(from, to, depth)) {
      // A rank pads a short string with NULs, so only length tells it from one that has them.
      for (int i = from; i < to; i++) {
        ranks[i] = textAt(i).length() ^ reversal;
      }
      radix.sort(from, to);
      return;
    }
    int characters = Long.BYTES;
    if (!rank(from, to, depth, Byte.SIZE)) {
      characters = Long.BYTES / Character.BYTES;
      rank(from, to, depth, Character.SIZE);
    }
    radix.sort(from, to);
    for (int start = from, end = from + 1; end <= to; end++) {
      if (end == to || ranks[end] != ranks[start]) {
        if (end - start > 1) {
          unsorted.push(new Range(start, end, depth + characters));
        }
        start = end;
      }
    }
  }

  /**
   * Compares in ever longer strides, so that a pair's long agreement is not read again and again.
   */
  private int sharedDepth(Range range) {
    String first = textAt(range.from());
    int depth = range.depth();
    for (int stride = 1; ; stride = Math.min(2 * stride, first.length() - depth)) {
      int shared = Math.min(depth + stride, first.length());
      for (int i = range.from() + 1; i < range.to() && shared > depth; i++) {
        shared = agreement(first, textAt(i), depth, shared);
      }
      if (shared <= depth) {
        return depth;
      }
      if (shared < depth + stride) {
        return shared;
      }
      depth = shared;
    }
  }

  private static int agreement(String first, String second, int from, int to) {
    int end = Math.min(to, second.length());
    int at = from;
    while (at < end && first.charAt(at) == second.charAt(at)) {
      at++;
    }
    return at;
  }

  private boolean allEndBy(int from, int to, int depth) {
    for (int i = from; i < to; i++) {
      if (textAt(i).length() > depth) {
        return false;
      }
    }
    return true;
  }

  /** Returns false if a character does not fit the given width. */
  private boolean rank(int from, int to, int depth, int characterBits) {
    int end = depth + Long.SIZE / characterBits;
    for (int i = from; i < to; i++) {
      String text = textAt(i);
      long rank = 0;
      for (int at = depth; at < end; at++) {
        int character = at < text.length() ? text.charAt(at) : 0;
        if (character >>> characterBits != 0) {
          return false;
        }
        rank = rank << characterBits | character;
      }
      ranks[i] = rank ^ Long.MIN_VALUE ^ reversal;
    }
    return true;
  }

  private String textAt(int position) {
    return (String) Objects.requireNonNull(keys.get(rows[position]));
  }
}
