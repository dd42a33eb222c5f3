package dev.firesteel.rpc;

import dev.firesteel.common.Ports;
import dev.firesteel.rpc.RpcEndpointVerifier.CheckExistence;
import dev.firesteel.rpc.RpcEndpointVerifier.Verdict;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * All of an {@link RpcEnv} but its transport: endpoints, their inboxes, and the encoding of
 * messages. A subclass listens, dials and authenticates, and then moves bytes.
 */
public abstract class DispatchingRpcEnv extends RpcEnv {
  private final RpcEnvConfig config;
  private final RpcLimits limits;
  private final Dispatcher dispatcher;
  private final Deadlines deadlines;
  private final LocalPeer self;
  private final AtomicBoolean stopping = new AtomicBoolean();
  private final CountDownLatch terminated = new CountDownLatch(1);
  private volatile Optional<RpcAddress> advertised = Optional.empty();

  protected DispatchingRpcEnv(RpcEnvConfig config) {
    this.config = config;
    this.limits = RpcLimits.of(config.conf());
    this.dispatcher = new Dispatcher(config.name());
    this.deadlines = new Deadlines(config.name());
    this.self = new LocalPeer(dispatcher, deadlines, limits.askTimeout());
  }

  /** Returns the bound port, or throws a {@link java.net.BindException} if this one is taken. */
  protected abstract int listen(String host, int port) throws IOException;

  /** The open connection to an address, or a new one. Never blocks. */
  protected abstract CompletableFuture<RemotePeer> dial(RpcAddress address);

  /** Frees the port, if there is one, by the time it returns. May be called again. */
  protected abstract void stopListening();

  /**
   * Delivers what has been sent, and ends every connection and thread. It waits for that, except on
   * one of the transport's own threads. May be called again.
   */
  protected abstract void closeTransport();

  /** Listens, unless in client mode. The factory calls this once; a failure leaves nothing open. */
  public final RpcEnv start() throws IOException {
    if (config.clientMode()) {
      return this;
    }
    dispatcher.registerRpcEndpoint(
        RpcEndpointVerifier.NAME,
        RpcEndpointVerifier.PROTOCOL,
        new RpcEndpointVerifier(dispatcher));
    Ports.Binder<RpcEnv> binder =
        port -> new Ports.Bound<>(this, listen(config.bindAddress(), port));
    try {
      int port =
          Ports.startServiceOnPort(config.port(), binder, config.conf(), config.name()).port();
      advertised = Optional.of(new RpcAddress(config.advertisedHost(), port));
      return this;
    } catch (IOException | RuntimeException e) {
      shutdown();
      throw e;
    }
  }

  /** Tells the endpoints of a connection that has authenticated, in either direction. */
  protected final RemotePeer connected(RpcConnection connection) {
    RemotePeer peer = new RemotePeer(connection, dispatcher, limits);
    dispatcher.postConnection(peer, true);
    return peer;
  }

  /** For a transport without timers: fails a reply after the timeout. */
  protected final void limitWait(CompletableFuture<?> reply, Duration timeout, RpcConnection from) {
    deadlines.watch(reply, timeout, from);
  }

  protected final RpcLimits limits() {
    return limits;
  }

  @Override
  public final Optional<RpcAddress> address() {
    return advertised;
  }

  @Override
  public final <M> RpcEndpointRef<M> setupEndpoint(
      String name, Protocol<M> protocol, RpcEndpoint<M> endpoint) {
    dispatcher.registerRpcEndpoint(name, protocol, endpoint);
    return self.endpoint(name, protocol);
  }

  @Override
  public final <M> CompletableFuture<RpcEndpointRef<M>> connect(
      RpcAddress address, String name, Protocol<M> protocol) {
    CheckExistence check = new CheckExistence(name, protocol.fingerprint());
    CompletableFuture<RpcEndpointRef<M>> found = new CompletableFuture<>();
    deadlines.watch(found, limits.lookupTimeout(), address);
    dial(address)
        .thenCompose(peer -> verify(peer, check))
        .whenComplete(
            (peer, failure) -> {
              if (failure == null) {
                found.complete(peer.endpoint(name, protocol));
              } else {
                found.completeExceptionally(
                    failure instanceof CompletionException ? failure.getCause() : failure);
              }
            });
    return found;
  }

  private CompletableFuture<Peer> verify(Peer peer, CheckExistence check) {
    return peer.endpoint(RpcEndpointVerifier.NAME, RpcEndpointVerifier.PROTOCOL)
        .ask(check, limits.lookupTimeout())
        .thenApply(
            verdict -> {
              if (verdict == Verdict.FOUND) {
                return peer;
              }
              String problem =
                  verdict == Verdict.MISSING
                      ? " has no endpoint named '" + check.name() + "'. Check the host and port."
                      : " has other messages for '"
                          + check.name()
                          + "'. Run one release on both ends.";
              throw new CompletionException(new IOException(peer + problem));
            });
  }

  @Override
  public final void stop(RpcEndpointRef<?> endpoint) {
    self.stop(endpoint);
  }

  @Override
  public final void shutdown() {
    stopListening();
    if (stopping.compareAndSet(false, true)) {
      dispatcher.stop();
      closeTransport();
      deadlines.close();
      terminated.countDown();
    }
  }

  @Override
  public final void awaitTermination() {
    try {
      terminated.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return;
    }
    // The shutdown could not wait for the thread that it ran on.
    dispatcher.awaitEndpoints();
    closeTransport();
  }
}
