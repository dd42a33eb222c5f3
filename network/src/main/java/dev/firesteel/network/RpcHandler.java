package dev.firesteel.network;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * Serves what authenticated peers send, whichever side opened the connection. Calls for one
 * connection come in order, on its event loop, and must not block.
 */
public interface RpcHandler {
  /** A request. If this throws, the peer is sent the exception's message. */
  void receive(TransportClient client, ByteBuffer request, RpcResponder responder);

  /** A one-way message. If this throws, the connection is closed. */
  default void receive(TransportClient client, ByteBuffer message) {
    throw new UnsupportedOperationException("This service takes no one-way messages");
  }

  /** The stream with this id, or empty if there is none. */
  default Optional<StreamSource> openStream(TransportClient client, String streamId)
      throws IOException {
    return Optional.empty();
  }

  /** The connection has passed its bootstraps. The first call for a connection. */
  default void channelActive(TransportClient client) {}

  /** A connection that was active has ended. The last call for a connection. */
  default void channelInactive(TransportClient client) {}
}
