package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.keys.Keys;
import dev.firesteel.core.data.task.TaskScope;
import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The order that a sort was asked for, and the fastest stable way to bring keys into it. */
final class SortOrder implements Comparator<@Nullable Object> {
  private final @Nullable Comparator<@Nullable Object> comparator;
  private final boolean ascending;

  private record Row(@Nullable Object key, int number) {}

  /**
   * @param comparator null for the natural order
   */
  SortOrder(@Nullable Comparator<@Nullable Object> comparator, boolean ascending) {
    boolean natural = Comparator.naturalOrder().equals(comparator);
    boolean reversed = Comparator.reverseOrder().equals(comparator);
    this.comparator = natural || reversed ? null : comparator;
    this.ascending = ascending != reversed;
  }

  @Override
  public int compare(@Nullable Object left, @Nullable Object right) {
    return ascending ? compareAscending(left, right) : compareAscending(right, left);
  }

  private int compareAscending(@Nullable Object left, @Nullable Object right) {
    return comparator == null ? Keys.compare(left, right) : comparator.compare(left, right);
  }

  /** Returns the numbers of the rows in this order. */
  int[] arrange(Column keys, TaskScope task) {
    int[] rows = new int[keys.size()];
    for (int row = 0; row < rows.length; row++) {
      rows[row] = row;
    }
    Primitive primitive = keys.primitive();
    if (comparator == null && primitive != null) {
      sortNumbers(keys, primitive, rows);
    } else if (comparator == null && StringSort.accepts(keys)) {
      new StringSort(keys, rows, ascending).sort(task);
    } else {
      sortByComparing(keys, rows, task);
    }
    return rows;
  }

  private void sortNumbers(Column keys, Primitive primitive, int[] rows) {
    long[] ranks = new long[rows.length];
    for (int row = 0; row < rows.length; row++) {
      long rank = primitive.rank(keys.bitsAt(row));
      ranks[row] = ascending ? rank : ~rank;
    }
    new RadixSort(ranks, rows).sort(0, rows.length);
  }

  private void sortByComparing(Column keys, int[] rows, TaskScope task) {
    Row[] sorted = new Row[rows.length];
    for (int row = 0; row < rows.length; row++) {
      sorted[row] = new Row(keys.get(row), row);
    }
    Arrays.sort(
        sorted,
        (left, right) -> {
          task.throwIfKilled();
          return compare(left.key(), right.key());
        });
    for (int i = 0; i < rows.length; i++) {
      rows[i] = sorted[i].number();
    }
  }

  /** The memory that {@link #arrange} needs for each key. */
  int bytesPerRow(Column keys) {
    // A comparator is given boxes.
    return comparator != null && keys.primitive() != null ? 60 : 36;
  }
}
