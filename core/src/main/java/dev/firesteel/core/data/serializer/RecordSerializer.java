package dev.firesteel.core.data.serializer;

import com.esotericsoftware.kryo.Kryo;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the writers and readers of users' records. Thread-safe. */
public final class RecordSerializer {
  /** Rises whenever the bytes change. Whoever stores records beyond one run stores this too. */
  public static final int FORMAT_VERSION = 2;

  /** The next one only added tags, so a reader needs no telling which of the two it reads. */
  public static final int OLDER_READABLE_VERSION = 1;

  private static final String JAVA = "org.apache.spark.serializer.JavaSerializer";
  private static final String KRYO = "org.apache.spark.serializer.KryoSerializer";

  static final Setting<String> SERIALIZER =
      Setting.string("spark.serializer", JAVA)
          .describedAs(
              "What records may hold: whatever Java serialization carries, or with "
                  + KRYO
                  + " also classes that are not Serializable.");

  private final Codecs codecs;
  private final PureFunctions pureFunctions = new PureFunctions();

  public RecordSerializer(Settings settings, Supplier<ClassLoader> userClasses) {
    String chosen = settings.get(SERIALIZER).strip();
    if (!chosen.equals(JAVA) && !chosen.equals(KRYO)) {
      throw new IllegalArgumentException(
          SERIALIZER.key()
              + " is '"
              + chosen
              + "', but must be "
              + JAVA
              + " or "
              + KRYO
              + ". To write a class in your own way, give Kryo a serializer for it with spark.kryo.registrator.");
    }
    UserClasses classes = new UserClasses(userClasses);
    KryoRecords kryo = chosen.equals(KRYO) ? new KryoRecords(settings, classes) : null;
    this.codecs = new Codecs(classes, kryo);
  }

  Codecs codecs() {
    return codecs;
  }

  public PureFunctions pureFunctions() {
    return pureFunctions;
  }

  /** A Kryo that is set up as the engine's are. Only under KryoSerializer. */
  public Kryo newKryo() {
    return Objects.requireNonNull(codecs.kryo()).newKryo(codecs);
  }

  /** A writer for {@link RecordUse#SPILL}. */
  public RecordWriter newWriter(OutputStream sink) {
    return newWriter(sink, RecordUse.SPILL);
  }

  /** A writer of the same bytes whose buffer stops growing at a size from 1 to 32 KiB. */
  public RecordWriter newWriter(OutputStream sink, int maxBufferBytes) {
    return new RecordWriter(new Encoder(codecs, sink, maxBufferBytes, RecordUse.SPILL), null);
  }

  public RecordWriter newWriter(OutputStream sink, RecordUse use) {
    return new RecordWriter(codecs, sink, use);
  }

  /** A writer for {@link RecordUse#STORAGE} that has a {@link RecordWriter#digest}. */
  public RecordWriter newDigestingWriter(OutputStream sink, int maxBufferBytes) {
    BlockDigest digest = new BlockDigest(codecs, sink);
    Encoder encoder = new Encoder(codecs, digest, maxBufferBytes, RecordUse.STORAGE);
    encoder.watchBytes();
    return new RecordWriter(encoder, digest);
  }

  public RecordReader newReader(InputStream source) {
    return new RecordReader(codecs, source);
  }

  /** A reader that gives the elements of each sequence to a new builder. */
  public RecordReader newReader(InputStream source, Supplier<SequenceBuilder> sequences) {
    return new RecordReader(codecs, source, sequences);
  }

  /** Writes a block of one record. */
  public ChunkedBytes serialize(@Nullable Object record) throws IOException {
    ChunkedBytes.Output bytes = new ChunkedBytes.Output();
    RecordWriter writer = newWriter(bytes, RecordUse.ALONE);
    writer.write(record);
    writer.finish();
    return bytes.toBytes();
  }

  /** Reads the first record, and possibly bytes beyond it. */
  public @Nullable Object deserialize(InputStream source) throws IOException {
    return newReader(source).read();
  }
}
