package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.task.TaskScope;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Holds pairs, and gives them back sorted by key. */
final class SortBuffer implements Iterator<Tuple2<Object, Object>> {
  private static final int PREFETCHED_ROWS = 64;

  private final SortOrder order;
  private final TaskScope task;
  private final Column keys = new Column(true);
  private final Column values = new Column(true);
  private int @Nullable [] rows;
  private int given;

  SortBuffer(SortOrder order, TaskScope task) {
    this.order = order;
    this.task = task;
  }

  void add(@Nullable Object key, @Nullable Object value) {
    keys.add(key);
    values.add(value);
  }

  long bytes() {
    int bytesPerRow = rows == null ? order.bytesPerRow(keys) : Integer.BYTES;
    return keys.bytes() + values.bytes() + (long) bytesPerRow * keys.size();
  }

  @Override
  public boolean hasNext() {
    return given < keys.size();
  }

  @Override
  public Tuple2<Object, Object> next() {
    if (rows == null) {
      rows = order.arrange(keys, task);
    }
    if (given % PREFETCHED_ROWS == 0) {
      int end = Math.min(given + PREFETCHED_ROWS, rows.length);
      keys.prefetch(rows, given, end);
      values.prefetch(rows, given, end);
    }
    int row = rows[given++];
    return new Tuple2<>(keys.take(row), values.take(row));
  }
}
