package org.apache.spark.serializer;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.serializer.RecordReader;
import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.serializer.RecordUse;
import dev.firesteel.core.data.serializer.RecordWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** Gives programs the engine's own record serializer. */
final class RecordSerializerInstance extends SerializerInstance {
  interface Action<T extends @Nullable Object> {
    T run() throws IOException;
  }

  private final RecordSerializer records;
  private final @Nullable ClassLoader defaultLoader;

  /**
   * @param records from {@link #recordsFor}
   */
  RecordSerializerInstance(RecordSerializer records, @Nullable ClassLoader defaultLoader) {
    this.records = records;
    this.defaultLoader = defaultLoader;
  }

  /** What a serializer's instances share, so that making one is cheap. */
  static RecordSerializer recordsFor(Map<String, String> settings) {
    return new RecordSerializer(
        Settings.of(settings),
        () ->
            Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), Serializer.class.getClassLoader()));
  }

  @Override
  public <T extends @Nullable Object> ByteBuffer serialize(T value, ClassTag<T> type) {
    return with(defaultLoader, () -> ByteBuffer.wrap(records.serialize(value).toArray()));
  }

  @Override
  public <T extends @Nullable Object> T deserialize(ByteBuffer bytes, ClassTag<T> type) {
    return read(records.newReader(remainderOf(bytes)), defaultLoader);
  }

  @Override
  public <T extends @Nullable Object> T deserialize(
      ByteBuffer bytes, ClassLoader loader, ClassTag<T> type) {
    return read(records.newReader(remainderOf(bytes)), loader);
  }

  @Override
  public SerializationStream serializeStream(OutputStream sink) {
    RecordWriter writer = records.newWriter(sink, RecordUse.STORAGE);
    return new SerializationStream() {
      @Override
      public <T extends @Nullable Object> SerializationStream writeObject(
          T value, ClassTag<T> type) {
        return with(
            defaultLoader,
            () -> {
              writer.write(value);
              return this;
            });
      }

      @Override
      public void flush() {
        try {
          writer.finish();
          sink.flush();
        } catch (IOException e) {
          throw ExceptionUtils.asRuntimeException(e);
        }
      }

      @Override
      public void close() {
        try (sink) {
          writer.finish();
        } catch (IOException e) {
          throw ExceptionUtils.asRuntimeException(e);
        }
      }
    };
  }

  @Override
  public DeserializationStream deserializeStream(InputStream source) {
    RecordReader reader = records.newReader(source);
    return new DeserializationStream() {
      @Override
      public <T extends @Nullable Object> T readObject(ClassTag<T> type) {
        return read(reader, defaultLoader);
      }

      @Override
      boolean isKnownToHaveMore() {
        return with(null, reader::hasNext);
      }

      @Override
      public void close() {
        try {
          source.close();
        } catch (IOException e) {
          throw ExceptionUtils.asRuntimeException(e);
        }
      }
    };
  }

  private static InputStream remainderOf(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return new ByteArrayInputStream(bytes);
  }

  // The caller names the type, and knows whether it wrote null.
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
  private static <T extends @Nullable Object> T read(
      RecordReader reader, @Nullable ClassLoader loader) {
    return (T) with(loader, reader::read);
  }

  /** Runs an action with a context class loader, or with the thread's own if that is null. */
  static <T extends @Nullable Object> T with(@Nullable ClassLoader loader, Action<T> action) {
    Thread thread = Thread.currentThread();
    ClassLoader own = thread.getContextClassLoader();
    thread.setContextClassLoader(loader != null ? loader : own);
    try {
      return action.run();
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    } finally {
      thread.setContextClassLoader(own);
    }
  }
}
