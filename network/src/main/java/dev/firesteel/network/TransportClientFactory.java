package dev.firesteel.network;

import dev.firesteel.common.Threads;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Opens connections, and keeps one for each address. They end with the context. */
public final class TransportClientFactory {
  private final TransportContext context;
  private final List<TransportClientBootstrap> bootstraps;
  private final Map<String, CompletableFuture<TransportClient>> pool = new HashMap<>();
  private final List<Thread> dialers = new ArrayList<>();
  private boolean stopped;

  TransportClientFactory(TransportContext context, List<TransportClientBootstrap> bootstraps) {
    this.context = context;
    this.bootstraps = bootstraps;
  }

  /**
   * The pooled connection to an address, or a new one if that has ended. Never blocks. The result
   * fails with an {@link IOException}, which for a wrong secret is an {@link
   * AuthenticationException}.
   */
  public synchronized CompletableFuture<TransportClient> createClient(String host, int port) {
    String address = host + ":" + port;
    CompletableFuture<TransportClient> client = pool.get(address);
    if (client == null || hasEnded(client)) {
      pool.values().removeIf(TransportClientFactory::hasEnded);
      client = createUnmanagedClient(host, port);
      pool.put(address, client);
    }
    // One caller's cancelling or timing out must not reach the others.
    return client.copy();
  }

  /** A connection that nobody shares, which suits a long stream. */
  public CompletableFuture<TransportClient> createUnmanagedClient(String host, int port) {
    CompletableFuture<TransportClient> result = new CompletableFuture<>();
    open(host, port, false, result);
    return result;
  }

  private synchronized void open(
      String host, int port, boolean askedForTls, CompletableFuture<TransportClient> result) {
    if (stopped) {
      result.completeExceptionally(new IOException("The transport is closed"));
      return;
    }
    Opening.Dialed opening =
        new Opening.Dialed(
            bootstraps, context.conf().networkTimeout(), askedForTls, new CompletableFuture<>());
    opening
        .result()
        .whenComplete(
            (client, failure) -> {
              if (failure == null) {
                if (!result.complete(client)) {
                  client.close();
                }
              } else if (!askedForTls
                  && failure.getCause() instanceof SaslClientBootstrap.TlsRequired) {
                open(host, port, true, result);
              } else {
                result.completeExceptionally(failure);
              }
            });
    // Looking up a name blocks, and so does loading Netty, so each attempt gets a thread.
    Thread dialer = Threads.daemon("firesteel-connect-" + port, () -> dial(host, port, opening));
    dialers.removeIf(thread -> !thread.isAlive());
    dialers.add(dialer);
    dialer.start();
  }

  void stopDialing() {
    synchronized (this) {
      stopped = true;
    }
    for (Thread dialer : dialers) {
      if (dialer != Thread.currentThread()) {
        dialer.interrupt();
        Threads.join(dialer);
      }
    }
  }

  private void dial(String host, int port, Opening.Dialed opening) {
    try {
      SocketChannel socket = SocketChannel.open();
      try {
        socket.socket().connect(new InetSocketAddress(host, port), millis(opening.timeLimit()));
        context.adopt(socket, opening);
      } catch (IOException | RuntimeException | LinkageError e) {
        socket.close();
        throw e;
      }
    } catch (IOException | RuntimeException | LinkageError e) {
      ConnectException failure =
          new ConnectException("Cannot connect to " + host + ":" + port + " (" + e + ")");
      opening.failed(failure.initCause(e));
    }
  }

  private static int millis(Duration time) {
    return (int) Math.min(Integer.MAX_VALUE, time.toMillis());
  }

  private static boolean hasEnded(CompletableFuture<TransportClient> client) {
    return client.isDone() && (client.isCompletedExceptionally() || !client.join().isActive());
  }
}
