package dev.firesteel.core.data.io;

import dev.firesteel.common.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;

/**
 * A file's bytes up to its listed size. It fails if the file ends anywhere else, and every failure
 * is a {@link FileSystemException}, which tells it from damage that a decoder above it finds.
 */
final class ListedBytes extends BulkInputStream {
  /** A channel stages each read in a direct buffer of the read's size. */
  private static final int MAX_READ_BYTES = 1 << 20;

  private final InputFile file;
  private final InputStream source;
  private long position;

  ListedBytes(InputFile file, InputStream source, long position) {
    this.file = file;
    this.source = source;
    this.position = position;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    if (position >= file.size()) {
      return -1;
    }
    int count;
    try {
      count = source.read(into, offset, Math.min(Math.min(length, MAX_READ_BYTES), available()));
    } catch (IOException e) {
      IOException named = new FileSystemException(file.path(), null, e.toString());
      named.initCause(e);
      throw named;
    }
    if (count < 0) {
      throw file.changed(position);
    }
    position += count;
    return count;
  }

  @Override
  public int available() {
    return (int) Math.min(Integer.MAX_VALUE, Math.max(0, file.size() - position));
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
