package dev.firesteel.network;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;

/** A step that each accepted connection must pass before the {@link RpcHandler} hears of it. */
public interface TransportServerBootstrap {
  /** Called on the connection's event loop, before anything is read from it. */
  Handshake begin(TransportClient client);

  /** How long a peer gets for this step. */
  Duration timeLimit();

  /** One connection's progress through the step. It gets every request until it is complete. */
  interface Handshake {
    /** Returns the reply. If this throws, the peer is sent the message and is disconnected. */
    ByteBuffer respond(ByteBuffer request) throws IOException;

    boolean isComplete();
  }
}
