package dev.firesteel.core.data.memory;

import dev.firesteel.common.BulkInputStream;
import java.io.IOException;
import java.util.Objects;

/** A range of stored bytes as a stream. It closes its reader as soon as the last byte is read. */
final class RangeStream extends BulkInputStream {
  private final ByteReader reader;
  private final long end;
  private long position;

  RangeStream(ByteReader reader, long offset, long length) {
    this.reader = reader;
    this.position = offset;
    this.end = offset + length;
    if (length == 0) {
      reader.close();
    }
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, into.length);
    if (position == end) {
      return length == 0 ? 0 : -1;
    }
    int count = (int) Math.min(length, end - position);
    reader.read(position, into, offset, count);
    position += count;
    if (position == end) {
      reader.close();
    }
    return count;
  }

  @Override
  public long skip(long count) {
    long skipped = Math.max(0, Math.min(count, end - position));
    position += skipped;
    return skipped;
  }

  @Override
  public int available() {
    return (int) Math.min(Integer.MAX_VALUE, end - position);
  }

  @Override
  public void close() {
    reader.close();
  }
}
