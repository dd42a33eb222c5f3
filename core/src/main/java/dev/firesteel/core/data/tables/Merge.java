package dev.firesteel.core.data.tables;

import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Reads sorted runs as one, and deletes each at its end. Among equal keys, an earlier run's pairs
 * come first.
 */
final class Merge implements Iterator<Tuple2<Object, Object>> {
  private final SortOrder order;
  private final PriorityQueue<Cursor> waiting = new PriorityQueue<>();
  private @Nullable Cursor first;

  Merge(List<RecordFile> runs, SortOrder order) {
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

  @Override
  public Tuple2<Object, Object> next() {
    Cursor cursor = first;
    if (cursor == null) {
      throw new NoSuchElementException();
    }
    Tuple2<Object, Object> pair = cursor.pair;
    if (cursor.pairs.hasNext()) {
      cursor.pair = cursor.pairs.next();
      if (!waiting.isEmpty() && waiting.element().compareTo(cursor) < 0) {
        first = waiting.poll();
        waiting.add(cursor);
      }
    } else {

      first = waiting.poll();
    }
    return pair;
  }

  private final class Cursor implements Comparable<Cursor> {

    final int number;
    final Iterator<Tuple2<Object, Object>> pairs;
    Tuple2<Object, Object> pair;

    Cursor(RecordFile run, int number) {

      this.number = number;
      this.pairs = run.drain();
      this.pair = pairs.next();
    }

    @Override
    public int compareTo(Cursor other) {
      int byKey = order.compare(pair._1(), other.pair._1());
      return byKey != 0 ? byKey : Integer.compare(number, other.number);
    }
  }
}
