package dev.firesteel.rpc;

import dev.firesteel.common.Ports;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.network.SaslClientBootstrap;
import dev.firesteel.network.SaslServerBootstrap;
import dev.firesteel.network.TransportClient;
import dev.firesteel.network.TransportClientFactory;
import dev.firesteel.network.TransportConf;
import dev.firesteel.network.TransportContext;
import dev.firesteel.network.TransportServer;
import dev.firesteel.network.TransportServerBootstrap;
import dev.firesteel.rpc.RpcEndpointVerifier.CheckExistence;
import dev.firesteel.rpc.RpcEndpointVerifier.Verdict;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The {@link RpcEnv} that runs on the {@code network} module's transport. */
final class NettyRpcEnv extends RpcEnv {
  private final RpcEnvConfig config;
  private final RpcLimits limits;
  private final TransportConf transportConf;
  private final Dispatcher dispatcher;
  private final Deadlines deadlines;
  private final LocalPeer self;
  private final NettyRpcHandler handler;
  private final TransportContext transport;
  private final TransportClientFactory clients;
  private final AtomicBoolean stopping = new AtomicBoolean();
  private final CountDownLatch terminated = new CountDownLatch(1);
  private volatile @Nullable TransportServer server;

  NettyRpcEnv(RpcEnvConfig config) {
    this.config = config;
    this.limits = RpcLimits.of(config.conf());
    this.transportConf = new TransportConf(config.conf(), limits.maxMessageBytes());
    this.dispatcher = new Dispatcher(config.name());
    this.deadlines = new Deadlines(config.name());
    this.self = new LocalPeer(dispatcher, deadlines, limits.askTimeout());
    this.handler = new NettyRpcHandler(dispatcher, limits);
    this.transport = new TransportContext(transportConf, handler);
    this.clients =
        transport.createClientFactory(
            List.of(new SaslClientBootstrap(transportConf, config.securityManager())));
  }

  void startServer() throws IOException {
    SecurityManager security = config.securityManager();
    List<TransportServerBootstrap> bootstraps =
        security.isAuthenticationEnabled()
            ? List.of(new SaslServerBootstrap(transportConf, security))
            : List.of();
    dispatcher.registerRpcEndpoint(
        RpcEndpointVerifier.NAME,
        RpcEndpointVerifier.PROTOCOL,
        new RpcEndpointVerifier(dispatcher));
    Ports.Binder<TransportServer> binder =
        port -> {
          TransportServer bound = transport.createServer(config.bindAddress(), port, bootstraps);
          return new Ports.Bound<>(bound, bound.port());
        };
    server =
        Ports.startServiceOnPort(config.port(), binder, config.conf(), config.name()).service();
  }

  @Override
  public Optional<RpcAddress> address() {
    TransportServer listening = server;
    return listening == null
        ? Optional.empty()
        : Optional.of(new RpcAddress(config.advertisedHost(), listening.port()));
  }

  @Override
  public <M> RpcEndpointRef<M> setupEndpoint(
      String name, Protocol<M> protocol, RpcEndpoint<M> endpoint) {
    dispatcher.registerRpcEndpoint(name, protocol, endpoint);
    return self.endpoint(name, protocol);
  }

  @Override
  public <M> CompletableFuture<RpcEndpointRef<M>> connect(
      RpcAddress address, String name, Protocol<M> protocol) {
    CompletableFuture<TransportClient> client =
        clients.createClient(address.host(), address.port());
    CheckExistence check = new CheckExistence(name, protocol.fingerprint());
    CompletableFuture<RpcEndpointRef<M>> found = new CompletableFuture<>();
    deadlines.watch(found, limits.lookupTimeout(), address);
    client
        .thenCompose(connection -> verify(connection, check))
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

  private CompletableFuture<Peer> verify(TransportClient client, CheckExistence check) {
    Peer peer = handler.peerOf(client).orElse(null);
    if (peer == null) {
      return CompletableFuture.failedFuture(
          new IOException("Connection with " + client + " closed"));
    }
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
  public void stop(RpcEndpointRef<?> endpoint) {
    self.stop(endpoint);
  }

  @Override
  public void shutdown() {
    TransportServer listening = server;
    if (listening != null) {
      listening.close();
    }
    if (stopping.compareAndSet(false, true)) {
      dispatcher.stop();
      transport.close();
      deadlines.close();
      terminated.countDown();
    }
  }

  @Override
  public void awaitTermination() {
    try {
      terminated.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return;
    }
    // The shutdown could not wait for the thread that it ran on.
    dispatcher.awaitEndpoints();
    transport.close();
  }
}
