package dev.firesteel.network;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts bytes into {@link Frame}s. It checks a frame's length, then copies the frame once, into an
 * array of its own, so it never holds on to a network buffer.
 */
final class FrameDecoder extends ChannelInboundHandlerAdapter {
  /** The limit on a frame until the peer has authenticated. */
  static final int HANDSHAKE_FRAME_BYTES = 8192;

  private long maxFrameBytes = HANDSHAKE_FRAME_BYTES;
  private long length;
  private int lengthBytesRead;
  private @Nullable ByteBuffer frame;
  private long streamBytesLeft;
  private boolean discarding;

  /** Raises the limit, starting with the very next frame. */
  void allowBodiesOf(int maxBodyBytes) {
    maxFrameBytes = Math.max(HANDSHAKE_FRAME_BYTES, (long) maxBodyBytes + FrameHeaders.MAX_BYTES);
  }

  void discardTheRest() {
    discarding = true;
    frame = null;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) throws ProtocolException {
    ByteBuf in = (ByteBuf) message;
    try {
      while (!discarding && in.isReadable()) {
        Frame next = streamBytesLeft > 0 ? readStreamBytes(in) : readFrame(in);
        if (next != null) {
          context.fireChannelRead(next);
        }
      }
    } catch (ProtocolException e) {
      discardTheRest();
      throw e;
    } finally {
      in.release();
    }
  }

  private @Nullable Frame readFrame(ByteBuf in) throws ProtocolException {
    ByteBuffer filling = frame == null ? readLength(in) : frame;
    if (filling == null) {
      return null;
    }
    int count = Math.min(filling.remaining(), in.readableBytes());
    in.readBytes(filling.array(), filling.position(), count);
    filling.position(filling.position() + count);
    if (filling.hasRemaining()) {
      frame = filling;
      return null;
    }
    frame = null;
    Frame parsed = Frame.parse(filling.flip());
    if (parsed instanceof Frame.StreamResponse response) {
      if (response.byteCount() < 0) {
        throw new ProtocolException("A stream cannot have " + response.byteCount() + " bytes");
      }
      streamBytesLeft = response.byteCount();
    }
    return parsed;
  }

  /** Returns room for the rest of the frame, once all of its length has come. */
  private @Nullable ByteBuffer readLength(ByteBuf in) throws ProtocolException {
    for (; lengthBytesRead < Long.BYTES; lengthBytesRead++) {
      if (!in.isReadable()) {
        return null;
      }
      length = length << 8 | in.readUnsignedByte();
    }
    lengthBytesRead = 0;
    if (length <= Long.BYTES || length > maxFrameBytes) {
      throw new ProtocolException(
          "A frame claims " + length + " bytes, but must have between 9 and " + maxFrameBytes);
    }
    return ByteBuffer.allocate((int) length - Long.BYTES);
  }

  private Frame readStreamBytes(ByteBuf in) {
    byte[] bytes = new byte[(int) Math.min(streamBytesLeft, in.readableBytes())];
    in.readBytes(bytes);
    streamBytesLeft -= bytes.length;
    return new Frame.StreamBytes(ByteBuffer.wrap(bytes));
  }
}
