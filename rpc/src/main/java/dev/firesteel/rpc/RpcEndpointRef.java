package dev.firesteel.rpc;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** The way to an endpoint. Any thread may use it, and no method blocks. */
public interface RpcEndpointRef<M> {
  /**
   * Delivers a message once and in order, unless the connection is lost or the endpoint has
   * stopped.
   *
   * @throws IllegalArgumentException if the message has to travel and cannot: it holds a null, or
   *     is larger than {@code spark.rpc.message.maxSize}
   */
  void send(M message);

  /** Asks, and waits for {@code spark.rpc.askTimeout}. */
  <R> CompletableFuture<R> ask(Request<R> request);

  /**
   * The result fails with a {@link java.util.concurrent.TimeoutException}, with a {@link
   * dev.firesteel.network.RemoteFailureException} if a remote endpoint fails the ask, or with
   * another {@link java.io.IOException} if the connection ends. It may complete on a thread of the
   * transport, so what depends on it must not block.
   */
  <R> CompletableFuture<R> ask(Request<R> request, Duration timeout);

  Peer peer();
}
