package dev.firesteel.network;

import java.util.concurrent.CompletableFuture;

/** A step that each outgoing connection must pass before it is handed to whoever asked for it. */
public interface TransportClientBootstrap {
  /** Called on the connection's event loop, where the result has to complete too. */
  CompletableFuture<Void> doBootstrap(TransportClient client);
}
