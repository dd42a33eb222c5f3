package dev.firesteel.core.serializer;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes records as one block, which decodes on its own. Cheap to make; for one thread; of no
 * further use once a call has failed.
 */
public final class RecordWriter {
  private final Encoder encoder;
  private boolean inBlock;

  RecordWriter(Codecs codecs, OutputStream sink) {
    this(codecs, sink, ByteSink.LARGEST_BUFFER);
  }

  RecordWriter(Codecs codecs, OutputStream sink, int maxBufferBytes) {
    this.encoder = new Encoder(codecs, sink, maxBufferBytes);
  }

  /**
   * Writes a record's state as it is now.
   *
   * @throws NotSerializableException naming the class, the path to it and the cure
   */
  public void write(@Nullable Object record) throws IOException {
    inBlock = true;
    encoder.writeRecord(record);
  }

  /** The same as writing a {@code Tuple2} of the two. */
  public void writePair(@Nullable Object key, @Nullable Object value) throws IOException {
    inBlock = true;
    encoder.writePair(key, value);
  }

  /**
   * Ends the block and passes it to the sink, which is neither flushed nor closed. A block without
   * records has no bytes. Further records start another block.
   */
  public void finish() throws IOException {
    if (inBlock) {
      inBlock = false;
      encoder.endBlock();
    }
  }
}
