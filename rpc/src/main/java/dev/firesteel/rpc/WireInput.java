package dev.firesteel.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.ProtocolException;
import java.nio.ByteBuffer;

/** Reads what {@link WireOutput} wrote, and believes no count that its bytes could not back. */
final class WireInput {
  static final int MAX_DEPTH = 64;

  private final byte[] bytes;
  private final int end;
  private int position;
  private int depth;

  WireInput(ByteBuffer heapBuffer) {
    this.bytes = heapBuffer.array();
    this.position = heapBuffer.arrayOffset() + heapBuffer.position();
    this.end = position + heapBuffer.remaining();
  }

  int readByte() throws ProtocolException {
    if (position == end) {
      throw new ProtocolException("A message ends too soon");
    }
    return bytes[position++] & 0xFF;
  }

  long readNumber() throws ProtocolException {
    long bits = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = readByte();
      bits |= (next & 0x7FL) << shift;
      if (next < 0x80) {
        return bits >>> 1 ^ -(bits & 1);
      }
    }
    throw new ProtocolException("A message holds a number of more than 64 bits");
  }

  int readNumber(int lowest, int highest) throws ProtocolException {
    long value = readNumber();
    if (value < lowest || value > highest) {
      throw new ProtocolException(
          "A message holds " + value + " where it needs " + lowest + " to " + highest);
    }
    return (int) value;
  }

  /** Reads how many values follow. Every value takes at least a byte. */
  int readCount() throws ProtocolException {
    long count = readNumber();
    if (count < 0 || count > end - position) {
      throw new ProtocolException(
          "A message claims " + count + " values in " + (end - position) + " bytes");
    }
    return (int) count;
  }

  byte[] readBytes() throws ProtocolException {
    byte[] value = new byte[readCount()];
    System.arraycopy(bytes, position, value, 0, value.length);
    position += value.length;
    return value;
  }

  String readString() throws ProtocolException {
    int count = readCount();
    position += count;
    return new String(bytes, position - count, count, UTF_8);
  }

  void enterRecord() throws ProtocolException {
    if (++depth > MAX_DEPTH) {
      throw new ProtocolException("A message nests records more than " + MAX_DEPTH + " deep");
    }
  }

  void leaveRecord() {
    depth--;
  }

  void expectEnd() throws ProtocolException {
    if (position != end) {
      throw new ProtocolException("A message has " + (end - position) + " bytes too many");
    }
  }
}
