package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Writes records as one block, which decodes on its own. Cheap to make; for one thread; of no
 * further use once a call has failed.
 */
public final class RecordWriter {
  private final Encoder encoder;
  private final @Nullable BlockDigest digest;
  private boolean inBlock;

  RecordWriter(Codecs codecs, OutputStream sink, RecordUse use) {
    this(new Encoder(codecs, sink, ByteSink.LARGEST_BUFFER, use), null);
  }

  RecordWriter(Encoder encoder, @Nullable BlockDigest digest) {
    this.encoder = encoder;
    this.digest = digest;
  }

  /**
   * Writes a record's state as it is now.
   *
   * @throws NotSerializableException naming the class, the path to it and the cure
   */
  public void write(@Nullable Object record) throws IOException {
    inBlock = true;
    encoder.writeRecord(record);
    if (digest != null && !digest.tryAddBytes(encoder.sink.position(), encoder.bytesMayVary())) {
      digest.addContent(record);
    }
  }

  /** The same as writing a {@code Tuple2} of the two. */
  public void writePair(@Nullable Object key, @Nullable Object value) throws IOException {
    inBlock = true;
    encoder.writePair(key, value);
    if (digest != null && !digest.tryAddBytes(encoder.sink.position(), encoder.bytesMayVary())) {
      digest.addContent(new Tuple2<>(key, value));
    }
  }

  /**
   * Writes records that exist already, so that whatever they share arrives shared, however small.
   * Only {@link RecordReader#readTogether} reads them.
   */
  public void writeTogether(List<?> records) throws IOException {
    boolean apart = true;
    for (Object record : records) {
      apart &=
          record instanceof Tuple2<?, ?> pair
              ? hasNoIdentity(pair._1()) && hasNoIdentity(pair._2())
              : hasNoIdentity(record);
    }
    if (apart) {
      for (Object record : records) {
        write(record);
      }
    } else {
      inBlock = true;
      encoder.writeAsOne(records.toArray());
    }
  }

  private static boolean hasNoIdentity(@Nullable Object value) {
    return value instanceof String text
        ? text.length() < SharedObjects.LARGE
        : value == null || JavaRecordOutput.isValue(value);
  }

  /**
   * Ends the block and passes it to the sink, which is neither flushed nor closed. A block without
   * records has no bytes. Further records start another block.
   */
  public void finish() throws IOException {
    if (inBlock) {
      inBlock = false;
      encoder.endBlock();
      if (digest != null) {
        digest.endBlock();
      }
    }
  }

  /**
   * The digest of the block that {@link #finish} ended last, for a writer from {@link
   * RecordSerializer#newDigestingWriter}. Equal records give the same one on any JVM and under any
   * memory budget, which their bytes may not.
   */
  public long digest() {
    return Objects.requireNonNull(digest, "This writer takes no digest").value();
  }
}
