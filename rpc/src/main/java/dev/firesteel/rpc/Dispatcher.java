package dev.firesteel.rpc;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** An environment's endpoints, by name. */
final class Dispatcher {
  /** An endpoint may never return: it may be in System.exit, whose hook is the one that waits. */
  private static final long STOP_LIMIT_MILLIS = 5000;

  private final String envName;
  private final Map<String, Inbox<?>> inboxes = new ConcurrentHashMap<>();
  private boolean stopped;

  Dispatcher(String envName) {
    this.envName = envName;
  }

  synchronized <M> void registerRpcEndpoint(
      String name, Protocol<M> protocol, RpcEndpoint<M> endpoint) {
    if (stopped) {
      throw new IllegalStateException("The RpcEnv '" + envName + "' has been shut down");
    }
    Inbox<?> previous = inboxes.get(name);
    if (previous != null && !previous.isStopped()) {
      throw new IllegalArgumentException("There is already an endpoint named '" + name + "'");
    }
    Inbox<M> inbox = new Inbox<>(envName + "-" + name, protocol, endpoint);
    // The verifier has nothing to start, and so needs no thread until a peer comes.
    if (!name.equals(RpcEndpointVerifier.NAME)) {
      inbox.postStart();
    }
    inboxes.put(name, inbox);
  }

  /** The endpoint's inbox, which may have stopped, or null if the name was never registered. */
  @Nullable Inbox<?> find(String name) {
    Inbox<?> inbox = inboxes.get(name);
    if (inbox != null) {
      return inbox;
    }
    // An onStart may be heard from before its registration has finished.
    synchronized (this) {
      return inboxes.get(name);
    }
  }

  synchronized void postConnection(Peer peer, boolean opened) {
    for (Inbox<?> inbox : inboxes.values()) {
      inbox.postConnection(peer, opened);
    }
  }

  /** Fails an ask that found no running endpoint. A stopped one is expected to miss messages. */
  void refuse(String name, RpcCallContext call, boolean isAsk) {
    String problem = "'" + envName + "' has no running endpoint named '" + name + "'";
    if (isAsk) {
      call.fail(new IllegalStateException(problem));
    } else if (!inboxes.containsKey(name)) {
      LoggerFactory.getLogger(Dispatcher.class)
          .warn("Dropped a message from {}: {}.", call.sender(), problem);
    }
  }

  /** Stops every endpoint, and waits for all but the caller's own. */
  void stop() {
    synchronized (this) {
      stopped = true;
    }
    for (Inbox<?> inbox : inboxes.values()) {
      inbox.stop();
    }
    awaitEndpoints();
  }

  void awaitEndpoints() {
    boolean interrupted = Thread.interrupted();
    for (Inbox<?> inbox : inboxes.values()) {
      Thread thread = inbox.thread();
      if (thread == Thread.currentThread()) {
        continue;
      }
      try {
        thread.join(STOP_LIMIT_MILLIS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
      if (thread.isAlive()) {
        LoggerFactory.getLogger(Dispatcher.class)
            .warn("No longer waiting for {} to stop.", thread.getName());
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
