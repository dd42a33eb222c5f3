package dev.firesteel.core.data.io;

import static dev.firesteel.core.data.io.ObjectFileWriter.HEADER;
import static dev.firesteel.core.data.io.ObjectFileWriter.SYNC_BYTES;
import static dev.firesteel.core.data.io.ObjectFileWriter.SYNC_ESCAPE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The serialized batches in one split of an object file. The header and each sync mark start a run
 * of entries, and a split owns the runs that start inside it.
 */
final class ObjectFileEntries implements Closeable {
  private static final int HEADER_BYTES = HEADER.length() + SYNC_BYTES;
  private static final int MARK_BYTES = Integer.BYTES + SYNC_BYTES;

  private final FileSplit split;
  private final long syncHigh;
  private final long syncLow;
  private final DataInputStream source;
  private long position;
  private boolean inOwnRun;

  ObjectFileEntries(FileSplit split) throws IOException {
    this.split = split;
    ByteBuffer sync = readSync(split.file());
    syncHigh = sync.getLong();
    syncLow = sync.getLong();
    inOwnRun = split.start() == 0;
    position = Math.max(split.start(), HEADER_BYTES);
    source = new DataInputStream(new BufferedInputStream(split.file().open(position), 64 * 1024));
  }

  /** Returns the next batch, or null once the split has no more. */
  byte @Nullable [] next() throws IOException {
    try {
      inOwnRun = inOwnRun || findMark();
      while (inOwnRun && position < split.file().size()) {
        int length = source.readInt();
        if (length != SYNC_ESCAPE) {
          return readValue(length);
        }
        if (source.readLong() != syncHigh || source.readLong() != syncLow) {
          throw damaged("a wrong sync mark");
        }
        inOwnRun = position < split.end();
        position += MARK_BYTES;
      }
    } catch (EOFException e) {
      throw damaged("an entry that is cut short");
    }
    split.file().checkUnchanged();
    return null;
  }

  long offset() {
    return position;
  }

  @Override
  public void close() throws IOException {
    source.close();
  }

  private byte[] readValue(int length) throws IOException {
    int keyLength = source.readInt();
    int valueLength = source.readInt();
    if (keyLength != 0 || valueLength < 0 || valueLength != length - Integer.BYTES) {
      throw damaged("an entry with impossible lengths");
    }
    long next = position + 3 * Integer.BYTES + valueLength;
    if (next > split.file().size()) {
      throw new EOFException();
    }
    byte[] value = new byte[valueLength];
    source.readFully(value);
    position = next;
    return value;
  }

  /**
   * Slides a window of a mark's length over the bytes, until it holds a mark that starts in time.
   */
  private boolean findMark() throws IOException {
    long stop = Math.min(split.file().size(), split.end() + MARK_BYTES - 1);
    int escape = 0;
    long high = 0;
    long low = 0;
    long first = position;
    while (position < stop) {
      escape = escape << 8 | (int) (high >>> 56);
      high = high << 8 | low >>> 56;
      low = low << 8 | source.readUnsignedByte();
      position++;
      if (low == syncLow
          && high == syncHigh
          && escape == SYNC_ESCAPE
          && position - first >= MARK_BYTES) {
        return true;
      }
    }
    return false;
  }

  private static ByteBuffer readSync(InputFile file) throws IOException {
    byte[] header;
    try (InputStream head = file.open(0)) {
      header = head.readNBytes(HEADER_BYTES);
    }
    if (header.length < HEADER_BYTES || !new String(header, ISO_8859_1).startsWith(HEADER)) {
      throw new CorruptFileException(
          file.path(), "it is not an uncompressed object file, as saveAsObjectFile writes them");
    }
    return ByteBuffer.wrap(header, HEADER.length(), SYNC_BYTES);
  }

  private CorruptFileException damaged(String what) {
    return new CorruptFileException(
        split.file().path(), "it has " + what + " at byte offset " + position);
  }
}
