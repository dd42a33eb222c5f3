package dev.firesteel.core.data.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * What precedes a body on the wire: a CRC32C of it, and in a request, before that, a version and a
 * kind.
 */
final class BlockMessages {
  private static final byte VERSION = 1;

  private BlockMessages() {}

  static ByteBuffer header(BlockService.Kind kind, ByteBuffer request) {
    return ByteBuffer.allocate(2 + Integer.BYTES)
        .put(VERSION)
        .put((byte) kind.ordinal())
        .putInt(checksum(request))
        .flip();
  }

  static ByteBuffer header(ByteBuffer reply) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(0, checksum(reply));
  }

  static BlockService.Kind readKind(ByteBuffer request) throws IOException {
    BlockService.Kind[] kinds = BlockService.Kind.values();
    int kind = request.remaining() >= 2 && request.get() == VERSION ? request.get() : -1;
    if (kind < 0 || kind >= kinds.length) {
      throw new IOException(
          "the request is of an unknown kind; run the same version of Firesteel everywhere");
    }
    return kinds[kind];
  }

  /** Moves past the checksum, to a body that matches it. */
  static ByteBuffer verify(ByteBuffer message) throws IOException {
    if (message.remaining() < Integer.BYTES || message.getInt() != checksum(message)) {
      throw new IOException("a message was corrupt when it arrived");
    }
    return message;
  }

  private static int checksum(ByteBuffer body) {
    CRC32C checksum = new CRC32C();
    checksum.update(body.duplicate());
    return (int) checksum.getValue();
  }
}
