package dev.firesteel.network;

import io.netty.buffer.ByteBuf;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.slf4j.LoggerFactory;

/** A frame that waits in an {@link Outbox}, and is written a piece at a time. */
sealed interface Outgoing {
  /** The memory that it holds while it waits. */
  long weight();

  /** Writes as much as the maximum capacity of {@code out} allows. Returns whether that was all. */
  boolean writeTo(ByteBuf out) throws IOException;

  /** Called once, whether it was written or not. */
  default void close() {}

  /** A header and the slices of a body. */
  final class Buffers implements Outgoing {
    /** Roughly what the objects around even the smallest frame cost. */
    private static final int OVERHEAD_BYTES = 128;

    private final ByteBuffer[] parts;
    private final long weight;
    private int next;

    Buffers(ByteBuffer header, ByteBuffer... body) {
      parts = new ByteBuffer[body.length + 1];
      parts[0] = header;
      for (int i = 0; i < body.length; i++) {
        parts[i + 1] = body[i].duplicate();
      }
      weight = OVERHEAD_BYTES + sizeOf(parts);
    }

    static long sizeOf(ByteBuffer[] slices) {
      long size = 0;
      for (ByteBuffer slice : slices) {
        size += slice.remaining();
      }
      return size;
    }

    @Override
    public long weight() {
      return weight;
    }

    /** Takes the place of {@link #writeTo}, for a target that has room for it all. */
    void moveTo(ByteBuffer target) {
      for (ByteBuffer part : parts) {
        target.put(part);
      }
    }

    @Override
    public boolean writeTo(ByteBuf out) {
      for (; next < parts.length; next++) {
        ByteBuffer part = parts[next];
        int end = part.limit();
        out.writeBytes(
            part.limit(part.position() + Math.min(part.remaining(), out.maxWritableBytes())));
        if (part.limit(end).hasRemaining()) {
          return false;
        }
      }
      return true;
    }
  }

  /** A stream's header, and then its raw bytes. */
  final class Stream implements Outgoing {
    /** Stands for the open file behind a stream, so that only so many can wait. */
    private static final int WEIGHT = 1 << 20;

    private final Buffers header;
    private final StreamSource source;
    private long bytesLeft;

    Stream(String streamId, StreamSource source) {
      this.header = new Buffers(FrameHeaders.streamResponse(streamId, source.size()));
      this.source = source;
      this.bytesLeft = source.size();
    }

    @Override
    public long weight() {
      return WEIGHT;
    }

    @Override
    public boolean writeTo(ByteBuf out) throws IOException {
      if (!header.writeTo(out)) {
        return false;
      }
      while (bytesLeft > 0 && out.maxWritableBytes() > 0) {
        int count =
            out.writeBytes(source.bytes(), (int) Math.min(bytesLeft, out.maxWritableBytes()));
        if (count < 0) {
          throw new EOFException("A stream ended " + bytesLeft + " bytes short of its size");
        }
        bytesLeft -= count;
      }
      return bytesLeft == 0;
    }

    @Override
    public void close() {
      try {
        source.bytes().close();
      } catch (IOException e) {
        LoggerFactory.getLogger(Outgoing.class).warn("Cannot close a stream: {}", e.toString());
      }
    }
  }
}
