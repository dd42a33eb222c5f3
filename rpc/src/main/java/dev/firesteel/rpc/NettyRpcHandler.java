package dev.firesteel.rpc;

import dev.firesteel.network.RemoteFailureException;
import dev.firesteel.network.RpcHandler;
import dev.firesteel.network.RpcResponder;
import dev.firesteel.network.TransportClient;
import java.io.UncheckedIOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Decodes what connections bring, on their event loops, and posts it to the inboxes. */
final class NettyRpcHandler implements RpcHandler {
  private final Dispatcher dispatcher;
  private final RpcLimits limits;
  private final Map<TransportClient, Peer> peers = new ConcurrentHashMap<>();

  NettyRpcHandler(Dispatcher dispatcher, RpcLimits limits) {
    this.dispatcher = dispatcher;
    this.limits = limits;
  }

  /** Empty once the connection has ended. */
  Optional<Peer> peerOf(TransportClient client) {
    return Optional.ofNullable(peers.get(client));
  }

  @Override
  public void channelActive(TransportClient client) {
    Peer peer = new RemotePeer(client, limits);
    peers.put(client, peer);
    dispatcher.postConnection(peer, true);
  }

  @Override
  public void channelInactive(TransportClient client) {
    dispatcher.postConnection(Objects.requireNonNull(peers.remove(client)), false);
  }

  @Override
  public void receive(TransportClient client, ByteBuffer request, RpcResponder responder) {
    try {
      post(client, request, responder);
    } catch (ProtocolException e) {
      responder.fail(RemoteFailureException.describe(e));
    }
  }

  @Override
  public void receive(TransportClient client, ByteBuffer message) {
    try {
      post(client, message, null);
    } catch (ProtocolException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void post(TransportClient client, ByteBuffer body, @Nullable RpcResponder responder)
      throws ProtocolException {
    Peer sender = Objects.requireNonNull(peers.get(client));
    WireInput in = new WireInput(body);
    String name = Envelope.open(in);
    Inbox<?> inbox = dispatcher.find(name);
    Protocol<?> protocol = inbox == null ? RpcEndpointVerifier.PROTOCOL : inbox.protocol();
    RpcCallContext call =
        responder == null ? new OneWayCall(sender) : new Ask(sender, protocol, responder);
    if (inbox == null || !decodeInto(inbox, in, call, body.remaining(), client)) {
      dispatcher.refuse(name, call, responder != null);
    }
  }

  private static <M> boolean decodeInto(
      Inbox<M> inbox, WireInput in, RpcCallContext call, int size, TransportClient client)
      throws ProtocolException {
    return inbox.postRemote(inbox.protocol().read(in), call, size, client);
  }

  private final class Ask implements RpcCallContext {
    private final Peer sender;
    private final Protocol<?> protocol;
    private final RpcResponder responder;
    private final AtomicBoolean answered = new AtomicBoolean();

    Ask(Peer sender, Protocol<?> protocol, RpcResponder responder) {
      this.sender = sender;
      this.protocol = protocol;
      this.responder = responder;
    }

    @Override
    public Peer sender() {
      return sender;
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
}
