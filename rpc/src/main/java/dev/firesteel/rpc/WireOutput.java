package dev.firesteel.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** The bytes of a message that is being written. It refuses what {@link WireInput} would refuse. */
final class WireOutput {
  private static final int FIRST_CAPACITY = 128;

  private final int maxBytes;
  private byte[] bytes = new byte[FIRST_CAPACITY];
  private int size;
  private int depth;

  WireOutput(int maxBytes) {
    this.maxBytes = maxBytes;
  }

  void writeByte(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
  }

  /** Seven bits to a byte, lowest first, with the sign in the lowest bit. */
  void writeNumber(long value) {
    long bits = value << 1 ^ value >> 63;
    for (; (bits & ~0x7FL) != 0; bits >>>= 7) {
      writeByte((int) bits | 0x80);
    }
    writeByte((int) bits);
  }

  void writeBytes(byte[] value) {
    writeNumber(value.length);
    reserve(value.length);
    System.arraycopy(value, 0, bytes, size, value.length);
    size += value.length;
  }

  void writeString(String value) {
    writeBytes(value.getBytes(UTF_8));
  }

  void enterRecord() {
    if (++depth > WireInput.MAX_DEPTH) {
      throw new IllegalArgumentException("records nest more than " + WireInput.MAX_DEPTH + " deep");
    }
  }

  void leaveRecord() {
    depth--;
  }

  ByteBuffer toBuffer() {
    return ByteBuffer.wrap(bytes, 0, size);
  }

  private void reserve(int count) {
    if (count > maxBytes - size) {
      throw new IllegalArgumentException(
          "it is larger than "
              + maxBytes
              + " bytes. Send less, or raise "
              + RpcLimits.MESSAGE_MAX_SIZE.key()
              + ".");
    }
    if (count > bytes.length - size) {
      long wanted = Math.max(2L * bytes.length, (long) size + count + FIRST_CAPACITY);
      bytes = Arrays.copyOf(bytes, (int) Math.min(maxBytes, wanted));
    }
  }
}
