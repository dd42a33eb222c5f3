package dev.firesteel.core.plan.operations;

import dev.firesteel.core.data.serializer.RecordReader;
import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.plan.lineage.Lineage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;

/** A program's zero value. Functions may change it in place, so each use gets a copy of its own. */
sealed interface Zero<T> extends Serializable {
  /** A source of copies, for one thread. */
  Supplier<T> copies(RecordSerializer serializer);

  static <T> Zero<T> of(T value, Lineage lineage) {
    if (value == null
        || value instanceof Integer
        || value instanceof Long
        || value instanceof Double
        || value instanceof String
        || value instanceof Boolean) {
      return new Shared<>(value);
    }
    try {
      return new Copied<>(lineage.services().serializer().serialize(value).toArray());
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(
          new SparkException(
              "Task not serializable: the zero value cannot be copied. " + e.getMessage(), e));
    }
  }

  /** An immutable value. */
  record Shared<T>(T value) implements Zero<T>, Supplier<T> {
    @Override
    public Supplier<T> copies(RecordSerializer serializer) {
      return this;
    }

    @Override
    public T get() {
      return value;
    }
  }

  /** Any other value, as a block of one record. */
  record Copied<T>(byte[] block) implements Zero<T> {
    @Override
    public Supplier<T> copies(RecordSerializer serializer) {
      // One reader serves every key: making a reader costs more than reading a small value.
      RecordReader reader = serializer.newReader(new Endless(block));
      return new Supplier<>() {
        @Override
        @SuppressWarnings("unchecked") // The block was written from a T.
        public T get() {
          try {
            return (T) Objects.requireNonNull(reader.read());
          } catch (IOException e) {
            throw ExceptionUtils.asRuntimeException(e);
          }
        }
      };
    }
  }

  /** The same bytes, over and over. */
  final class Endless extends InputStream {
    private final ByteArrayInputStream bytes;

    private Endless(byte[] block) {
      bytes = new ByteArrayInputStream(block);
    }

    @Override
    public int read() {
      return rewound().read();
    }

    @Override
    public int read(byte[] target, int offset, int length) {
      return rewound().read(target, offset, length);
    }

    private ByteArrayInputStream rewound() {
      if (bytes.available() == 0) {
        bytes.reset();
      }
      return bytes;
    }
  }
}
