package dev.firesteel.network;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;
import org.jspecify.annotations.Nullable;

/**
 * Lends one direct buffer to every read on an event loop. {@link FrameDecoder} is done with it by
 * the time the read returns, so no pooling allocator has to be started.
 */
final class SharedReadBuffer extends DefaultMaxMessagesRecvByteBufAllocator {
  private static final int BYTES = 128 << 10;

  private @Nullable ByteBuf buffer;

  @Override
  public ExtendedHandle newHandle() {
    return new MaxMessageHandle() {
      @Override
      public int guess() {
        return BYTES;
      }

      @Override
      public ByteBuf allocate(ByteBufAllocator allocator) {
        return lend(allocator);
      }
    };
  }

  void release() {
    if (buffer != null) {
      buffer.release();
      buffer = null;
    }
  }

  private ByteBuf lend(ByteBufAllocator allocator) {
    // Netty lets a handler keep what it was given.
    if (buffer == null || buffer.refCnt() > 1) {
      release();
      buffer = allocator.directBuffer(BYTES, BYTES);
    }
    return buffer.clear().retain();
  }
}
