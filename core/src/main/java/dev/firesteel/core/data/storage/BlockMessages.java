package dev.firesteel.core.data.storage;

import dev.firesteel.core.data.compression.ByteCodec;
import dev.firesteel.core.data.compression.Piece;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * The two messages on a block connection. Each has a CRC32C of all that follows it.
 *
 * <pre>
 * request  version, checksum, kind, the codec that the receiver wants, body
 * reply    checksum, codec, plain length, nanoseconds that the server took, body
 * </pre>
 */
final class BlockMessages {
  private static final byte VERSION = 2;
  private static final int REQUEST_FIELDS = 2;
  private static final int REPLY_FIELDS = 1 + Integer.BYTES + Long.BYTES;

  /** Leaves room for a service's own header beside the most data. */
  static final int LARGEST_COMPRESSED_REPLY = 2 * BlockService.LARGEST_REPLY;

  private BlockMessages() {}

  record BlockRequest(BlockService.Kind kind, ByteCodec wanted, ByteBuffer body) {
    ByteBuffer[] encode() {
      ByteBuffer fields = ByteBuffer.wrap(new byte[] {(byte) kind.ordinal(), wanted.code()});
      ByteBuffer start = ByteBuffer.allocate(1 + Integer.BYTES).put(VERSION);
      return new ByteBuffer[] {start.putInt(checksum(fields, body)).flip(), fields, body};
    }

    static BlockRequest decode(ByteBuffer message) throws IOException {
      BlockService.Kind[] kinds = BlockService.Kind.values();
      boolean known = message.hasRemaining() && message.get() == VERSION;
      int kind = known ? verify(message, REQUEST_FIELDS).get() : -1;
      if (kind < 0 || kind >= kinds.length) {
        throw new IOException(
            "the request is of an unknown kind; run the same version of Firesteel everywhere");
      }
      return new BlockRequest(kinds[kind], ByteCodec.ofCode(message.get()), message);
    }
  }

  record BlockReply(Piece body, long serverNanos) {
    ByteBuffer[] encode() {
      ByteBuffer fields = ByteBuffer.allocate(REPLY_FIELDS);
      fields.put(body.codec().code()).putInt(body.plainLength()).putLong(serverNanos).flip();
      ByteBuffer start = ByteBuffer.allocate(Integer.BYTES);
      return new ByteBuffer[] {
        start.putInt(0, checksum(fields, body.bytes())), fields, body.bytes()
      };
    }

    static BlockReply decode(ByteBuffer message) throws IOException {
      ByteCodec codec = ByteCodec.ofCode(verify(message, REPLY_FIELDS).get());
      int plainLength = message.getInt();
      long serverNanos = message.getLong();
      return new BlockReply(new Piece(codec, plainLength, message), serverNanos);
    }
  }

  /** Moves past the checksum, to fields and a body that match it. */
  private static ByteBuffer verify(ByteBuffer message, int fieldBytes) throws IOException {
    if (message.remaining() < Integer.BYTES + fieldBytes || message.getInt() != checksum(message)) {
      throw new IOException("a message was corrupt when it arrived");
    }
    return message;
  }

  private static int checksum(ByteBuffer... parts) {
    CRC32C checksum = new CRC32C();
    for (ByteBuffer part : parts) {
      checksum.update(part.duplicate());
    }
    return (int) checksum.getValue();
  }
}
