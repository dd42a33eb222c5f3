package dev.firesteel.rpc;

import dev.firesteel.network.TransportClient;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;

/** The other end of one connection. Messages are encoded on the thread that sends them. */
final class RemotePeer implements Peer {
  private final TransportClient client;
  private final RpcLimits limits;

  RemotePeer(TransportClient client, RpcLimits limits) {
    this.client = client;
    this.limits = limits;
  }

  @Override
  public <M> RpcEndpointRef<M> endpoint(String name, Protocol<M> protocol) {
    return new Ref<>(this, name, protocol);
  }

  @Override
  public void disconnect() {
    client.close();
  }

  @Override
  public String toString() {
    return client.toString();
  }

  private record Ref<M>(RemotePeer peer, String name, Protocol<M> protocol)
      implements RpcEndpointRef<M> {
    @Override
    public void send(M message) {
      peer.client.send(seal(message));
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
      peer.client
          .sendRpc(timeout, envelope)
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
