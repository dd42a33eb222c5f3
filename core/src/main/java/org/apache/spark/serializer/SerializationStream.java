package org.apache.spark.serializer;

import java.io.Closeable;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;
import scala.reflect.ClassTag;

/** Writes objects one after another. Closing it closes the stream below. */
public abstract class SerializationStream implements Closeable {
  public abstract <T extends @Nullable Object> SerializationStream writeObject(
      T value, ClassTag<T> type);

  public <T extends @Nullable Object> SerializationStream writeKey(T key, ClassTag<T> type) {
    return writeObject(key, type);
  }

  public <T extends @Nullable Object> SerializationStream writeValue(T value, ClassTag<T> type) {
    return writeObject(value, type);
  }

  public <T extends @Nullable Object> SerializationStream writeAll(
      Iterator<T> values, ClassTag<T> type) {
    while (values.hasNext()) {
      writeObject(values.next(), type);
    }
    return this;
  }

  public abstract void flush();

  @Override
  public abstract void close();
}
