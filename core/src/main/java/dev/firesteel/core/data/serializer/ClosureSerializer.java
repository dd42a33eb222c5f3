package dev.firesteel.core.data.serializer;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;

/**
 * Serializes code and exceptions, with Java serialization's meaning whatever {@code
 * spark.serializer} says. Thread-safe.
 */
public final class ClosureSerializer {
  private final Codecs codecs;

  /** One whose closures may hold, in a {@link RecordSequence}, whatever {@code records} carries. */
  public ClosureSerializer(RecordSerializer records) {
    this.codecs = new Codecs(records.codecs());
  }

  /** Fails as {@link #serialize} would, but keeps no bytes. */
  public void checkSerializable(Object closure) {
    writeClosure(closure, OutputStream.nullOutputStream());
  }

  /** Throws an undeclared {@code SparkException} that says what is not serializable, and where. */
  public ChunkedBytes serialize(Object closure) {
    ChunkedBytes.Output bytes = new ChunkedBytes.Output();
    writeClosure(closure, bytes);
    return bytes.toBytes();
  }

  /**
   * A thread-safe source of private copies, each decoded on the thread that asks for it. A closure
   * that is provably immutable is decoded once and shared. A failure to decode is thrown by {@code
   * get}, undeclared, and is not remembered.
   */
  public <T> Supplier<T> copier(ChunkedBytes closure) {
    return new Copier<>(closure);
  }

  /** Never fails: beside the exception goes a stand-in, for when that cannot travel. */
  public byte[] serializeThrowable(Throwable failure) {
    ChunkedBytes.Output both = new ChunkedBytes.Output();
    try {
      write(StandInException.of(failure), both);
      ChunkedBytes.Output original = new ChunkedBytes.Output();
      write(failure, original);
      original.toBytes().writeTo(both);
      return both.toBytes().toArray();
    } catch (IOException | RuntimeException | LinkageError e) {
      return both.toBytes().toArray();
    }
  }

  /** Never fails: gives the exception, else its stand-in, else the reason why neither is there. */
  public Throwable deserializeThrowable(byte[] bytes) {
    RecordReader reader = new RecordReader(codecs, new ByteArrayInputStream(bytes));
    Throwable standIn = null;
    try {
      standIn = (Throwable) reader.read();
      return (Throwable) Objects.requireNonNull(reader.read());
    } catch (IOException | RuntimeException e) {
      return standIn != null ? standIn : new IOException("An exception arrived unreadable", e);
    }
  }

  private void writeClosure(Object closure, OutputStream sink) {
    try {
      write(closure, sink);
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(
          new SparkException("Task not serializable: " + e.getMessage(), e));
    }
  }

  private void write(Object value, OutputStream sink) throws IOException {
    RecordWriter writer = new RecordWriter(codecs, sink, RecordUse.ALONE);
    writer.write(value);
    writer.finish();
  }

  private final class Copier<T> implements Supplier<T> {
    private final ChunkedBytes bytes;
    private volatile @Nullable T shared;

    Copier(ChunkedBytes bytes) {
      this.bytes = bytes;
    }

    @Override
    public T get() {
      T known = shared;
      if (known != null) {
        return known;
      }
      try {
        RecordReader reader = new RecordReader(codecs, bytes.open());
        @SuppressWarnings("unchecked") // The caller knows what it serialized.
        T copy = (T) Objects.requireNonNull(reader.read());
        if (reader.sawOnlyImmutable()) {
          shared = copy;
        }
        return copy;
      } catch (IOException e) {
        throw ExceptionUtils.asRuntimeException(e);
      }
    }
  }
}
