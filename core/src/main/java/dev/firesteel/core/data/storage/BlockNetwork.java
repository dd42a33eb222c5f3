package dev.firesteel.core.data.storage;

import dev.firesteel.common.Encryption;
import dev.firesteel.common.Ports;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.compression.Compressor;
import dev.firesteel.core.data.storage.BlockMessages.BlockReply;
import dev.firesteel.core.data.storage.BlockMessages.BlockRequest;
import dev.firesteel.network.RemoteFailureException;
import dev.firesteel.network.SaslClientBootstrap;
import dev.firesteel.network.SaslServerBootstrap;
import dev.firesteel.network.TransportClient;
import dev.firesteel.network.TransportClientFactory;
import dev.firesteel.network.TransportConf;
import dev.firesteel.network.TransportContext;
import dev.firesteel.network.TransportServer;
import dev.firesteel.network.TransportServerBootstrap;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The port and the connections of a {@link BlockTransfer} that listens. */
final class BlockNetwork {
  static final Setting<Integer> PORT =
      Setting.integer("spark.blockManager.port", 0)
          .atLeast(0)
          .describedAs(
              "The port on which a driver or an executor serves bulk data; 0 for any free one.");

  private final TransportConf conf;
  private final BlockRequestHandler handler;
  private final TransportContext context;
  private final TransportClientFactory clients;
  private final int port;
  private final Compressor compressor;
  private final boolean encrypted;
  private final Map<String, PeerLink> links = new ConcurrentHashMap<>();

  BlockNetwork(
      Settings settings,
      SecurityManager security,
      Map<BlockService.Kind, BlockService> services,
      Compressor compressor,
      String bindAddress,
      String host)
      throws IOException {
    conf = new TransportConf(settings);
    handler = new BlockRequestHandler(services, compressor);
    this.compressor = compressor;
    encrypted = Encryption.isAskedEverywhere(settings) || !isLoopback(host);
    TransportContext created = new TransportContext(conf, handler);
    context = created;
    List<TransportServerBootstrap> bootstraps = List.of(new SaslServerBootstrap(conf, security));
    clients =
        created.createClientFactory(
            List.of(new SaslClientBootstrap(conf, security.asApplication())));
    Ports.Binder<TransportServer> binder =
        candidate -> {
          TransportServer server = created.createServer(bindAddress, candidate, bootstraps);
          return new Ports.Bound<>(server, server.port());
        };
    port = Ports.startServiceOnPort(settings.get(PORT), binder, settings, "blockManager").port();
  }

  private static boolean isLoopback(String host) {
    try {
      return InetAddress.getByName(host).isLoopbackAddress();
    } catch (UnknownHostException knownOnlyToOthers) {
      return false;
    }
  }

  /** Whether any link is slow, or, while none has been used, is likely to be. */
  boolean hasSlowLink() {
    for (PeerLink link : links.values()) {
      if (link.pace.isSlow()) {
        return true;
      }
    }
    return encrypted && links.isEmpty();
  }

  PeerLink linkTo(BlockServerId server) {
    PeerLink fresh = new PeerLink(encrypted);
    return Objects.requireNonNullElse(links.putIfAbsent(server.executorId(), fresh), fresh);
  }

  int port() {
    return port;
  }

  CompletableFuture<ByteBuffer> request(
      BlockServerId server, BlockService.Kind kind, ByteBuffer body) {
    Call call = new Call(server, kind, body);
    call.send();
    return call.reply;
  }

  void forget(String executorId) {
    links.remove(executorId);
  }

  void close() {
    context.close();
    handler.close();
  }

  /**
   * One request. A pooled connection may have broken unnoticed, so it is sent again, once, on a new
   * one.
   */
  private final class Call {
    final CompletableFuture<ByteBuffer> reply = new CompletableFuture<>();

    private final BlockServerId server;
    private final BlockService.Kind kind;
    private final ByteBuffer body;
    private final PeerLink link;
    private volatile boolean repeated;
    private volatile long askedAt;

    Call(BlockServerId server, BlockService.Kind kind, ByteBuffer body) {
      this.server = server;
      this.kind = kind;
      this.body = body;
      this.link = linkTo(server);
    }

    void send() {
      var unused = clients.createClient(server.host(), server.port()).whenComplete(this::connected);
    }

    private void connected(TransportClient client, @Nullable Throwable failure) {
      if (failure != null) {
        reply.completeExceptionally(failure);
        return;
      }
      BlockRequest request = new BlockRequest(kind, compressor.wantedAt(link.pace), body);
      askedAt = System.nanoTime();
      var unused =
          client.sendRpc(conf.networkTimeout(), request.encode()).whenComplete(this::answered);
    }

    private ByteBuffer open(ByteBuffer answer) throws IOException {
      long now = System.nanoTime();
      BlockReply decoded = BlockReply.decode(answer);
      link.arrived(decoded, askedAt, now);
      return decoded.body().expand(BlockMessages.LARGEST_COMPRESSED_REPLY);
    }

    private void answered(ByteBuffer answer, @Nullable Throwable failure) {
      if (failure == null) {
        try {
          reply.complete(open(answer));
        } catch (IOException | RuntimeException | Error e) {
          reply.completeExceptionally(e);
        }
      } else if (failure instanceof TimeoutException) {
        reply.completeExceptionally(BlockTransfer.silentFor(conf.networkTimeout()));
      } else if (repeated || failure instanceof RemoteFailureException) {
        reply.completeExceptionally(failure);
      } else {
        repeated = true;
        send();
      }
    }
  }
}
