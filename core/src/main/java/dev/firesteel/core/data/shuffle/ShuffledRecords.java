package dev.firesteel.core.data.shuffle;

import dev.firesteel.core.data.keys.Keys;
import dev.firesteel.core.data.serializer.RecordReader;
import dev.firesteel.core.data.tables.FreshRecords;
import dev.firesteel.core.data.task.TaskCounters;
import java.io.IOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Decodes a reducer's input. */
final class ShuffledRecords<K extends @Nullable Object, V extends @Nullable Object>
    implements Iterator<Tuple2<K, V>>, FreshRecords {
  private final RecordReader reader;
  private final TaskCounters counters;
  private final Consumer<Object> keyCheck;

  ShuffledRecords(RecordReader reader, TaskCounters counters, Consumer<Object> keyCheck) {
    this.keyCheck = keyCheck;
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
  public RecordReader reader() {
    return reader;
  }

  @Override
  @SuppressWarnings("unchecked") // The map tasks wrote pairs of these types.
  public Tuple2<K, V> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    try {
      counters.shuffleReadRecords++;
      Tuple2<Object, Object> pair = reader.readPair();
      Object key = pair._1();
      if (!Keys.isPlain(key) && key != null) {
        keyCheck.accept(key);
      }
      return (Tuple2<K, V>) pair;
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }
}
