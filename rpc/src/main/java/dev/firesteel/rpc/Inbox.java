package dev.firesteel.rpc;

import dev.firesteel.common.Threads;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One endpoint's queue and thread, which starts with the first event. Posting never blocks: a full
 * inbox pauses the connections that post to it, until it is half empty. What the process posts to
 * itself is not counted, since to make it wait could be to make the endpoint wait for itself.
 */
final class Inbox<M> implements Runnable {
  static final int CAPACITY_BYTES = 8 << 20;

  /** Roughly what the objects around even the smallest message cost. */
  private static final int OVERHEAD_BYTES = 256;

  private sealed interface Event<M> {}

  private record Start<M>() implements Event<M> {}

  private record Message<M>(M content, RpcCallContext call, long weight) implements Event<M> {}

  private record Connection<M>(Peer peer, boolean opened) implements Event<M> {}

  private final Protocol<M> protocol;
  private final RpcEndpoint<M> endpoint;
  private final Thread thread;
  private final Queue<Event<M>> events = new ArrayDeque<>();
  private final Set<RpcConnection> paused = new HashSet<>();
  private long weight;
  private boolean started;
  private boolean stopped;

  Inbox(String threadName, Protocol<M> protocol, RpcEndpoint<M> endpoint) {
    this.protocol = protocol;
    this.endpoint = endpoint;
    this.thread = Threads.daemon(threadName, this);
  }

  Protocol<M> protocol() {
    return protocol;
  }

  Thread thread() {
    return thread;
  }

  void postStart() {
    post(new Start<>());
  }

  void postConnection(Peer peer, boolean opened) {
    post(new Connection<>(peer, opened));
  }

  /** Returns false if the endpoint has stopped. */
  boolean postLocal(Object message, RpcCallContext call) {
    return post(new Message<>(protocol.cast(message), call, 0));
  }

  /** Returns false if the endpoint has stopped. */
  synchronized boolean postRemote(M message, RpcCallContext call, int size, RpcConnection from) {
    Message<M> event = new Message<>(message, call, (long) size + OVERHEAD_BYTES);
    if (!post(event)) {
      return false;
    }
    weight += event.weight();
    if (weight > CAPACITY_BYTES && paused.add(from)) {
      from.pauseReads();
    }
    return true;
  }

  /** Takes no more events. Those that wait are still delivered, and then comes {@code onStop}. */
  synchronized void stop() {
    stopped = true;
    notifyAll();
  }

  synchronized boolean isStopped() {
    return stopped;
  }

  @Override
  public void run() {
    for (Event<M> event = take(); event != null; event = take()) {
      try {
        deliver(event);
      } catch (Throwable failure) {
        if (event instanceof Message<M> message) {
          message.call().fail(failure);
        }
        report(failure);
      }
    }
    try {
      endpoint.onStop();
    } catch (Throwable failure) {
      report(failure);
    }
  }

  private synchronized boolean post(Event<M> event) {
    if (stopped) {
      return false;
    }
    events.add(event);
    if (!started) {
      started = true;
      thread.start();
    }
    notifyAll();
    return true;
  }

  /** Returns null once the inbox is stopped and empty. */
  private synchronized @Nullable Event<M> take() {
    while (events.isEmpty() && !stopped) {
      try {
        wait();
      } catch (InterruptedException leftByTheEndpoint) {
        // Only stop() ends this thread.
        continue;
      }
    }
    Event<M> event = events.poll();
    if (event instanceof Message<M> message) {
      weight -= message.weight();
    }
    if (!paused.isEmpty() && weight <= CAPACITY_BYTES / 2) {
      paused.forEach(RpcConnection::resumeReads);
      paused.clear();
    }
    return event;
  }

  private void deliver(Event<M> event) {
    if (event instanceof Message<M> message) {
      endpoint.receive(message.content(), message.call());
    } else if (!(event instanceof Connection<M> connection)) {
      endpoint.onStart();
    } else if (connection.opened()) {
      endpoint.onConnected(connection.peer());
    } else {
      endpoint.onDisconnected(connection.peer());
    }
  }

  private void report(Throwable failure) {
    try {
      endpoint.onError(failure);
    } catch (Throwable another) {
      LoggerFactory.getLogger(Inbox.class)
          .error("{} failed to handle {}", thread.getName(), failure.toString(), another);
    }
  }
}
