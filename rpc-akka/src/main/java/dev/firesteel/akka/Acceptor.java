package dev.firesteel.akka;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiConsumer;
import org.apache.pekko.actor.AbstractActor;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;
import org.apache.pekko.actor.Terminated;
import org.apache.pekko.io.Inet;
import org.apache.pekko.io.Tcp;
import org.apache.pekko.io.TcpMessage;
import org.apache.pekko.io.TcpSO;

/** Listens on a port, and hands over each socket that it accepts. */
final class Acceptor extends AbstractActor {
  static final List<Inet.SocketOption> SOCKET_OPTIONS =
      List.of(TcpSO.tcpNoDelay(true), TcpSO.keepAlive(true));

  private static final int BACKLOG = 1024;

  record Binding(int port, ActorRef listener, CompletableFuture<Void> unbound) {
    /** Frees the port by the time it returns. */
    void close() {
      listener.tell(TcpMessage.unbind(), ActorRef.noSender());
      unbound.join();
    }
  }

  private final InetSocketAddress address;
  private final BiConsumer<Tcp.Connected, ActorRef> accepted;
  private final CompletableFuture<Binding> bound;
  private final CompletableFuture<Void> unbound = new CompletableFuture<>();
  private ActorRef listener = getContext().getSystem().deadLetters();

  private Acceptor(
      InetSocketAddress address,
      BiConsumer<Tcp.Connected, ActorRef> accepted,
      CompletableFuture<Binding> bound) {
    this.address = address;
    this.accepted = accepted;
    this.bound = bound;
  }

  static Binding bind(
      ActorSystem system, InetSocketAddress address, BiConsumer<Tcp.Connected, ActorRef> accepted)
      throws IOException {
    CompletableFuture<Binding> bound = new CompletableFuture<>();
    system.actorOf(Props.create(Acceptor.class, () -> new Acceptor(address, accepted, bound)));
    try {
      return bound.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    }
  }

  static Throwable causeOf(Tcp.CommandFailed failed) {
    return failed.cause().isDefined() ? failed.cause().get() : new IOException(failed.toString());
  }

  @Override
  public void preStart() {
    Tcp.get(getContext().getSystem())
        .manager()
        .tell(TcpMessage.bind(getSelf(), address, BACKLOG, SOCKET_OPTIONS, true), getSelf());
  }

  @Override
  public Receive createReceive() {
    return receiveBuilder()
        .match(Tcp.Bound.class, this::onBound)
        .match(Tcp.Connected.class, this::onConnected)
        .match(Tcp.CommandFailed.class, this::onFailed)
        .match(Terminated.class, ended -> getContext().stop(getSelf()))
        .build();
  }

  @Override
  public void postStop() {
    unbound.complete(null);
  }

  private void onBound(Tcp.Bound event) {
    listener = getContext().watch(getSender());
    listener.tell(TcpMessage.resumeAccepting(1), getSelf());
    bound.complete(new Binding(event.localAddress().getPort(), listener, unbound));
  }

  private void onConnected(Tcp.Connected event) {
    listener.tell(TcpMessage.resumeAccepting(1), getSelf());
    accepted.accept(event, getSender());
  }

  private void onFailed(Tcp.CommandFailed failed) {
    bound.completeExceptionally(causeOf(failed));
    getContext().stop(getSelf());
  }
}
