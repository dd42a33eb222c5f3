package dev.firesteel.core.data.compression;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import com.github.luben.zstd.util.Native;
import java.io.IOException;
import org.slf4j.LoggerFactory;

/** Zstandard frames. Loading this class is what loads the library, which has only native code. */
final class ZstdPieces {
  /** Whether it may be picked for a user who did not ask for it. */
  static final boolean IS_AT_HAND = NativeCode.isWelcome() && loads();

  private ZstdPieces() {}

  private static boolean loads() {
    try {
      Native.load();
      return true;
    } catch (LinkageError e) {
      LoggerFactory.getLogger(ZstdPieces.class).info("zstd cannot run here: {}", e.toString());
      return false;
    }
  }

  static int compress(
      byte[] plain, int offset, int length, byte[] into, int at, int room, int level) {
    try {
      return (int) Zstd.compressByteArray(into, at, room, plain, offset, length, level);
    } catch (ZstdException outOfRoom) {
      return Compressor.DID_NOT_SHRINK;
    }
  }

  static int expand(byte[] piece, int offset, int length, byte[] into, int at, int room)
      throws IOException {
    try {
      return (int) Zstd.decompressByteArray(into, at, room, piece, offset, length);
    } catch (ZstdException e) {
      throw new IOException("corrupt zstd data: " + e.getMessage(), e);
    }
  }
}
