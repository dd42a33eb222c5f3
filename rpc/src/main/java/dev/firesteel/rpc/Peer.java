package dev.firesteel.rpc;

/**
 * The other end of one connection, or this process itself. A peer equals only itself and never
 * reconnects: after a loss, {@link RpcEnv#connect} gives a new one.
 */
public interface Peer {
  /** One of the peer's endpoints, reached over this connection. It is not checked to exist. */
  <M> RpcEndpointRef<M> endpoint(String name, Protocol<M> protocol);

  /** Ends the connection, after what has been sent. Both ends hear {@code onDisconnected}. */
  void disconnect();
}
