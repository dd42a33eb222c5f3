package dev.firesteel.core.data.io;

import dev.firesteel.common.BulkInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A local file's bytes, checked against the {@code .NAME.crc} that Hadoop and Spark leave beside
 * it. That file has a mark, the size of a chunk, and each chunk's CRC-32.
 */
final class CrcFileInput extends BulkInputStream {
  private static final int MARK = 'c' << 24 | 'r' << 16 | 'c' << 8;
  private static final int HEADER = 2 * Integer.BYTES;
  private static final int LARGEST_CHUNK = 1 << 24;
  private static final int BUFFER_BYTES = 64 << 10;

  private final InputFile file;
  private final String crcPath;
  private final int chunkBytes;
  private final InputStream data;
  private final InputStream sums;
  private final byte[] buffer;
  private long bufferStart;
  private int checked;
  private int filled;
  private long position;

  private CrcFileInput(InputFile file, String crcPath, int chunkBytes, long offset)
      throws IOException {
    this.file = file;
    this.crcPath = crcPath;
    this.chunkBytes = chunkBytes;
    this.position = offset;
    this.bufferStart = offset - offset % chunkBytes;
    this.buffer = new byte[Math.max(1, BUFFER_BYTES / chunkBytes) * chunkBytes];
    this.sums = file.fileSystem().open(crcPath, HEADER + offset / chunkBytes * Integer.BYTES);
    try {
      this.data = file.openUnchecked(bufferStart);
    } catch (IOException e) {
      sums.close();
      throw e;
    }
  }

  /** Null unless there is a readable file of checksums. Hadoop ignores any other, too. */
  static @Nullable InputStream tryOpen(InputFile file, long offset) throws IOException {
    if (!(file.fileSystem() instanceof LocalFileSystem)) {
      return null;
    }
    int name = file.path().lastIndexOf('/') + 1;
    String crcPath = file.path().substring(0, name) + "." + file.path().substring(name) + ".crc";
    File crcFile = new File(crcPath.substring(LocalFileSystem.SCHEME.length()));
    if (!crcFile.isFile() || !crcFile.canRead()) {
      return null;
    }
    ByteBuffer header;
    try (InputStream start = file.fileSystem().open(crcPath, 0)) {
      header = ByteBuffer.wrap(start.readNBytes(HEADER));
    }
    int chunkBytes = header.remaining() == HEADER && header.getInt() == MARK ? header.getInt() : 0;
    return chunkBytes > 0 && chunkBytes <= LARGEST_CHUNK
        ? new CrcFileInput(file, crcPath, chunkBytes, offset)
        : null;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length == 0 || position >= file.size()) {
      return length == 0 ? 0 : -1;
    }
    while (position >= bufferStart + checked) {
      if (checked < filled) {
        throw mismatch();
      }
      fill();
    }
    int from = (int) (position - bufferStart);
    int count = Math.min(length, checked - from);
    System.arraycopy(buffer, from, into, offset, count);
    position += count;
    return count;
  }

  /** Stops at a bad chunk, which fails only a reader that gets so far. */
  private void fill() throws IOException {
    bufferStart += filled;
    checked = 0;
    filled = data.readNBytes(buffer, 0, buffer.length);
    int chunks = (filled + chunkBytes - 1) / chunkBytes;
    ByteBuffer expected = ByteBuffer.wrap(sums.readNBytes(chunks * Integer.BYTES));
    CRC32 crc = new CRC32();
    while (expected.remaining() >= Integer.BYTES) {
      int count = Math.min(chunkBytes, filled - checked);
      crc.reset();
      crc.update(buffer, checked, count);
      if ((int) crc.getValue() != expected.getInt()) {
        return;
      }
      checked += count;
    }
    if (bufferStart + checked == file.size() && sums.read() >= 0) {
      // It was cut between two chunks.
      throw mismatch();
    }
  }

  private CorruptFileException mismatch() {
    return new CorruptFileException(
        file.path(),
        "from byte offset "
            + (bufferStart + checked)
            + " on, it does not match its checksums. If it was changed on purpose, delete "
            + crcPath);
  }

  @Override
  public int available() {
    return (int) Math.min(Integer.MAX_VALUE, Math.max(0, file.size() - position));
  }

  @Override
  public void close() throws IOException {
    try (sums) {
      data.close();
    }
  }
}
