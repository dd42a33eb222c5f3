package dev.firesteel.core.keyed;

import dev.firesteel.core.keys.Keys;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Reads sorted runs as one, and deletes each at its end. Among equal keys, an earlier run's pairs
 * come first.
 */
final class Merge implements Iterator<Tuple2<Object, Object>> {
  private final @Nullable SortOrder order;
  private final PriorityQueue<Cursor> waiting = new PriorityQueue<>();
  private @Nullable Cursor first;

  /**
   * @param order the order of the runs, or null if that is by fingerprint
   */
  Merge(List<RecordFile> runs, @Nullable SortOrder order) {
    this.order = order;
    for (int number = 0; number < runs.size(); number++) {
      waiting.add(new Cursor(runs.get(number), number));
    }
    first = waiting.poll();
  }

  @Override
  public boolean hasNext() {
    return first != null;
  }

  /** Whether there is a next key, and it has this fingerprint. */
  boolean isAt(long fingerprint) {
    return first != null && first.fingerprint == fingerprint;
  }

  /** The fingerprint of the next key. */
  long fingerprint() {
    return Objects.requireNonNull(first).fingerprint;
  }

  @Override
  public Tuple2<Object, Object> next() {
    Cursor cursor = first;
    if (cursor == null) {
      throw new NoSuchElementException();
    }
    Tuple2<Object, Object> pair = cursor.pair;
    if (cursor.pairs.hasNext()) {
      cursor.pair = cursor.read();
      if (!waiting.isEmpty() && waiting.element().compareTo(cursor) < 0) {
        first = waiting.poll();
        waiting.add(cursor);
      }
    } else {
      cursor.run.delete();
      first = waiting.poll();
    }
    return pair;
  }

  private final class Cursor implements Comparable<Cursor> {
    final RecordFile run;
    final int number;
    final Iterator<Object> pairs;
    Tuple2<Object, Object> pair;
    long fingerprint;

    Cursor(RecordFile run, int number) {
      this.run = run;
      this.number = number;
      this.pairs = run.read();
      this.pair = read();
    }

    @SuppressWarnings("unchecked")
    Tuple2<Object, Object> read() {
      Tuple2<Object, Object> next = (Tuple2<Object, Object>) pairs.next();
      if (order == null) {
        fingerprint = Keys.fingerprint(next._1());
      }
      return next;
    }

    @Override
    public int compareTo(Cursor other) {
      int byKey =
          order == null
              ? Long.compare(fingerprint, other.fingerprint)
              : order.compare(pair._1(), other.pair._1());
      return byKey != 0 ? byKey : Integer.compare(number, other.number);
    }
  }
}
