package dev.firesteel.core.data.shuffle;

import dev.firesteel.core.data.io.FileSystem;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * The pieces that a {@link FallbackFile} is made of: a tag, a length, that many bytes, and a CRC32C
 * of all three. It reads a range of them, a window at a time. The file is open only while a window
 * is filled, since a reducer may read from more files than an object store has connections.
 */
final class FallbackFrames {
  static final int LARGEST_BODY = 32 << 10;

  /** The tag at the end of the range. */
  static final int END = Integer.MAX_VALUE;

  private static final int HEAD = 2 * Integer.BYTES;
  private static final int OVERHEAD = HEAD + Integer.BYTES;
  private static final int LARGEST_WINDOW = 8 << 20;

  private final FileSystem fileSystem;
  private final String path;
  private final long end;
  private final int windowBytes;
  private ByteBuffer window = ByteBuffer.allocate(0);
  private long unread;
  private int tag = -1;
  private ByteBuffer body = ByteBuffer.allocate(0);

  FallbackFrames(FileSystem fileSystem, String path, long start, long end, long windowBytes) {
    this.fileSystem = fileSystem;
    this.path = path;
    this.unread = start;
    this.end = end;
    this.windowBytes =
        (int) Math.max(OVERHEAD + LARGEST_BODY, Math.min(LARGEST_WINDOW, windowBytes));
  }

  /** Returns how many bytes the frame took. */
  static int write(OutputStream file, int tag, byte[] bytes, int offset, int length)
      throws IOException {
    ByteBuffer frame = ByteBuffer.allocate(OVERHEAD + length);
    frame.putInt(tag).putInt(length).put(bytes, offset, length);
    file.write(frame.putInt(checksum(frame.slice(0, HEAD + length))).array());
    return frame.capacity();
  }

  /** The tag of the first frame that has bytes left in its {@link #body}. */
  int tag() throws IOException {
    while (tag != END && !body.hasRemaining()) {
      if (unread == end && !window.hasRemaining()) {
        tag = END;
      } else {
        readFrame();
      }
    }
    return tag;
  }

  ByteBuffer body() {
    return body;
  }

  private void readFrame() throws IOException {
    require(HEAD);
    int length = window.getInt(window.position() + Integer.BYTES);
    if (length < 0 || length > LARGEST_BODY) {
      throw corrupt();
    }
    require(OVERHEAD + length);
    int start = window.position();
    if (checksum(window.slice(start, HEAD + length)) != window.getInt(start + HEAD + length)) {
      throw corrupt();
    }
    tag = window.getInt(start);
    body = window.slice(start + HEAD, length);
    window.position(start + OVERHEAD + length);
  }

  private void require(int bytes) throws IOException {
    if (window.remaining() < bytes) {
      int count = (int) Math.min(windowBytes, end - unread);
      ByteBuffer wider = ByteBuffer.allocate(window.remaining() + count).put(window);
      try (InputStream file = fileSystem.open(path, unread)) {
        if (file.readNBytes(wider.array(), wider.position(), count) < count) {
          throw corrupt();
        }
      }
      unread += count;
      window = wider.rewind();
    }
    if (window.remaining() < bytes) {
      throw corrupt();
    }
  }

  private static int checksum(ByteBuffer bytes) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes);
    return (int) checksum.getValue();
  }

  static IOException corrupt() {
    return new IOException("it is corrupt or cut short");
  }
}
