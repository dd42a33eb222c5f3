package org.apache.spark.serializer;

import java.io.Closeable;
import java.io.EOFException;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;
import scala.reflect.ClassTag;

/** Reads what a {@link SerializationStream} wrote. Closing it closes the stream below. */
public abstract class DeserializationStream implements Closeable {
  /** Throws an undeclared {@link EOFException} after the last one. */
  public abstract <T extends @Nullable Object> T readObject(ClassTag<T> type);

  public <T extends @Nullable Object> T readKey(ClassTag<T> type) {
    return readObject(type);
  }

  public <T extends @Nullable Object> T readValue(ClassTag<T> type) {
    return readObject(type);
  }

  @Override
  public abstract void close();

  /** The remaining objects. The stream is closed after the last. */
  public Iterator<Object> asIterator() {
    return new UntilEnd<>(() -> readObject(ClassTag.Any()));
  }

  public Iterator<Tuple2<Object, Object>> asKeyValueIterator() {
    return new UntilEnd<>(() -> new Tuple2<>(readKey(ClassTag.Any()), readValue(ClassTag.Any())));
  }

  /** Lets an iterator tell a stream that was cut short from one that has ended. */
  boolean isKnownToHaveMore() {
    return false;
  }

  private final class UntilEnd<T extends @Nullable Object> extends AbstractIterator<T> {
    private final Supplier<T> reader;
    private final List<T> ahead = new ArrayList<>(1);
    private boolean ended;

    UntilEnd(Supplier<T> reader) {
      this.reader = reader;
    }

    @Override
    public boolean hasNext() {
      if (ahead.isEmpty() && !ended) {
        boolean more = isKnownToHaveMore();
        try {
          ahead.add(reader.get());
        } catch (Exception e) {
          if (more || !(e instanceof EOFException)) {
            throw e;
          }
          ended = true;
          close();
        }
      }
      return !ahead.isEmpty();
    }

    @Override
    public T next() {
      if (!hasNext()) {
        throw new NoSuchElementException("The stream has ended");
      }
      return ahead.remove(0);
    }
  }
}
