package dev.firesteel.network;

import dev.firesteel.common.Threads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.LoggerFactory;

/** A listening port. It accepts with the JDK alone, so that Netty loads only if a peer comes. */
public final class TransportServer implements AutoCloseable {
  private static final int BACKLOG = 1024;

  /** Accepting fails when descriptors run out, and would fail again at once. */
  private static final long PAUSE_AFTER_FAILURE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final TransportContext context;
  private final ServerSocketChannel listener;
  private final List<TransportServerBootstrap> bootstraps;
  private final int port;
  private final Thread acceptor;

  private TransportServer(
      TransportContext context,
      ServerSocketChannel listener,
      List<TransportServerBootstrap> bootstraps)
      throws IOException {
    this.context = context;
    this.listener = listener;
    this.bootstraps = bootstraps;
    this.port = ((InetSocketAddress) listener.getLocalAddress()).getPort();
    this.acceptor = Threads.daemon("firesteel-accept-" + port, new Acceptor());
  }

  static TransportServer start(
      TransportContext context, String host, int port, List<TransportServerBootstrap> bootstraps)
      throws IOException {
    InetAddress address = InetAddress.getByName(host);
    ServerSocketChannel listener =
        address instanceof Inet4Address
            ? ServerSocketChannel.open(StandardProtocolFamily.INET)
            : ServerSocketChannel.open();
    try {
      listener.bind(new InetSocketAddress(address, port), BACKLOG);
      TransportServer server = new TransportServer(context, listener, bootstraps);
      server.acceptor.start();
      return server;
    } catch (IOException | RuntimeException e) {
      listener.close();
      throw e;
    }
  }

  public int port() {
    return port;
  }

  /** Frees the port by the time it returns. Connections last until the context is closed. */
  @Override
  public void close() {
    try {
      listener.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // The system holds the port until the blocked accept has returned.
    Threads.join(acceptor);
  }

  private final class Acceptor implements Runnable {
    @Override
    public void run() {
      while (listener.isOpen()) {
        try {
          accept();
        } catch (IOException | RuntimeException | LinkageError e) {
          if (listener.isOpen()) {
            LoggerFactory.getLogger(TransportServer.class)
                .warn("Cannot accept a connection on port {}: {}", port, e.toString());
            LockSupport.parkNanos(PAUSE_AFTER_FAILURE_NANOS);
          }
        }
      }
    }

    private void accept() throws IOException {
      SocketChannel socket = listener.accept();
      try {
        context.adopt(socket, new Opening.Accepted(bootstraps));
      } catch (IOException | RuntimeException | LinkageError e) {
        socket.close();
        throw e;
      }
    }
  }
}
