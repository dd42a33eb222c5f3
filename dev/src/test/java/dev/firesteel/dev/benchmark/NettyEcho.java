package dev.firesteel.dev.benchmark;

import dev.firesteel.common.Hosts;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;

/**
 * The baseline: a server that writes back what it reads on its event loop, and one client of it.
 */
final class NettyEcho implements AutoCloseable {
  private final EventLoopGroup serverLoop =
      new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
  private final EventLoopGroup clientLoop =
      new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
  private final Queue<CompletableFuture<Long>> pending = new ConcurrentLinkedQueue<>();
  private final Channel client;

  NettyEcho() throws InterruptedException {
    Channel server =
        new ServerBootstrap()
            .group(serverLoop)
            .channel(NioServerSocketChannel.class)
            .childHandler(new Echo())
            .bind(Hosts.LOOPBACK, 0)
            .sync()
            .channel();
    client =
        new Bootstrap()
            .group(clientLoop)
            .channel(NioSocketChannel.class)
            .handler(new Replies())
            .connect(server.localAddress())
            .sync()
            .channel();
  }

  /** For one thread. Each request is flushed on its own. */
  CompletableFuture<Long> ask(long number) {
    CompletableFuture<Long> reply = new CompletableFuture<>();
    pending.add(reply);
    client.writeAndFlush(client.alloc().directBuffer(Long.BYTES).writeLong(number));
    return reply;
  }

  @Override
  public void close() {
    clientLoop.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
    serverLoop.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
  }

  private static final class Echo extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
      context.writeAndFlush(bytes);
    }
  }

  private final class Replies extends ByteToMessageDecoder {
    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
      while (in.readableBytes() >= Long.BYTES) {
        pending.remove().complete(in.readLong());
      }
    }
  }
}
