package dev.firesteel.core.data.compression;

import java.io.IOException;

/** How a piece of bytes is encoded. The order is part of the wire format. */
public enum ByteCodec {
  NONE,
  LZ4,
  ZSTD;

  private static final ByteCodec[] BY_CODE = values();

  public byte code() {
    return (byte) ordinal();
  }

  public static ByteCodec ofCode(byte code) throws IOException {
    if (code < 0 || code >= BY_CODE.length) {
      throw new IOException("there is no compression codec number " + code);
    }
    return BY_CODE[code];
  }

  /**
   * Decodes a piece, and touches nothing outside the target's range, whatever the piece holds.
   *
   * @throws IOException unless the piece fills that range exactly
   */
  public void expand(byte[] piece, int offset, int length, byte[] into, int at, int plainLength)
      throws IOException {
    int filled = length;
    if (this == LZ4) {
      filled = Lz4Pieces.expand(piece, offset, length, into, at, plainLength);
    } else if (this == ZSTD) {
      filled = ZstdPieces.expand(piece, offset, length, into, at, plainLength);
    } else if (length == plainLength) {
      System.arraycopy(piece, offset, into, at, length);
    }
    if (filled != plainLength) {
      throw new IOException(
          "corrupt compressed data gave " + filled + " bytes instead of " + plainLength);
    }
  }
}
