package dev.firesteel.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Random;

/** Buffers from and to what a test can read. */
final class Bytes {
  private Bytes() {}

  static ByteBuffer of(String text) {
    return ByteBuffer.wrap(text.getBytes(UTF_8));
  }

  static String text(ByteBuffer buffer) {
    return UTF_8.decode(buffer.duplicate()).toString();
  }

  static byte[] random(int count) {
    byte[] bytes = new byte[count];
    new Random(count).nextBytes(bytes);
    return bytes;
  }

  static byte[] join(ByteBuffer... parts) {
    ByteBuffer all = ByteBuffer.allocate((int) Outgoing.Buffers.sizeOf(parts));
    for (ByteBuffer part : parts) {
      all.put(part.duplicate());
    }
    return all.array();
  }
}
