package dev.firesteel.rpc;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.network.RpcHandler;
import dev.firesteel.network.RpcResponder;
import dev.firesteel.network.SaslClientBootstrap;
import dev.firesteel.network.SaslServerBootstrap;
import dev.firesteel.network.TransportClient;
import dev.firesteel.network.TransportClientFactory;
import dev.firesteel.network.TransportConf;
import dev.firesteel.network.TransportContext;
import dev.firesteel.network.TransportServer;
import dev.firesteel.network.TransportServerBootstrap;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The {@link RpcEnv} that runs on the {@code network} module's transport. */
final class NettyRpcEnv extends DispatchingRpcEnv {
  private final SecurityManager security;
  private final TransportConf conf;
  private final TransportContext transport;
  private final TransportClientFactory clients;
  private final Map<TransportClient, RemotePeer> peers = new ConcurrentHashMap<>();
  private volatile @Nullable TransportServer server;

  NettyRpcEnv(RpcEnvConfig config) {
    super(config);
    this.security = config.securityManager();
    this.conf = new TransportConf(config.conf(), limits().maxMessageBytes());
    this.transport = new TransportContext(conf, new NettyRpcHandler());
    this.clients = transport.createClientFactory(List.of(new SaslClientBootstrap(conf, security)));
  }

  @Override
  protected int listen(String host, int port) throws IOException {
    List<TransportServerBootstrap> bootstraps =
        security.isAuthenticationEnabled()
            ? List.of(new SaslServerBootstrap(conf, security))
            : List.of();
    TransportServer bound = transport.createServer(host, port, bootstraps);
    server = bound;
    return bound.port();
  }

  @Override
  protected CompletableFuture<RemotePeer> dial(RpcAddress address) {
    return clients.createClient(address.host(), address.port()).thenApply(this::peerOf);
  }

  private RemotePeer peerOf(TransportClient client) {
    RemotePeer peer = peers.get(client);
    if (peer == null) {
      throw new CompletionException(new IOException("Connection with " + client + " closed"));
    }
    return peer;
  }

  @Override
  protected void stopListening() {
    TransportServer listening = server;
    if (listening != null) {
      listening.close();
    }
  }

  @Override
  protected void closeTransport() {
    transport.close();
  }

  private final class NettyRpcHandler implements RpcHandler {
    @Override
    public void channelActive(TransportClient client) {
      peers.put(client, connected(new NettyConnection(client)));
    }

    @Override
    public void channelInactive(TransportClient client) {
      Objects.requireNonNull(peers.remove(client)).disconnected();
    }

    @Override
    public void receive(TransportClient client, ByteBuffer request, RpcResponder responder) {
      peerOf(client).receive(request, responder);
    }

    @Override
    public void receive(TransportClient client, ByteBuffer message) {
      try {
        peerOf(client).receive(message);
      } catch (ProtocolException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static final class NettyConnection implements RpcConnection {
    private final TransportClient client;

    NettyConnection(TransportClient client) {
      this.client = client;
    }

    @Override
    public void send(ByteBuffer message) {
      client.send(message);
    }

    @Override
    public CompletableFuture<ByteBuffer> sendRpc(ByteBuffer request, Duration timeout) {
      return client.sendRpc(timeout, request);
    }

    @Override
    public void pauseReads() {
      client.pauseReads();
    }

    @Override
    public void resumeReads() {
      client.resumeReads();
    }

    @Override
    public void close() {
      client.close();
    }

    @Override
    public String toString() {
      return client.toString();
    }
  }
}
