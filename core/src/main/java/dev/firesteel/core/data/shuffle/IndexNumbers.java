package dev.firesteel.core.data.shuffle;

import java.io.IOException;
import java.io.OutputStream;

/** The unsigned, little-endian numbers of a map output's index, each only as wide as it must be. */
final class IndexNumbers {
  private IndexNumbers() {}

  static long read(byte[] bytes, int offset, int width) {
    long value = 0;
    for (int at = offset + width - 1; at >= offset; at--) {
      value = value << 8 | (bytes[at] & 0xff);
    }
    return value;
  }

  static final class Writer {
    private final OutputStream sink;
    private final byte[] buffer = new byte[1024];
    private int filled;

    Writer(OutputStream sink) {
      this.sink = sink;
    }

    void write(long value, int width) throws IOException {
      if (filled + width > buffer.length) {
        flush();
      }
      for (int shift = 0; shift < 8 * width; shift += 8) {
        buffer[filled++] = (byte) (value >>> shift);
      }
    }

    void flush() throws IOException {
      sink.write(buffer, 0, filled);
      filled = 0;
    }
  }
}
