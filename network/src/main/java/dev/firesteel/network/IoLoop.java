package dev.firesteel.network;

import dev.firesteel.common.Threads;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelId;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One event loop and its connections. Loading this class is what loads Netty. The loop stands
 * alone, because a group of loops would leave Netty's global thread running after it has ended.
 */
final class IoLoop {
  private final TransportConf conf;
  private final RpcHandler handler;
  private final EventLoop loop;
  private volatile @Nullable Thread thread;

  // The event loop alone touches these.
  private final Set<Connection> connections = new HashSet<>();
  private final SharedReadBuffer readBuffer = new SharedReadBuffer();
  private boolean stopping;

  IoLoop(String threadName, TransportConf conf, RpcHandler handler) {
    this.conf = conf;
    this.handler = handler;
    Executor starter =
        work -> {
          Thread started = Threads.daemon(threadName, work);
          thread = started;
          started.start();
        };
    this.loop = new SingleThreadIoEventLoop(null, starter, NioIoHandler.newFactory());
  }

  /** Takes over a connected socket. */
  void adopt(SocketChannel socket, String peerName, Opening opening) {
    Channel channel = new AdoptedChannel(socket);
    channel.config().setAllocator(UnpooledByteBufAllocator.DEFAULT);
    channel.config().setRecvByteBufAllocator(readBuffer);
    channel.config().setAutoClose(false);
    loop.execute(
        () -> {
          Connection connection = new Connection(channel, socket, peerName, conf, handler, opening);
          connections.add(connection);
          loop.register(channel);
          channel.closeFuture().addListener(closed -> forget(connection));
        });
  }

  /** Closes the connections, and ends the thread after the last of them. */
  void stop() {
    loop.execute(
        () -> {
          stopping = true;
          for (Connection connection : List.copyOf(connections)) {
            connection.shutDown();
          }
          endIfDone();
        });
  }

  boolean isCurrentThread() {
    return loop.inEventLoop();
  }

  void awaitEnd() {
    Thread started = thread;
    if (started != null) {
      Threads.join(started);
    }
  }

  private void forget(Connection connection) {
    connections.remove(connection);
    endIfDone();
  }

  private void endIfDone() {
    if (stopping && connections.isEmpty()) {
      readBuffer.release();
      loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
    }
  }

  private static final class AdoptedChannel extends NioSocketChannel {
    AdoptedChannel(SocketChannel socket) {
      super(socket);
    }

    // Netty's own ids search the network interfaces for a machine id, which is slow.
    @Override
    protected ChannelId newId() {
      return new LocalChannelId(System.identityHashCode(this));
    }
  }

  private record LocalChannelId(int value) implements ChannelId {
    @Override
    public String asShortText() {
      return Integer.toHexString(value);
    }

    @Override
    public String asLongText() {
      return asShortText();
    }

    @Override
    public int compareTo(ChannelId other) {
      return asLongText().compareTo(other.asLongText());
    }

    @Override
    public int hashCode() {
      return value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof LocalChannelId id && id.value == value;
    }
  }
}
