package dev.firesteel.akka;

import dev.firesteel.akka.ConnectionActor.Signal;
import dev.firesteel.network.RpcResponder;
import dev.firesteel.network.TransportConf;
import dev.firesteel.rpc.RemotePeer;
import dev.firesteel.rpc.RpcAddress;
import dev.firesteel.rpc.RpcConnection;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.apache.pekko.actor.ActorRef;
import org.jspecify.annotations.Nullable;

/** The side of a {@link ConnectionActor} that any thread may use. */
final class ActorConnection implements RpcConnection {
  private final AkkaRpcEnv env;
  private final RpcAddress address;
  private final CompletableFuture<RemotePeer> peer = new CompletableFuture<>();
  private final Map<Long, CompletableFuture<ByteBuffer>> calls = new ConcurrentHashMap<>();
  private final AtomicLong lastCall = new AtomicLong();
  private final AtomicLong offeredBytes = new AtomicLong();
  private final AtomicInteger pauses = new AtomicInteger();
  private final ActorRef actor;
  private volatile long writtenBytes;
  private volatile boolean closing;
  private volatile @Nullable IOException endCause;

  ActorConnection(AkkaRpcEnv env, RpcAddress address, Function<ActorConnection, ActorRef> start) {
    this.env = env;
    this.address = address;
    this.actor = start.apply(this);
  }

  @Override
  public void send(ByteBuffer message) {
    offer(new Packet.OneWay(Wire.bytesOf(message)));
  }

  @Override
  public CompletableFuture<ByteBuffer> sendRpc(ByteBuffer request, Duration timeout) {
    long id = lastCall.incrementAndGet();
    CompletableFuture<ByteBuffer> reply = new CompletableFuture<>();
    calls.put(id, reply);
    reply.whenComplete((bytes, failure) -> calls.remove(id));
    offer(new Packet.Call(id, Wire.bytesOf(request)));
    IOException cause = endCause;
    if (cause == null) {
      env.timeOut(reply, timeout, this);
    } else {
      reply.completeExceptionally(cause);
    }
    return reply;
  }

  @Override
  public void pauseReads() {
    pauses.incrementAndGet();
  }

  @Override
  public void resumeReads() {
    pauses.decrementAndGet();
    actor.tell(Signal.READ, ActorRef.noSender());
  }

  @Override
  public void close() {
    closing = true;
    actor.tell(Signal.CLOSE, ActorRef.noSender());
  }

  @Override
  public String toString() {
    return address.toString();
  }

  RpcAddress address() {
    return address;
  }

  ActorRef actor() {
    return actor;
  }

  /** Completes when the peer has authenticated. */
  CompletableFuture<RemotePeer> peer() {
    return peer;
  }

  boolean isOpen() {
    return !closing;
  }

  boolean isPaused() {
    return pauses.get() > 0;
  }

  /** Empty if the call has timed out. */
  Optional<CompletableFuture<ByteBuffer>> pendingCall(long id) {
    return Optional.ofNullable(calls.get(id));
  }

  RpcResponder responder(long id) {
    return new RpcResponder() {
      @Override
      public void reply(ByteBuffer... body) {
        offer(new Packet.Answer(id, Wire.bytesOf(body)));
      }

      @Override
      public void fail(String message) {
        offer(new Packet.Failed(id, message));
      }
    };
  }

  /** A packet's frame, which counts as unsent until {@link #written} has passed it. */
  ByteBuffer frame(Packet packet) {
    ByteBuffer frame = Wire.frame(packet);
    offeredBytes.addAndGet(frame.remaining());
    return frame;
  }

  void written(long totalBytes) {
    writtenBytes = totalBytes;
  }

  void ended(IOException cause) {
    closing = true;
    endCause = cause;
    peer.completeExceptionally(cause);
    calls.values().forEach(reply -> reply.completeExceptionally(cause));
  }

  private void offer(Packet packet) {
    if (closing) {
      return;
    }
    long limit = env.conf().maxUnsentBytes();
    if (offeredBytes.get() - writtenBytes <= limit) {
      actor.tell(frame(packet), ActorRef.noSender());
      return;
    }
    closing = true;
    String problem = "more than %d bytes wait for it to read them (%s)";
    actor.tell(
        new IOException(problem.formatted(limit, TransportConf.MAX_UNSENT_BYTES.key())),
        ActorRef.noSender());
  }
}
