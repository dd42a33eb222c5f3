package dev.firesteel.core.data.compression;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Bytes as they travel, compressed or not, with what it takes to get them back. */
public record Piece(ByteCodec codec, int plainLength, ByteBuffer bytes) {
  /** Keeps the heap buffer as it is, unless the codec makes it smaller. */
  public static Piece of(ByteBuffer plain, ByteCodec codec, Compressor compressor) {
    int length = plain.remaining();
    if (codec != ByteCodec.NONE && length >= Compressor.SMALLEST_PIECE) {
      byte[] room = new byte[Compressor.roomFor(length)];
      int used = compressor.compress(codec, plain.array(), startOf(plain), length, room, 0);
      if (used != Compressor.DID_NOT_SHRINK) {
        return new Piece(codec, length, ByteBuffer.wrap(room, 0, used));
      }
    }
    return new Piece(ByteCodec.NONE, length, plain);
  }

  public boolean isCompressed() {
    return codec != ByteCodec.NONE;
  }

  /**
   * @param mostBytes the most memory that a sender can make this take
   */
  public ByteBuffer expand(int mostBytes) throws IOException {
    if (!isCompressed()) {
      return bytes;
    }
    if (plainLength < 0 || plainLength > mostBytes) {
      throw new IOException(
          "corrupt compressed data claims "
              + plainLength
              + " bytes, and the limit is "
              + mostBytes);
    }
    byte[] plain = new byte[plainLength];
    codec.expand(bytes.array(), startOf(bytes), bytes.remaining(), plain, 0, plainLength);
    return ByteBuffer.wrap(plain);
  }

  @SuppressWarnings("ByteBufferBackingArray") // This is the offset that goes with the array.
  private static int startOf(ByteBuffer buffer) {
    return buffer.arrayOffset() + buffer.position();
  }
}
