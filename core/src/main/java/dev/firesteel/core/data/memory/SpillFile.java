package dev.firesteel.core.data.memory;

import dev.firesteel.core.data.compression.Payload;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * An append-only scratch file, any part of which can be read back, and is checked first against
 * CRC32C checksums that stay in memory. Sizes and positions count plain bytes, however they are
 * stored. Its streams are buffered and share one descriptor, which is open only while a stream is.
 */
public final class SpillFile implements AutoCloseable {
  /** The bytes that are checksummed and compressed together. */
  static final int FRAME = 16 << 10;

  static final int BUFFER = 4 * FRAME;

  private static final byte[] NO_BUFFER = {};

  private final Path path;
  private final ScratchDisk disk;
  private final SpillFrames frames;

  // Not a FileChannel: interrupting one task would close that for every reader.
  private @Nullable RandomAccessFile file;
  private byte[] pending = NO_BUFFER;
  private int pendingLength;
  private int streams;
  private boolean closed;

  private SpillFile(Path path, ScratchDisk disk, Payload payload) {
    this.path = path;
    this.disk = disk;
    this.frames = new SpillFrames(disk, payload);
  }

  public static SpillFile create(ScratchSpace scratch, Payload payload) {
    return new SpillFile(scratch.newFile("spill"), scratch.disk(), payload);
  }

  /** The bytes appended so far, buffered or not. */
  public synchronized long size() {
    return frames.plainSize() + pendingLength;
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
    int length = (int) Math.min(most, frames.plainSize() - start);
    long storedStart = frames.storedAt(start);
    int storedLength = (int) (frames.storedAt(start + length) - storedStart);
    byte[] stored = storedLength == length ? into : new byte[storedLength];
    try {
      RandomAccessFile source = file();
      source.seek(storedStart);
      long began = System.nanoTime();
      source.readFully(stored, 0, storedLength);
      disk.moved(length, storedLength, System.nanoTime() - began);
    } catch (IOException e) {
      throw new IOException(
          "Cannot read the scratch file " + path + ", which is cut short or gone: " + e, e);
    }
    try {
      frames.decode(start, stored, into, length);
    } catch (IOException e) {
      throw new IOException(
          "The scratch file "
              + path
              + " is corrupt ("
              + e.getMessage()
              + "). Check that disk, or name another in spark.local.dir.",
          e);
    }
    return length;
  }

  private synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    if (pending.length == 0) {
      pending = new byte[BUFFER];
    }
    for (int done = 0; done < length; ) {
      if (roomInBuffer() == 0) {
        flushPending();
      }
      int count = Math.min(length - done, roomInBuffer());
      System.arraycopy(bytes, offset + done, pending, pendingLength, count);
      pendingLength += count;
      done += count;
    }
  }

  // A full buffer ends with a whole frame, since only those are compressed.
  private int roomInBuffer() {
    return BUFFER - (int) (frames.plainSize() % FRAME) - pendingLength;
  }

  private synchronized void flushPending() throws IOException {
    if (pendingLength == 0) {
      return;
    }
    SpillFrames.Batch batch = frames.encode(pending, pendingLength);
    try {
      RandomAccessFile target = file();
      target.seek(frames.storedSize());
      long began = System.nanoTime();
      target.write(batch.bytes(), 0, batch.length());
      disk.moved(pendingLength, batch.length(), System.nanoTime() - began);
    } catch (IOException e) {
      throw ScratchSpace.cannotWrite(path, e);
    }
    frames.add(batch);
    disk.resized(batch.length());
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
    if (!closed) {
      disk.resized(-frames.storedSize());
    }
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
