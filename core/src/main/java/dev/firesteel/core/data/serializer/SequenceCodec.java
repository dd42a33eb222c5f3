package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.OutputStream;

/** Carries any {@link RecordSequence}. */
enum SequenceCodec implements Codec {
  INSTANCE;

  /** Writes the elements as a block of their own, for a sequence inside a fallback's record. */
  static void writeBlock(Codecs codecs, Iterable<?> elements, OutputStream sink)
      throws IOException {
    RecordWriter writer = new RecordWriter(codecs, sink, RecordUse.STORAGE);
    for (Object element : elements) {
      writer.write(element);
    }
    writer.finish();
  }

  @Override
  public int tag() {
    return Tag.SEQUENCE;
  }

  @Override
  public void write(Encoder encoder, Object value) throws IOException {
    encoder.writeElements((RecordSequence<?>) value);
  }

  @Override
  public Object read(Decoder decoder) throws IOException {
    return decoder.readElements();
  }

  @Override
  public boolean isImmutable() {
    return true;
  }
}
