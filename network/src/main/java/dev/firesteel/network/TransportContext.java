package dev.firesteel.network;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes servers and clients that share one {@link RpcHandler} and a few event loops. A loop starts
 * with its first connection, so a context that nobody connects to costs next to nothing.
 */
public final class TransportContext implements AutoCloseable {
  private static final int MAX_LOOPS = 4;

  private final TransportConf conf;
  private final RpcHandler handler;
  private final int loopCount;
  private final List<TransportServer> servers = new ArrayList<>();
  private final List<TransportClientFactory> factories = new ArrayList<>();
  private final List<IoLoop> loops = new ArrayList<>();
  private int nextLoop;
  private boolean closed;

  public TransportContext(TransportConf conf, RpcHandler handler) {
    this.conf = conf;
    this.handler = handler;
    this.loopCount = Math.min(MAX_LOOPS, (Runtime.getRuntime().availableProcessors() + 1) / 2);
  }

  /** Listens by the time it returns. Port 0 is any free port. */
  public synchronized TransportServer createServer(
      String host, int port, List<TransportServerBootstrap> bootstraps) throws IOException {
    checkOpen();
    TransportServer server = TransportServer.start(this, host, port, List.copyOf(bootstraps));
    servers.add(server);
    return server;
  }

  public synchronized TransportClientFactory createClientFactory(
      List<TransportClientBootstrap> bootstraps) {
    checkOpen();
    TransportClientFactory factory = new TransportClientFactory(this, List.copyOf(bootstraps));
    factories.add(factory);
    return factory;
  }

  /**
   * Frees the ports, delivers what has been sent, and ends every connection and thread. On one of
   * its own event loops it starts all that, but cannot wait for the connections.
   */
  @Override
  public void close() {
    synchronized (this) {
      if (!closed) {
        closed = true;
        for (IoLoop loop : loops) {
          loop.stop();
        }
      }
    }
    // The lists no longer change.
    for (TransportServer server : servers) {
      server.close();
    }
    for (TransportClientFactory factory : factories) {
      factory.stopDialing();
    }
    for (IoLoop loop : loops) {
      if (loop.isCurrentThread()) {
        return;
      }
    }
    for (IoLoop loop : loops) {
      loop.awaitEnd();
    }
  }

  TransportConf conf() {
    return conf;
  }

  /**
   * Hands a connected socket to an event loop. If this throws, the socket is still the caller's.
   */
  synchronized void adopt(SocketChannel socket, Opening opening) throws IOException {
    if (closed) {
      throw new IOException("The transport is closed");
    }
    socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
    socket.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
    InetSocketAddress peer = (InetSocketAddress) socket.getRemoteAddress();
    if (loops.isEmpty()) {
      NettyVersion.refuseOld();
    }
    if (nextLoop == loops.size()) {
      loops.add(new IoLoop("firesteel-io-" + (nextLoop + 1), conf, handler));
    }
    loops.get(nextLoop).adopt(socket, peer.getHostString() + ":" + peer.getPort(), opening);
    nextLoop = (nextLoop + 1) % loopCount;
  }

  private void checkOpen() {
    if (closed) {
      throw new IllegalStateException("The transport is closed");
    }
  }
}
