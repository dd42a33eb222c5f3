package dev.firesteel.core.data.compression;

import java.io.IOException;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;

/** LZ4's block format. Loading this class is what loads the library. */
final class Lz4Pieces {
  // The library's Java code reads and writes the same format, at under half the speed.
  private static final LZ4Factory LIBRARY =
      NativeCode.isWelcome() ? LZ4Factory.fastestInstance() : LZ4Factory.safeInstance();

  private Lz4Pieces() {}

  static int compress(byte[] plain, int offset, int length, byte[] into, int at, int room) {
    try {
      return LIBRARY.fastCompressor().compress(plain, offset, length, into, at, room);
    } catch (LZ4Exception outOfRoom) {
      return Compressor.DID_NOT_SHRINK;
    }
  }

  static int expand(byte[] piece, int offset, int length, byte[] into, int at, int room)
      throws IOException {
    try {
      return LIBRARY.safeDecompressor().decompress(piece, offset, length, into, at, room);
    } catch (LZ4Exception | IndexOutOfBoundsException e) {
      throw new IOException("corrupt lz4 data: " + e.getMessage(), e);
    }
  }
}
