package dev.firesteel.rpc;

import dev.firesteel.network.RemoteFailureException;
import dev.firesteel.network.RpcResponder;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The other end of one connection. Messages are encoded on the thread that sends them, and decoded
 * on the transport's, which calls {@code receive} in the order of arrival and {@link #disconnected}
 * last. Received buffers are backed by an array.
 */
public final class RemotePeer implements Peer {
  private final RpcConnection connection;
  private final Dispatcher dispatcher;
  private final RpcLimits limits;

  RemotePeer(RpcConnection connection, Dispatcher dispatcher, RpcLimits limits) {
    this.connection = connection;
    this.dispatcher = dispatcher;
    this.limits = limits;
  }

  /** Takes a one-way message. If it throws, the transport has to close the connection. */
  public void receive(ByteBuffer message) throws ProtocolException {
    post(message, null);
  }

  /** Takes a request. The responder is called at most once, from any thread. */
  public void receive(ByteBuffer request, RpcResponder responder) {
    try {
      post(request, responder);
    } catch (ProtocolException e) {
      responder.fail(RemoteFailureException.describe(e));
    }
  }

  public void disconnected() {
    dispatcher.postConnection(this, false);
  }

  @Override
  public <M> RpcEndpointRef<M> endpoint(String name, Protocol<M> protocol) {
    return new Ref<>(this, name, protocol);
  }

  @Override
  public void disconnect() {
    connection.close();
  }

  @Override
  public String toString() {
    return connection.toString();
  }

  private void post(ByteBuffer body, @Nullable RpcResponder responder) throws ProtocolException {
    WireInput in = new WireInput(body);
    String name = Envelope.open(in);
    Inbox<?> inbox = dispatcher.find(name);
    Protocol<?> protocol = inbox == null ? RpcEndpointVerifier.PROTOCOL : inbox.protocol();
    RpcCallContext call = responder == null ? new OneWayCall(this) : new Ask(protocol, responder);
    if (inbox == null || !decodeInto(inbox, in, call, body.remaining())) {
      dispatcher.refuse(name, call, responder != null);
    }
  }

  private <M> boolean decodeInto(Inbox<M> inbox, WireInput in, RpcCallContext call, int size)
      throws ProtocolException {
    return inbox.postRemote(inbox.protocol().read(in), call, size, connection);
  }

  private final class Ask implements RpcCallContext {
    private final Protocol<?> protocol;
    private final RpcResponder responder;
    private final AtomicBoolean answered = new AtomicBoolean();

    Ask(Protocol<?> protocol, RpcResponder responder) {
      this.protocol = protocol;
      this.responder = responder;
    }

    @Override
    public Peer sender() {
      return RemotePeer.this;
    }

    @Override
    public <R> void reply(Request<R> request, R value) {
      try {
        ByteBuffer body = protocol.encodeReply(request, value, limits.maxMessageBytes());
        if (answered.compareAndSet(false, true)) {
          responder.reply(body);
        }
      } catch (IllegalArgumentException cannotTravel) {
        fail(cannotTravel);
        throw cannotTravel;
      }
    }

    @Override
    public void fail(Throwable failure) {
      if (answered.compareAndSet(false, true)) {
        responder.fail(RemoteFailureException.describe(failure));
      }
    }
  }

  private record Ref<M>(RemotePeer peer, String name, Protocol<M> protocol)
      implements RpcEndpointRef<M> {
    @Override
    public void send(M message) {
      peer.connection.send(seal(message));
    }

    @Override
    public <R> CompletableFuture<R> ask(Request<R> request) {
      return ask(request, peer.limits.askTimeout());
    }

    @Override
    public <R> CompletableFuture<R> ask(Request<R> request, Duration timeout) {
      ByteBuffer envelope;
      try {
        envelope = seal(request);
      } catch (IllegalArgumentException e) {
        return CompletableFuture.failedFuture(e);
      }
      CompletableFuture<R> reply = new CompletableFuture<>();
      peer.connection
          .sendRpc(envelope, timeout)
          .whenComplete(
              (bytes, failure) -> {
                if (failure == null) {
                  complete(reply, request, bytes);
                } else {
                  reply.completeExceptionally(
                      failure instanceof TimeoutException
                          ? Deadlines.noReply(this, timeout)
                          : failure);
                }
              });
      return reply;
    }

    @Override
    public String toString() {
      return "Endpoint '" + name + "' at " + peer;
    }

    private ByteBuffer seal(Object message) {
      return Envelope.seal(name, protocol, message, peer.limits.maxMessageBytes());
    }

    private <R> void complete(CompletableFuture<R> reply, Request<R> request, ByteBuffer bytes) {
      try {
        reply.complete(protocol.decodeReply(request, bytes));
      } catch (ProtocolException | RuntimeException | OutOfMemoryError e) {
        reply.completeExceptionally(e);
      }
    }
  }
}
