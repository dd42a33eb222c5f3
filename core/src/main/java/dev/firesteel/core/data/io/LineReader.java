package dev.firesteel.core.data.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The lines of one split, ended by LF, CRLF or CR. A split owns the lines whose offset is above its
 * start and at most its end, and the first split also owns the first line. In a bzip2 file, start
 * and end are those of the content of the split's blocks.
 */
public final class LineReader implements RecordCursor<String> {
  private static final int BUFFER_BYTES = 64 * 1024;
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private final FileSplit split;
  private final InputStream content;
  private long lastOwnedOffset;
  private TextDecoding decoding;

  private byte[] buffer;
  private ByteBuffer words;

  /** Where in the content the buffer starts. */
  private long bufferOffset;

  private int position;
  private int limit;
  private boolean started;
  private boolean afterCarriageReturn;
  private String line = "";

  public LineReader(FileSplit split, TextDecoding decoding) throws IOException {
    this(split, decoding, BUFFER_BYTES);
  }

  LineReader(FileSplit split, TextDecoding decoding, int bufferBytes) throws IOException {
    this.split = split;
    this.decoding = decoding;
    lastOwnedOffset = Compression.canCut(split.file()) ? split.end() : Long.MAX_VALUE;
    buffer = new byte[bufferBytes];
    words = wordsOf(buffer);
    if (Compression.canCut(split.file())) {
      bufferOffset = split.start();
    }
    content = Compression.open(split);
  }

  @Override
  public boolean advance() throws IOException {
    boolean ownsLine = started ? moveToLine() : start();
    if (!ownsLine) {
      split.file().checkUnchanged();
      return false;
    }
    int end = findLineEnd(position);
    while (end == limit) {
      int scanned = limit - position;
      boolean more = fill();
      end = findLineEnd(position + scanned);
      if (!more) {
        break;
      }
    }
    line = decoding.decode(buffer, position, end, split.file(), bufferOffset);
    passLineEnd(end);
    return true;
  }

  @Override
  public String current() {
    return line;
  }

  @Override
  public long offset() {
    return Math.max(split.start(), bufferOffset + position);
  }

  @Override
  public void close() throws IOException {
    content.close();
  }

  /** Every split looks at the file's mark, so that all of them decode alike. */
  private boolean start() throws IOException {
    started = true;
    if (split.start() > 0) {
      if (TextDecoding.isMarkedUtf8(split.file())) {
        decoding = decoding.asUtf8();
      }
      return skipEarlierLine() && moveToLine();
    }
    boolean more = true;
    while (more && limit < TextDecoding.LONGEST_MARK_BYTES) {
      more = fill();
    }
    if (TextDecoding.isMarkedUtf8(split.file(), buffer, limit)) {
      decoding = decoding.asUtf8();
      position = TextDecoding.MARK_BYTES;
    }
    return position < limit;
  }

  /**
   * Passes the line that an earlier split owns, keeping none of it and reading no more than needed.
   */
  private boolean skipEarlierLine() throws IOException {
    while (bufferOffset + position < lastOwnedOffset && fill()) {
      int end = findLineEnd(position);
      passLineEnd(end);
      if (end < limit) {
        return true;
      }
    }
    return false;
  }

  /** Moves to the first byte of the next line, and returns whether this split owns such a line. */
  private boolean moveToLine() throws IOException {
    if (position == limit && !fill()) {
      return false;
    }
    if (afterCarriageReturn && buffer[position] == '\n' && ++position == limit && !fill()) {
      return false;
    }
    afterCarriageReturn = false;
    return bufferOffset + position <= lastOwnedOffset;
  }

  private void passLineEnd(int end) {
    afterCarriageReturn = end < limit && buffer[end] == '\r';
    position = Math.min(end + 1, limit);
  }

  /** Returns the index of the first LF or CR, or the limit. It tests eight bytes at a time. */
  private int findLineEnd(int from) {
    int index = from;
    for (; index + Long.BYTES <= limit; index += Long.BYTES) {
      long word = words.getLong(index);
      long found = zeroBytes(word ^ ('\n' * ONES)) | zeroBytes(word ^ ('\r' * ONES));
      if (found != 0) {
        return index + (Long.numberOfTrailingZeros(found) >>> 3);
      }
    }
    while (index < limit && buffer[index] != '\n' && buffer[index] != '\r') {
      index++;
    }
    return index;
  }

  /** Sets the high bit of the lowest byte that is zero, and of none below it. */
  private static long zeroBytes(long word) {
    return (word - ONES) & ~word & HIGH_BITS;
  }

  /** Reads more after the bytes not yet used, and returns false at the end of the content. */
  private boolean fill() throws IOException {
    if (position > 0) {
      System.arraycopy(buffer, position, buffer, 0, limit - position);
      bufferOffset += position;
      limit -= position;
      position = 0;
    } else if (limit == buffer.length) {
      buffer = TextDecoding.grow(buffer, split.file(), bufferOffset);
      words = wordsOf(buffer);
    }
    int count = content.read(buffer, limit, buffer.length - limit);
    limit += Math.max(count, 0);
    if (content instanceof Bzip2Blocks blocks) {
      lastOwnedOffset = blocks.ownedBytes();
    }
    return count >= 0;
  }

  private static ByteBuffer wordsOf(byte[] buffer) {
    return ByteBuffer.wrap(buffer).order(ByteOrder.LITTLE_ENDIAN);
  }
}
