package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing buffer in front of a stream, which can take back what it has not yet passed on. */
final class ByteSink extends OutputStream {
  static final int LARGEST_BUFFER = 32 * 1024;

  /** Lengths from here on carry a check, so that damage cannot make a reader allocate gigabytes. */
  static final int CHECKED_LENGTH = 1 << 16;

  static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final byte[] NO_BUFFER = {};
  private static final int SMALLEST_BUFFER = 128;

  /** The same under every capacity, so that the bytes do not depend on it. */
  private static final int LONGEST_REWIND = 480;

  static final int SMALLEST_CAPACITY = 1024;

  private final OutputStream target;
  private final int capacity;
  private byte[] buffer = NO_BUFFER;
  private int used;
  private long drained;
  private long committed;

  ByteSink(OutputStream target, int capacity) {
    this.target = target;
    this.capacity = Math.max(SMALLEST_CAPACITY, Math.min(capacity, LARGEST_BUFFER));
  }

  static int checkOf(int length) {
    return length * 0x9e3779b1;
  }

  /** The position, from which the next few hundred bytes will stay in the buffer. */
  long mark() throws IOException {
    if (capacity - used < LONGEST_REWIND + 2 * Long.BYTES) {
      drain();
    }
    return position();
  }

  long position() {
    return drained + used;
  }

  /** Forgets everything after a mark, unless that is much or some of it is committed. */
  boolean tryRewindTo(long mark) {
    if (mark < committed || position() - mark > LONGEST_REWIND) {
      return false;
    }
    used = (int) (mark - drained);
    return true;
  }

  /** Forbids taking back what has been written so far. */
  void commit() {
    committed = position();
  }

  void drain() throws IOException {
    if (used > 0) {
      target.write(buffer, 0, used);
      drained += used;
      used = 0;
    }
  }

  @Override
  public void write(int value) throws IOException {
    require(1);
    buffer[used++] = (byte) value;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (length < capacity) {
      require(length);
      System.arraycopy(bytes, offset, buffer, used, length);
      used += length;
    } else {
      drain();
      target.write(bytes, offset, length);
      drained += length;
    }
  }

  /** Writes the low {@code width} bytes. */
  void writeFixed(long bits, int width) throws IOException {
    require(Long.BYTES);
    LONGS.set(buffer, used, bits);
    used += width;
  }

  /** Writes {@code base} plus the number's width, and then that many bytes. */
  void writeNumber(int base, long number) throws IOException {
    require(1 + Long.BYTES);
    long zigzag = (number << 1) ^ (number >> 63);
    int width = (71 - Long.numberOfLeadingZeros(zigzag)) >>> 3;
    buffer[used] = (byte) (base + width);
    LONGS.set(buffer, used + 1, zigzag);
    used += 1 + width;
  }

  void writeLong(long number) throws IOException {
    writeNumber(0, number);
  }

  void writeDouble(double number) throws IOException {
    writeFixed(Double.doubleToLongBits(number), Double.BYTES);
  }

  void writeFloat(float number) throws IOException {
    writeFixed(Float.floatToIntBits(number), Float.BYTES);
  }

  void writeLength(int length) throws IOException {
    if (length < 0xfe) {
      write(length);
    } else if (length < CHECKED_LENGTH) {
      writeFixed(0xfe | length << 8, 3);
    } else {
      write(0xff);
      writeFixed(length | (long) checkOf(length) << 32, Long.BYTES);
    }
  }

  /** Writes a tag, the length and the characters, unpaired surrogates included. */
  @SuppressWarnings("deprecation") // The only way to copy Latin-1 out without an array in between.
  void writeString(String text) throws IOException {
    int length = text.length();
    boolean latin1 = isLatin1(text);
    write(latin1 ? Tag.LATIN1_STRING : Tag.UTF16_STRING);
    writeLength(length);
    if (!latin1) {
      for (int i = 0; i < length; i++) {
        writeFixed(text.charAt(i), Character.BYTES);
      }
      return;
    }
    int done = 0;
    while (done < length) {
      int count = Math.min(length - done, capacity);
      require(count);
      text.getBytes(done, done + count, buffer, used);
      used += count;
      done += count;
    }
  }

  private static boolean isLatin1(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xff) {
        return false;
      }
    }
    return true;
  }

  private void require(int count) throws IOException {
    if (buffer.length - used < count) {
      makeRoom(count);
    }
  }

  private void makeRoom(int count) throws IOException {
    if (used + count > capacity) {
      drain();
    }
    if (used + count > buffer.length) {
      int wanted = Math.max(used + count, Math.max(SMALLEST_BUFFER, 2 * buffer.length));
      buffer = Arrays.copyOf(buffer, Math.min(wanted, capacity));
    }
  }
}
