package dev.firesteel.core.shuffle;

import dev.firesteel.core.serializer.RecordReader;
import dev.firesteel.core.task.TaskCounters;
import java.io.IOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Decodes a reducer's input. */
final class ShuffledRecords<K extends @Nullable Object, V extends @Nullable Object>
    implements Iterator<Tuple2<K, V>> {
  private final RecordReader reader;
  private final TaskCounters counters;

  ShuffledRecords(RecordReader reader, TaskCounters counters) {
    this.reader = reader;
    this.counters = counters;
  }

  @Override
  public boolean hasNext() {
    try {
      return reader.hasNext();
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  @Override
  @SuppressWarnings("unchecked") // The map tasks wrote pairs of these types.
  public Tuple2<K, V> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    try {
      counters.shuffleReadRecords++;
      return (Tuple2<K, V>) reader.readPair();
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }
}
