package dev.firesteel.rpc;

import org.slf4j.LoggerFactory;

/**
 * Receives the messages of one protocol. All calls come on the endpoint's own thread, so its state
 * needs no lock: first {@link #onStart}, last {@link #onStop}, and each peer's messages in order
 * between them. It must not wait for the reply to an ask.
 */
public interface RpcEndpoint<M> {
  /** If this throws, an unanswered ask fails, {@link #onError} is called, and messages go on. */
  void receive(M message, RpcCallContext call);

  default void onStart() {}

  default void onStop() {}

  /** A connection to or from this endpoint's {@link RpcEnv} has opened. Every endpoint is told. */
  default void onConnected(Peer peer) {}

  /** A connection has ended. This comes after the last message from that peer. */
  default void onDisconnected(Peer peer) {}

  /** One of the other methods has thrown. */
  default void onError(Throwable failure) {
    LoggerFactory.getLogger(getClass()).error("An endpoint failed to handle a message.", failure);
  }
}
