package dev.firesteel.core.data.io;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * The text records of one split, each ended by a delimiter. A split owns the records after the
 * delimiters that begin in it, and the first split also owns the first record.
 */
public final class DelimitedReader implements RecordCursor<String> {
  private static final int BUFFER_BYTES = 64 * 1024;

  private final FileSplit split;
  private final TextDecoding decoding;
  private final byte[] delimiter;
  private final InputStream content;
  private final long firstOwnedOffset;
  private long endOffset;

  private byte[] buffer = new byte[BUFFER_BYTES];

  /** Where in the content the buffer starts. In a bzip2 file, that starts with the split's. */
  private long bufferOffset;

  private int position;
  private int limit;
  private boolean atOwnedRecord;
  private boolean started;
  private String record = "";

  public DelimitedReader(FileSplit split, TextDecoding given, String delimiter) throws IOException {
    this.split = split;
    InputFile file = split.file();
    boolean marked = TextDecoding.isMarkedUtf8(file);
    decoding = marked ? given.asUtf8() : given;
    this.delimiter = decoding.encode(delimiter);
    if (Compression.canCut(file)) {
      firstOwnedOffset = split.start();
      endOffset = split.end();
      bufferOffset = canOverlap(delimiter) ? offsetOutsideDelimiters() : split.start();
      content = file.open(bufferOffset);
    } else {
      firstOwnedOffset = 0;
      endOffset = Long.MAX_VALUE;
      content = Compression.open(split);
    }
    if (marked && split.start() == 0) {
      position = TextDecoding.MARK_BYTES;
    }
  }

  /** Whether a reader can start in the middle. One of bzip2 cannot look back. */
  public static boolean canCut(InputFile file, String delimiter) {
    return canOverlap(delimiter) ? Compression.canCut(file) : Compression.canCutLines(file);
  }

  @Override
  public boolean advance() throws IOException {
    if (!started) {
      started = true;
      limit = content.readNBytes(buffer, 0, position);
      atOwnedRecord = split.start() == 0 || passFirstOwnedDelimiter();
    }
    if (!atOwnedRecord || (position == limit && !fill())) {
      split.file().checkUnchanged();
      return false;
    }
    int end = findDelimiter(position);
    for (boolean more = true; end == limit && more; ) {
      int scanned = Math.max(0, limit - position - delimiter.length + 1);
      more = fill();
      end = findDelimiter(position + scanned);
    }
    record = decoding.decode(buffer, position, end, split.file(), bufferOffset);
    atOwnedRecord = end < limit && bufferOffset + end < endOffset;
    position = Math.min(end + delimiter.length, limit);
    return true;
  }

  @Override
  public String current() {
    return record;
  }

  @Override
  public long offset() {
    return Math.max(split.start(), bufferOffset + position);
  }

  @Override
  public void close() throws IOException {
    content.close();
  }

  /** As two line feeds do in a run of three. Then what came before decides which of them count. */
  private static boolean canOverlap(String delimiter) {
    for (int shift = 1; shift < delimiter.length(); shift++) {
      if (delimiter.startsWith(delimiter.substring(shift))) {
        return true;
      }
    }
    return false;
  }

  /** The nearest offset, at or before the split's start, that no delimiter reaches across. */
  private long offsetOutsideDelimiters() throws IOException {
    long candidate = split.start();
    while (true) {
      long from = Math.max(0, candidate - BUFFER_BYTES - delimiter.length);
      byte[] window;
      try (InputStream stored = split.file().open(from)) {
        window = stored.readNBytes((int) (candidate - from) + delimiter.length - 1);
      }
      for (int at = (int) (candidate - from) - 1; at >= 0; at--) {
        if (from + at + delimiter.length <= candidate) {
          return candidate;
        }
        if (isDelimiterAt(window, at, window.length)) {
          candidate = from + at;
        }
      }
      if (from == 0) {
        return candidate;
      }
    }
  }

  /** Keeps none of what it passes, and reads little beyond the split. */
  private boolean passFirstOwnedDelimiter() throws IOException {
    while (bufferOffset + position < endOffset) {
      int found = findDelimiter(position);
      if (found == limit) {
        position = Math.max(position, limit - delimiter.length + 1);
        if (!fill()) {
          return false;
        }
      } else {
        position = found + delimiter.length;
        if (bufferOffset + found >= firstOwnedOffset) {
          return bufferOffset + found < endOffset;
        }
      }
    }
    return false;
  }

  /** Returns the index of the first whole delimiter, or the limit. */
  private int findDelimiter(int from) {
    byte first = delimiter[0];
    int index = from;
    while (index < limit && (buffer[index] != first || !isDelimiterAt(buffer, index, limit))) {
      index++;
    }
    return index;
  }

  private boolean isDelimiterAt(byte[] bytes, int index, int end) {
    return index + delimiter.length <= end
        && Arrays.equals(bytes, index, index + delimiter.length, delimiter, 0, delimiter.length);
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
    }
    int count = content.read(buffer, limit, buffer.length - limit);
    limit += Math.max(count, 0);
    if (content instanceof Bzip2Blocks blocks) {
      endOffset = blocks.ownedBytes();
    }
    return count >= 0;
  }
}
