package dev.firesteel.core.data.storage;

import dev.firesteel.common.Ports;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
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
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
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

  BlockNetwork(
      Settings settings,
      SecurityManager security,
      Map<BlockService.Kind, BlockService> services,
      String bindAddress)
      throws IOException {
    conf = new TransportConf(settings);
    handler = new BlockRequestHandler(services);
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

  int port() {
    return port;
  }

  CompletableFuture<ByteBuffer> request(
      BlockServerId server, BlockService.Kind kind, ByteBuffer body) {
    Call call = new Call(server, kind, body);
    call.send();
    return call.reply;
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
    private volatile boolean repeated;

    Call(BlockServerId server, BlockService.Kind kind, ByteBuffer body) {
      this.server = server;
      this.kind = kind;
      this.body = body;
    }

    void send() {
      var unused = clients.createClient(server.host(), server.port()).whenComplete(this::connected);
    }

    private void connected(TransportClient client, @Nullable Throwable failure) {
      if (failure != null) {
        reply.completeExceptionally(failure);
        return;
      }
      ByteBuffer header = BlockMessages.header(kind, body);
      var unused =
          client
              .sendRpc(conf.networkTimeout(), header, body.duplicate())
              .whenComplete(this::answered);
    }

    private void answered(ByteBuffer answer, @Nullable Throwable failure) {
      if (failure == null) {
        try {
          reply.complete(BlockMessages.verify(answer));
        } catch (IOException e) {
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
