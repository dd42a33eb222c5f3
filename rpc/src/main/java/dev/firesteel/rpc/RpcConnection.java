package dev.firesteel.rpc;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * One authenticated connection of a {@link DispatchingRpcEnv}'s transport. Any thread may use it,
 * no method blocks, and what one thread sends arrives in order. Its {@code toString} gives the
 * peer's host and port.
 */
public interface RpcConnection {
  /** The message is lost only if the connection is. */
  void send(ByteBuffer message);

  /**
   * The reply is backed by an array. The result fails as that of {@link RpcEndpointRef#ask} does.
   */
  CompletableFuture<ByteBuffer> sendRpc(ByteBuffer request, Duration timeout);

  /** Stops reading, after what has been read already, until each pause has been resumed. */
  void pauseReads();

  void resumeReads();

  /** Delivers what has been sent, and ends the connection. Pending requests fail. */
  void close();
}
