package dev.firesteel.network;

import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** Takes one new connection through its bootstraps, in order, on its event loop. */
sealed interface Opening {
  /** The result completes when the last bootstrap has been passed. */
  CompletableFuture<Void> begin(TransportClient client);

  Duration timeLimit();

  /** Answers a request that came during the opening, or throws if the peer has to go. */
  void respond(ByteBuffer request, RpcResponder responder) throws IOException;

  default void succeeded(TransportClient client) {}

  /** May be called more than once; the first cause is the true one. */
  default void failed(Throwable cause) {}

  /** The opening of a connection that a server has accepted. */
  final class Accepted implements Opening {
    private final List<TransportServerBootstrap> bootstraps;
    private final Queue<TransportServerBootstrap.Handshake> handshakes = new ArrayDeque<>();
    private final CompletableFuture<Void> passed = new CompletableFuture<>();

    Accepted(List<TransportServerBootstrap> bootstraps) {
      this.bootstraps = bootstraps;
    }

    @Override
    public CompletableFuture<Void> begin(TransportClient client) {
      for (TransportServerBootstrap bootstrap : bootstraps) {
        handshakes.add(bootstrap.begin(client));
      }
      advance();
      return passed;
    }

    @Override
    public Duration timeLimit() {
      Duration total = Duration.ZERO;
      for (TransportServerBootstrap bootstrap : bootstraps) {
        total = total.plus(bootstrap.timeLimit());
      }
      return total;
    }

    @Override
    public void respond(ByteBuffer request, RpcResponder responder) throws IOException {
      responder.reply(handshakes.element().respond(request));
      advance();
    }

    private void advance() {
      while (!handshakes.isEmpty() && handshakes.element().isComplete()) {
        handshakes.remove();
      }
      if (handshakes.isEmpty()) {
        passed.complete(null);
      }
    }
  }

  /** The opening of a connection that this side has made, and the promise of its client. */
  record Dialed(
      List<TransportClientBootstrap> bootstraps,
      Duration timeLimit,
      boolean askedForTls,
      CompletableFuture<TransportClient> result)
      implements Opening {
    @Override
    public CompletableFuture<Void> begin(TransportClient client) {
      CompletableFuture<Void> passed = CompletableFuture.completedFuture(null);
      for (TransportClientBootstrap bootstrap : bootstraps) {
        passed = passed.thenCompose(nothing -> bootstrap.doBootstrap(client));
      }
      return passed;
    }

    @Override
    public void respond(ByteBuffer request, RpcResponder responder) throws ProtocolException {
      throw new ProtocolException("Nothing is served before authentication.");
    }

    @Override
    public void succeeded(TransportClient client) {
      result.complete(client);
    }

    @Override
    public void failed(Throwable cause) {
      result.completeExceptionally(cause);
    }
  }
}
