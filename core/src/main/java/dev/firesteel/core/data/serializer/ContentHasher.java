package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Hashes the bytes that an object would have as the only record of a block. For one thread. */
final class ContentHasher {
  /** An object's serialized size, and 64 bits that change when its bytes do. */
  record Content(long size, long hash) {}

  private final Sums sums = new Sums();
  private final Encoder encoder;

  ContentHasher(Codecs codecs) {
    encoder = new Encoder(codecs, sums, ByteSink.SMALLEST_CAPACITY, RecordUse.ALONE);
  }

  /**
   * Of no further use once it has failed.
   *
   * @param parts gets every object that was written
   */
  Content of(Object value, @Nullable List<Object> parts) throws IOException {
    encoder.listObjectsIn(parts);
    encoder.writeRecord(value);
    encoder.listObjectsIn(null);
    encoder.endBlock();
    return sums.take();
  }

  /** Two checksums with different polynomials, each of which the processor computes quickly. */
  static final class Sums extends OutputStream {
    private final CRC32 high = new CRC32();
    private final CRC32C low = new CRC32C();
    private long size;

    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      high.update(bytes, offset, length);
      low.update(bytes, offset, length);
      size += length;
    }

    Content take() {
      Content content = new Content(size, high.getValue() << 32 | low.getValue());
      high.reset();
      low.reset();
      size = 0;
      return content;
    }
  }
}
