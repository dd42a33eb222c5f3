package dev.firesteel.network;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;

/** Looks at a client's first byte, starts TLS if that is what it speaks, and steps aside. */
final class TlsDetector extends ChannelInboundHandlerAdapter {
  /** A plain frame starts with the top byte of its length, which is 0. */
  private static final byte HANDSHAKE_RECORD = 0x16;

  /** Browsers, and spark-submit as it looks for the REST API, are not worth a warning. */
  private static final byte HTTP_GET = 'G';

  private final TlsPolicy policy;
  private boolean found;

  TlsDetector(TlsPolicy policy) {
    this.policy = policy;
  }

  boolean foundTls() {
    return found;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ByteBuf first = (ByteBuf) message;
    ChannelPipeline pipeline = context.pipeline();
    byte opener = first.getByte(first.readerIndex());
    if (opener == HTTP_GET) {
      first.release();
      context.close();
      return;
    }
    if (opener == HANDSHAKE_RECORD) {
      policy.tls().startOn(context.channel());
      found = true;
    }
    pipeline.remove(this).fireChannelRead(first);
  }
}
