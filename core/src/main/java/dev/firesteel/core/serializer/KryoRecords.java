package dev.firesteel.core.serializer;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.firesteel.common.Settings;
import dev.firesteel.core.task.PermanentFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** The fallback under KryoSerializer: a pool of Kryo instances, made when needed. Thread-safe. */
final class KryoRecords {
  private static final int BUFFER_BYTES = 4096;
  private static final String USE_UNSAFE = "kryo.unsafe";

  private final Settings settings;
  private final UserClasses classes;

  /** One that has failed does not come back, since its state is unknown. */
  private final Queue<Instance> idle = new ConcurrentLinkedQueue<>();

  private record Instance(ConfiguredKryo kryo, Output output, Input input) {}

  /** Carries a failure that is none of Kryo's, such as a full disk, out through Kryo's wrappers. */
  static final class OutsideFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    OutsideFailure(Exception cause) {
      super(cause);
    }
  }

  KryoRecords(Settings settings, UserClasses classes) {
    this.settings = settings;
    this.classes = classes;
    // Kryo has no other switch for sun.misc.Unsafe, whose use newer JDKs warn about.
    System.getProperties().putIfAbsent(USE_UNSAFE, "false");
  }

  /** Whether a codec would treat this class otherwise than Kryo, as the user has set it up. */
  boolean claims(Class<?> type) {
    Instance instance = borrow();
    boolean claimed = instance.kryo.claims(type);
    idle.add(instance);
    return claimed;
  }

  void write(Codecs codecs, Object record, OutputStream sink) throws IOException {
    Instance instance = borrow();
    Frames.Writing frames = new Frames.Writing(sink);
    try {
      instance.kryo.useFor(codecs);
      instance.output.setOutputStream(new Shielded(frames));
      instance.kryo.writeClassAndObject(instance.output, record);
      instance.output.flush();
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      throwKnownCause(e);
      throw (IOException)
          new NotSerializableException(
                  "Kryo cannot write a " + record.getClass().getTypeName() + ": " + e.getMessage())
              .initCause(e);
    }
    instance.output.setOutputStream(null);
    idle.add(instance);
    frames.close();
  }

  @Nullable Object read(Codecs codecs, InputStream source) throws IOException {
    Instance instance = borrow();
    Frames.Reading frames = new Frames.Reading(source);
    Object record;
    try {
      instance.kryo.useFor(codecs);
      instance.input.setInputStream(frames);
      record = instance.kryo.readClassAndObject(instance.input);
    } catch (RuntimeException | LinkageError e) {
      throwKnownCause(e);
      throw e;
    }
    instance.input.setInputStream(null);
    idle.add(instance);
    if (frames.read() >= 0) {
      throw ByteSource.corrupt("Kryo read less than it wrote");
    }
    return record;
  }

  private Instance borrow() {
    Instance instance = idle.poll();
    return instance != null
        ? instance
        : new Instance(
            new ConfiguredKryo(settings, classes),
            new Output(BUFFER_BYTES),
            new Input(BUFFER_BYTES));
  }

  private static void throwKnownCause(Throwable failure) throws IOException {
    List<Throwable> chain = ExceptionUtils.getThrowableList(failure);
    Collections.reverse(chain);
    for (Throwable link : chain) {
      if (link instanceof OutsideFailure) {
        throw Reflection.unwrap(Objects.requireNonNull(link.getCause()));
      }
      if (link instanceof PermanentFailure explained) {
        throw explained;
      }
      if (link instanceof ClassNotFoundException) {
        throw UserClasses.missing(String.valueOf(link.getMessage()), failure);
      }
      if (link instanceof IncompatibleClassChangeError error) {
        throw ConfiguredKryo.doesNotLink("A Kryo serializer", error);
      }
    }
  }

  private static final class Shielded extends OutputStream {
    private final OutputStream sink;

    Shielded(OutputStream sink) {
      this.sink = sink;
    }

    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      try {
        sink.write(bytes, offset, length);
      } catch (IOException | RuntimeException e) {
        throw new OutsideFailure(e);
      }
    }
  }
}
