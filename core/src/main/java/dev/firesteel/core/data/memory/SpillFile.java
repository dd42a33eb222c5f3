package dev.firesteel.core.data.memory;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * An append-only scratch file, any part of which can be read back, and is checked first against
 * CRC32C checksums that stay in memory. Its streams are buffered and share one descriptor, which is
 * open only while a stream is.
 */
public final class SpillFile implements AutoCloseable {
  /** The bytes that one checksum covers. */
  static final int FRAME = 8 << 10;

  static final int BUFFER = 8 * FRAME;

  private static final byte[] NO_BUFFER = {};

  private final Path path;
  private final CRC32C lastFrame = new CRC32C();
  private int[] checksums = new int[4];

  // Not a FileChannel: interrupting one task would close that for every reader.
  private @Nullable RandomAccessFile file;
  private byte[] pending = NO_BUFFER;
  private int pendingLength;
  private long written;
  private int streams;
  private boolean closed;

  private SpillFile(Path path) {
    this.path = path;
  }

  public static SpillFile create(ScratchSpace scratch) {
    return new SpillFile(scratch.newFile("spill"));
  }

  /** The bytes appended so far, buffered or not. */
  public synchronized long size() {
    return written + pendingLength;
  }

  /** A stream that adds to the end. One may follow another. */
  public synchronized OutputStream append() {
    streams++;
    return new Appender();
  }

  /** Reads bytes that were appended earlier. The stream throws if the disk has changed them. */
  public InputStream open(long offset, long length) {
    Objects.checkFromIndexSize(offset, length, size());
    return new RangeStream(reader(), offset, length);
  }

  synchronized ByteReader reader() {
    streams++;
    return new SpillReader(this);
  }

  /**
   * Fills the array with whole frames, or up to the end, and verifies them.
   *
   * @return the number of bytes read
   */
  synchronized int readFrames(long start, byte[] into, int most) throws IOException {
    flushPending();
    int length = (int) Math.min(most, written - start);
    try {
      RandomAccessFile source = file();
      source.seek(start);
      source.readFully(into, 0, length);
    } catch (IOException e) {
      throw new IOException(
          "Cannot read the scratch file " + path + ", which is cut short or gone: " + e, e);
    }
    CRC32C checksum = new CRC32C();
    for (int at = 0; at < length; at += FRAME) {
      checksum.reset();
      checksum.update(into, at, Math.min(FRAME, length - at));
      if ((int) checksum.getValue() != checksums[(int) ((start + at) / FRAME)]) {
        throw new IOException(
            "The scratch file "
                + path
                + " is corrupt near byte "
                + (start + at)
                + ". Check that disk, or name another in spark.local.dir.");
      }
    }
    return length;
  }

  private synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    if (pending.length == 0) {
      pending = new byte[BUFFER];
    }
    for (int done = 0; done < length; ) {
      if (pendingLength == BUFFER) {
        flushPending();
      }
      int count = Math.min(length - done, BUFFER - pendingLength);
      System.arraycopy(bytes, offset + done, pending, pendingLength, count);
      pendingLength += count;
      done += count;
    }
  }

  private synchronized void flushPending() throws IOException {
    if (pendingLength == 0) {
      return;
    }
    try {
      RandomAccessFile target = file();
      target.seek(written);
      target.write(pending, 0, pendingLength);
    } catch (IOException e) {
      throw ScratchSpace.cannotWrite(path, e);
    }
    for (int at = 0; at < pendingLength; ) {
      int frame = (int) (written / FRAME);
      int filled = (int) (written % FRAME);
      if (filled == 0) {
        lastFrame.reset();
      }
      if (frame == checksums.length) {
        checksums = Arrays.copyOf(checksums, frame + frame / 2);
      }
      int count = Math.min(pendingLength - at, FRAME - filled);
      lastFrame.update(pending, at, count);
      checksums[frame] = (int) lastFrame.getValue();
      at += count;
      written += count;
    }
    pendingLength = 0;
  }

  private RandomAccessFile file() throws IOException {
    if (closed) {
      throw new IOException("it was deleted when its owner finished");
    }
    if (file == null) {
      file = new RandomAccessFile(path.toFile(), "rw");
    }
    return file;
  }

  synchronized void streamClosed() {
    if (--streams == 0) {
      closeDescriptor();
    }
  }

  private synchronized void endAppending() throws IOException {
    try {
      if (!closed) {
        flushPending();
      }
      pending = NO_BUFFER;
    } finally {
      streamClosed();
    }
  }

  private void closeDescriptor() {
    RandomAccessFile open = file;
    file = null;
    if (open != null) {
      try {
        open.close();
      } catch (IOException e) {
        throw new UncheckedIOException(ScratchSpace.cannotWrite(path, e));
      }
    }
  }

  /** Deletes the file. Streams that are still open fail from then on. */
  @Override
  public synchronized void close() {
    closed = true;
    try {
      closeDescriptor();
      Files.deleteIfExists(path);
    } catch (IOException | UncheckedIOException e) {
      LoggerFactory.getLogger(SpillFile.class).warn("Could not delete {}: {}", path, e.toString());
    }
  }

  private final class Appender extends OutputStream {
    private final byte[] single = new byte[1];
    private boolean ended;

    @Override
    public void write(int value) throws IOException {
      single[0] = (byte) value;
      write(single, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      SpillFile.this.write(bytes, offset, length);
    }

    @Override
    public void flush() throws IOException {
      flushPending();
    }

    @Override
    public void close() throws IOException {
      if (!ended) {
        ended = true;
        endAppending();
      }
    }
  }
}
