package dev.firesteel.core.data.serializer;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.task.PermanentFailure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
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
  private final Map<KryoFormat, Queue<Instance>> idle = new EnumMap<>(KryoFormat.class);

  private record Instance(ConfiguredKryo kryo, Output output, Input input, Queue<Instance> home) {}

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
    for (KryoFormat format : KryoFormat.values()) {
      idle.put(format, new ConcurrentLinkedQueue<>());
    }
    // Kryo has no other switch for sun.misc.Unsafe, whose use newer JDKs warn about.
    System.getProperties().putIfAbsent(USE_UNSAFE, "false");
  }

  /** One for the program's own use. */
  Kryo newKryo(Codecs codecs) {
    ConfiguredKryo kryo = new ConfiguredKryo(settings, classes, KryoFormat.CURRENT);
    kryo.useFor(codecs, null, null);
    return kryo;
  }

  /** Whether a codec would treat this class otherwise than Kryo, as the user has set it up. */
  boolean claims(Class<?> type) {
    Instance instance = borrow(KryoFormat.CURRENT);
    boolean claimed = instance.kryo.claims(type);
    instance.home.add(instance);
    return claimed;
  }

  /** Whether a serializer that was made for this class decides what is written of it. */
  boolean hasOwnSerializer(Class<?> type) {
    Instance instance = borrow(KryoFormat.CURRENT);
    boolean own = instance.kryo.hasOwnSerializer(type);
    instance.home.add(instance);
    return own;
  }

  /** Writes the record, and then those of its objects that the reader is to keep. */
  void write(Codecs codecs, Object record, RecordDraft draft, OutputStream sink)
      throws IOException {
    Instance instance = borrow(KryoFormat.CURRENT);
    ConfiguredKryo kryo = instance.kryo;
    Output output = instance.output;
    Frames.Writing frames = new Frames.Writing(sink);
    try {
      kryo.useFor(codecs, draft, null);
      output.setOutputStream(new Shielded(frames));
      kryo.writeClassAndObject(output, record);
      if (!kryo.showsObjects()) {
        draft.startFallback(null);
        draft.noteUnordered();
      }
      List<Object> toKeep = draft.settleFallback(output.total());
      kryo.useFor(codecs, null, null);
      output.writeVarInt(toKeep.size(), true);
      for (Object part : toKeep) {
        kryo.writeClassAndObject(output, part);
      }
      output.flush();
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      throwKnownCause(e);
      throw (IOException)
          new NotSerializableException(
                  "Kryo cannot write a " + record.getClass().getTypeName() + ": " + e.getMessage())
              .initCause(e);
    }
    output.setOutputStream(null);
    kryo.reset();
    instance.home.add(instance);
    frames.close();
  }

  @Nullable Object read(Codecs codecs, InputStream source, KeptObjects kept) throws IOException {
    return read(codecs, new Frames.Reading(source), kept, KryoFormat.CURRENT);
  }

  /** Only the failure to find a Java stream shows that the writer's JVM had opened the JDK. */
  @Nullable Object readFirstFormat(Codecs codecs, InputStream source, KeptObjects kept)
      throws IOException {
    byte[] bytes = new Frames.Reading(source).readAllBytes();
    try {
      return read(codecs, new ByteArrayInputStream(bytes), kept, KryoFormat.FIRST);
    } catch (IOException | RuntimeException failure) {
      try {
        return read(
            codecs, new ByteArrayInputStream(bytes), kept, KryoFormat.FIRST_WITH_OPENED_JDK);
      } catch (IOException | RuntimeException other) {
        failure.addSuppressed(other);
        throw failure;
      }
    }
  }

  private @Nullable Object read(
      Codecs codecs, InputStream frames, KeptObjects kept, KryoFormat format) throws IOException {
    Instance instance = borrow(format);
    ConfiguredKryo kryo = instance.kryo;
    Object record;
    try {
      kryo.useFor(codecs, null, kept);
      instance.input.setInputStream(frames);
      record = kryo.readClassAndObject(instance.input);
      int toKeep = format == KryoFormat.CURRENT ? instance.input.readVarInt(true) : 0;
      for (int i = 0; i < toKeep; i++) {
        kept.offer(kryo.readClassAndObject(instance.input));
      }
    } catch (RuntimeException | LinkageError e) {
      throwKnownCause(e);
      throw e;
    }
    instance.input.setInputStream(null);
    kryo.useFor(codecs, null, null);
    kryo.reset();
    instance.home.add(instance);
    if (frames.read() >= 0) {
      throw ByteSource.corrupt("Kryo read less than it wrote");
    }
    return record;
  }

  private Instance borrow(KryoFormat format) {
    Queue<Instance> home = Objects.requireNonNull(idle.get(format));
    Instance instance = home.poll();
    if (instance != null) {
      return instance;
    }
    ConfiguredKryo kryo = new ConfiguredKryo(settings, classes, format);
    // The objects to keep are written as references into the record before them.
    kryo.setAutoReset(false);
    return new Instance(kryo, new Output(BUFFER_BYTES), new Input(BUFFER_BYTES), home);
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
      if (link instanceof ClassNotFoundException && !ConfiguredKryo.blamesKryoFour(link)) {
        throw UserClasses.missing(String.valueOf(link.getMessage()), failure);
      }
      if (link instanceof LinkageError error
          && (link instanceof IncompatibleClassChangeError
              || ConfiguredKryo.blamesKryoFour(link))) {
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
