package dev.firesteel.core.data.serializer;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StreamCorruptedException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link ByteSink} wrote, through a buffer that grows while the stream fills it. */
final class ByteSource extends InputStream {
  private static final int SMALLEST_BUFFER = 256;

  /** Lets a number of any width be read as eight bytes and masked. */
  private static final int SLACK = Long.BYTES;

  /** A tag, and a length of less than 64 Ki. */
  private static final int LONGEST_STRING_HEAD = 4;

  private final InputStream origin;
  private byte[] buffer = new byte[SMALLEST_BUFFER + SLACK];
  private int position;
  private int limit;
  private boolean isLent;
  private int originReads;
  private @Nullable Exception originFailure;

  ByteSource(InputStream origin) {
    this.origin = origin;
  }

  static StreamCorruptedException corrupt(String problem) {
    return new StreamCorruptedException("The serialized records are corrupt: " + problem);
  }

  /** What the underlying stream threw, which is no fault of the bytes. */
  @Nullable Exception originFailure() {
    return originFailure;
  }

  /** The next byte, which stays unread, or -1 at the end. */
  int peek() throws IOException {
    return position < limit || fill(1) ? buffer[position] & 0xff : -1;
  }

  /** As {@link #peek}, but -1 at the end of the buffer already. */
  int peekBuffered() {
    return position < limit ? buffer[position] & 0xff : -1;
  }

  /** How often it has read the underlying stream. */
  int originReads() {
    return originReads;
  }

  @Override
  public int read() throws IOException {
    return position < limit || fill(1) ? buffer[position++] & 0xff : -1;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    if (position == limit && length >= ByteSink.LARGEST_BUFFER) {
      return readOrigin(target, offset, length);
    }
    if (position == limit && !fill(1)) {
      return -1;
    }
    int count = Math.min(length, limit - position);
    System.arraycopy(buffer, position, target, offset, count);
    position += count;
    return count;
  }

  int readByte() throws IOException {
    require(1);
    return buffer[position++] & 0xff;
  }

  byte[] readBytes(int length) throws IOException {
    if (length <= limit - position) {
      position += length;
      return Arrays.copyOfRange(buffer, position - length, position);
    }
    byte[] bytes = new byte[length];
    if (readNBytes(bytes, 0, length) < length) {
      throw truncated();
    }
    return bytes;
  }

  long readFixed(int width) throws IOException {
    require(width);
    long bits = (long) ByteSink.LONGS.get(buffer, position);
    position += width;
    // Two shifts, since one of 64 places would do nothing.
    return bits & ~(-1L << (4 * width) << (4 * width));
  }

  long readNumber(int width) throws IOException {
    long zigzag = readFixed(width);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  long readLong() throws IOException {
    int width = readByte();
    if (width > Long.BYTES) {
      throw corrupt("a number is " + width + " bytes wide");
    }
    return readNumber(width);
  }

  double readDouble() throws IOException {
    return Double.longBitsToDouble(readFixed(Double.BYTES));
  }

  float readFloat() throws IOException {
    return Float.intBitsToFloat((int) readFixed(Float.BYTES));
  }

  int readLength() throws IOException {
    int first = readByte();
    if (first < 0xfe) {
      return first;
    }
    if (first == 0xfe) {
      return (int) readFixed(2);
    }
    long checked = readFixed(Long.BYTES);
    int length = (int) checked;
    if (length < ByteSink.CHECKED_LENGTH || (int) (checked >>> 32) != ByteSink.checkOf(length)) {
      throw corrupt("a length fails its check");
    }
    return length;
  }

  String readString() throws IOException {
    return readString(readByte());
  }

  String readString(int tag) throws IOException {
    int length = readLength();
    if (tag != Tag.LATIN1_STRING) {
      return readUtf16(tag, length);
    }
    if (length > limit - position) {
      return new String(readBytes(length), StandardCharsets.ISO_8859_1);
    }
    position += length;
    return EncodedText.decode(buffer, position - length, length);
  }

  /** Reads a Latin-1 string that is short and lies within the buffer, and else nothing. */
  @Nullable EncodedText tryReadEncoded() {
    if (limit - position < LONGEST_STRING_HEAD || buffer[position] != Tag.LATIN1_STRING) {
      return null;
    }
    int head = (int) (long) ByteSink.LONGS.get(buffer, position);
    int first = head >>> 8 & 0xff;
    int length = first < 0xfe ? first : head >>> 16;
    int start = position + (first < 0xfe ? 2 : LONGEST_STRING_HEAD);
    if (first == 0xff || length > EncodedText.LONGEST || length > limit - start) {
      return null;
    }
    position = start + length;
    isLent = true;
    return new EncodedText(buffer, start, length);
  }

  private String readUtf16(int tag, int length) throws IOException {
    if (tag != Tag.UTF16_STRING) {
      throw corrupt("a string starts with tag " + tag);
    }
    char[] characters = new char[length];
    for (int i = 0; i < length; i++) {
      characters[i] = (char) readFixed(Character.BYTES);
    }
    return new String(characters);
  }

  private void require(int count) throws IOException {
    if (limit - position < count && !fill(count)) {
      throw truncated();
    }
  }

  static EOFException truncated() {
    return new EOFException("The serialized records end in the middle of a block");
  }

  private boolean fill(int count) throws IOException {
    byte[] previous = buffer;
    int capacity = buffer.length - SLACK;
    boolean grows = limit == capacity && capacity < ByteSink.LARGEST_BUFFER;
    if (grows) {
      capacity = Math.min(4 * capacity, ByteSink.LARGEST_BUFFER);
    }
    if (grows || isLent) {
      buffer = new byte[capacity + SLACK];
      isLent = false;
    }
    System.arraycopy(previous, position, buffer, 0, limit - position);
    limit -= position;
    position = 0;
    while (limit < count) {
      int received = readOrigin(buffer, limit, capacity - limit);
      if (received < 0) {
        return false;
      }
      limit += received;
    }
    return true;
  }

  private int readOrigin(byte[] target, int offset, int length) throws IOException {
    originReads++;
    try {
      return origin.read(target, offset, length);
    } catch (IOException | RuntimeException e) {
      originFailure = e;
      throw e;
    }
  }
}
