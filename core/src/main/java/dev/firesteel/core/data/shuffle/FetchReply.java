package dev.firesteel.core.data.shuffle;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * Consecutive blocks, the last of which may be cut short. On the wire, two counts come first, and
 * each piece follows its length.
 *
 * @param wholeBlocks how many of the pieces reach the end of their block
 * @param cutLength the length of the piece after those, or 0 if there is none
 */
record FetchReply(int wholeBlocks, int cutLength, ByteBuffer pieces) {
  private static final int HEADER = 2 * Integer.BYTES;

  static FetchReply decode(ByteBuffer bytes) {
    return new FetchReply(bytes.getInt(), bytes.getInt(), bytes);
  }

  static final class Builder {
    private final int mostBytes;
    private ByteBuffer bytes = ByteBuffer.allocate(1024).position(HEADER);
    private int wholeBlocks;
    private int cutLength;

    Builder(int mostBytes) {
      this.mostBytes = mostBytes;
    }

    boolean hasRoom() {
      return bytes.position() + Integer.BYTES < mostBytes;
    }

    /** Adds as much of the block as fits. */
    void add(StoredMapOutput.BlockReader block) throws IOException {
      int length = (int) Math.min(block.remaining(), mostBytes - bytes.position() - Integer.BYTES);
      int end = bytes.position() + Integer.BYTES + length;
      if (end > bytes.capacity()) {
        bytes = ByteBuffer.allocate(Math.min(mostBytes, 8 * end)).put(bytes.flip());
      }
      bytes.putInt(length);
      block.read(bytes.array(), bytes.position(), length);
      bytes.position(end);
      if (block.remaining() == 0) {
        wholeBlocks++;
      } else {
        cutLength = length;
      }
    }

    ByteBuffer build() {
      return bytes.flip().putInt(0, wholeBlocks).putInt(Integer.BYTES, cutLength);
    }
  }
}
