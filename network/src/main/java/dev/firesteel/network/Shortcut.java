package dev.firesteel.network;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/**
 * Writes a small frame straight to a plain socket, on the sender's thread. For a lone message,
 * waking the event loop costs more than the write. Frames that follow each other closely are left
 * to the loop, which packs them.
 */
final class Shortcut {
  private static final int LARGEST_FRAME_BYTES = 8 << 10;
  private static final long BURST_NANOS = 100_000;

  private final SocketChannel socket;
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(LARGEST_FRAME_BYTES);
  private long lastFrame = System.nanoTime() - BURST_NANOS;

  /** The socket does not block, so an interrupt of the sender cannot close it. */
  Shortcut(SocketChannel socket) {
    this.socket = socket;
  }

  /** Returns what is left for the event loop to write: the frame, its end, or null. */
  @Nullable Outgoing write(Outgoing frame) {
    long now = System.nanoTime();
    boolean inBurst = now - lastFrame < BURST_NANOS;
    lastFrame = now;
    if (inBurst
        || !(frame instanceof Outgoing.Buffers small)
        || small.weight() > LARGEST_FRAME_BYTES) {
      return frame;
    }
    small.moveTo(buffer.clear());
    try {
      socket.write(buffer.flip());
    } catch (IOException broken) {
      // The loop will meet the same failure, and knows what to do.
      return rest();
    }
    return buffer.hasRemaining() ? rest() : null;
  }

  private Outgoing rest() {
    return new Outgoing.Buffers(ByteBuffer.allocate(buffer.remaining()).put(buffer).flip());
  }
}
