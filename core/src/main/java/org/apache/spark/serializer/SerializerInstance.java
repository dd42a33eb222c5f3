package org.apache.spark.serializer;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** Turns objects into bytes and back. Failures are thrown undeclared, as Scala throws them. */
public abstract class SerializerInstance {
  public abstract <T extends @Nullable Object> ByteBuffer serialize(T value, ClassTag<T> type);

  public abstract <T extends @Nullable Object> T deserialize(ByteBuffer bytes, ClassTag<T> type);

  public abstract <T extends @Nullable Object> T deserialize(
      ByteBuffer bytes, ClassLoader loader, ClassTag<T> type);

  public abstract SerializationStream serializeStream(OutputStream sink);

  public abstract DeserializationStream deserializeStream(InputStream source);
}
