package dev.firesteel.core.data.io;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Records of one length. A split owns those that start inside it. */
public final class FixedLengthReader implements RecordCursor<byte[]> {
  private static final int BUFFER_BYTES = 64 * 1024;

  private final InputFile file;
  private final int length;
  private final long end;
  private final InputStream content;
  private long position;
  private byte[] record = {};

  public FixedLengthReader(FileSplit split, int length) throws IOException {
    this.length = length;
    file = split.file();
    end = Compression.canCut(file) ? split.end() : Long.MAX_VALUE;
    position = (split.start() + length - 1) / length * length;
    content = new BufferedInputStream(Compression.open(file, position), BUFFER_BYTES);
  }

  @Override
  public boolean advance() throws IOException {
    record = content.readNBytes(position < end ? length : 0);
    position += record.length;
    if (record.length == length) {
      return true;
    }
    file.checkUnchanged();
    if (record.length > 0) {
      throw new CorruptFileException(
          file.path(),
          "its " + position + " bytes are not a whole number of records of " + length + " bytes");
    }
    return false;
  }

  @Override
  public byte[] current() {
    return record;
  }

  @Override
  public long offset() {
    return position;
  }

  @Override
  public void close() throws IOException {
    content.close();
  }
}
