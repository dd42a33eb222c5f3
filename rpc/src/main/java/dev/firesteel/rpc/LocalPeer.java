package dev.firesteel.rpc;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** This process, as a peer. Messages and replies are passed as they are, without encoding. */
final class LocalPeer implements Peer {
  private final Dispatcher dispatcher;
  private final Deadlines deadlines;
  private final Duration askTimeout;
  private final RpcCallContext oneWay = new OneWayCall(this);

  LocalPeer(Dispatcher dispatcher, Deadlines deadlines, Duration askTimeout) {
    this.dispatcher = dispatcher;
    this.deadlines = deadlines;
    this.askTimeout = askTimeout;
  }

  @Override
  public <M> RpcEndpointRef<M> endpoint(String name, Protocol<M> protocol) {
    return new Ref<>(this, name);
  }

  /** A process cannot lose itself. */
  @Override
  public void disconnect() {}

  @Override
  public String toString() {
    return "this process";
  }

  void stop(RpcEndpointRef<?> endpoint) {
    if (!(endpoint instanceof Ref<?> ref) || ref.peer() != this) {
      throw new IllegalArgumentException(endpoint + " belongs to another RpcEnv");
    }
    Inbox<?> inbox = dispatcher.find(ref.name());
    if (inbox != null) {
      inbox.stop();
    }
  }

  private void post(String name, Object message, RpcCallContext call) {
    Inbox<?> inbox = dispatcher.find(name);
    if (inbox == null || !inbox.postLocal(message, call)) {
      dispatcher.refuse(name, call, call != oneWay);
    }
  }

  private record Ref<M>(LocalPeer peer, String name) implements RpcEndpointRef<M> {
    @Override
    public void send(M message) {
      peer.post(name, message, peer.oneWay);
    }

    @Override
    public <R> CompletableFuture<R> ask(Request<R> request) {
      return ask(request, peer.askTimeout);
    }

    @Override
    public <R> CompletableFuture<R> ask(Request<R> request, Duration timeout) {
      CompletableFuture<R> reply = new CompletableFuture<>();
      try {
        peer.post(name, request, new Ask<>(peer, reply));
        peer.deadlines.watch(reply, timeout, this);
      } catch (IllegalArgumentException e) {
        reply.completeExceptionally(e);
      }
      return reply;
    }

    @Override
    public String toString() {
      return "Endpoint '" + name + "' in " + peer;
    }
  }

  private record Ask<T>(Peer sender, CompletableFuture<T> result) implements RpcCallContext {
    @Override
    @SuppressWarnings("unchecked") // The request is the one that was asked, so R is T.
    public <R> void reply(Request<R> request, R value) {
      result.complete((T) value);
    }

    @Override
    public void fail(Throwable failure) {
      result.completeExceptionally(failure);
    }
  }
}
