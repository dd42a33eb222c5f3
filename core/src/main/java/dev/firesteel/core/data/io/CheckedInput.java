package dev.firesteel.core.data.io;

import static dev.firesteel.core.data.io.CheckedOutput.FRAME_HEADER_BYTES;
import static dev.firesteel.core.data.io.CheckedOutput.MAGIC;
import static dev.firesteel.core.data.io.CheckedOutput.MAX_FRAME_BYTES;
import static dev.firesteel.core.data.io.CheckedOutput.VERSION;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Reads what {@link CheckedOutput} wrote. No byte comes out before its frame has been verified. */
final class CheckedInput extends InputStream {
  private final InputFile file;
  private final InputStream source;
  private final ByteBuffer frame;
  private long position;
  private boolean ended;

  CheckedInput(InputFile file) throws IOException {
    this.file = file;
    frame = ByteBuffer.allocate((int) Math.min(file.size(), MAX_FRAME_BYTES)).limit(0);
    source = file.open(0);
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? frame.get() & 0xff : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length > 0 && !hasMore()) {
      return -1;
    }
    int count = Math.min(length, frame.remaining());
    frame.get(into, offset, count);
    return count;
  }

  /** How many bytes of the file have been verified. */
  long offset() {
    return position;
  }

  @Override
  public void close() throws IOException {
    source.close();
  }

  static void requireVersion(InputFile file, String what, int found, int readable)
      throws CorruptFileException {
    if (found != readable) {
      throw new CorruptFileException(
          file.path(),
          "its "
              + what
              + " have format version "
              + found
              + ", and this release reads version "
              + readable
              + ". Read it with the release that wrote it");
    }
  }

  private boolean hasMore() throws IOException {
    if (position == 0) {
      readVersion();
    }
    if (!frame.hasRemaining() && !ended) {
      readFrame();
    }
    return !ended;
  }

  private void readVersion() throws IOException {
    ByteBuffer header = readTwoInts();
    if (header.getInt() != MAGIC) {
      throw new CorruptFileException(file.path(), "it is not a Firesteel checkpoint's file");
    }
    requireVersion(file, "frames", header.getInt(), VERSION);
    position = header.position();
  }

  private void readFrame() throws IOException {
    ByteBuffer header = readTwoInts();
    int length = header.getInt();
    if (length < 0
        || length > frame.capacity()
        || source.readNBytes(frame.array(), 0, length) < length
        || CheckedOutput.checksum(frame.array(), 0, length) != header.getInt()) {
      throw new CorruptFileException(
          file.path(), "the frame at byte offset " + position + " fails its checksum");
    }
    position += FRAME_HEADER_BYTES + length;
    frame.position(0).limit(length);
    ended = length == 0;
  }

  private ByteBuffer readTwoInts() throws IOException {
    byte[] bytes = source.readNBytes(2 * Integer.BYTES);
    if (bytes.length < 2 * Integer.BYTES) {
      throw new CorruptFileException(file.path(), "it is cut short at byte offset " + position);
    }
    return ByteBuffer.wrap(bytes);
  }
}
