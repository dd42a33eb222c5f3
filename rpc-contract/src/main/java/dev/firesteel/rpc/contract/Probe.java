package dev.firesteel.rpc.contract;

import static org.awaitility.Awaitility.await;

import dev.firesteel.rpc.Peer;
import dev.firesteel.rpc.Protocol;
import dev.firesteel.rpc.Request;
import dev.firesteel.rpc.RpcCallContext;
import dev.firesteel.rpc.RpcEndpoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** An endpoint that notes all that happens to it. */
final class Probe implements RpcEndpoint<Probe.Message> {
  static final Protocol<Message> PROTOCOL = Protocol.of(Message.class);

  /** Not this endpoint's. */
  static final Protocol<Foreign> OTHER_PROTOCOL = Protocol.of(Foreign.class);

  sealed interface Message {}

  record Foreign(long first, long second) {}

  record Note(String text) implements Message {}

  record Load(byte[] bytes) implements Message {}

  record Echo(String text) implements Message, Request<String> {}

  record Explode() implements Message, Request<String> {}

  /** Left for the test to answer. */
  record Defer() implements Message, Request<Integer> {}

  /** Cannot travel, so only a local reference can send it. */
  record Run(Runnable action) implements Message {}

  final List<String> events = Collections.synchronizedList(new ArrayList<>());
  final BlockingQueue<RpcCallContext> deferred = new LinkedBlockingQueue<>();
  final BlockingQueue<Peer> peers = new LinkedBlockingQueue<>();
  final AtomicInteger loads = new AtomicInteger();

  @Override
  public void receive(Message message, RpcCallContext call) {
    if (message instanceof Note note) {
      events.add(note.text());
    } else if (message instanceof Load) {
      loads.incrementAndGet();
    } else if (message instanceof Echo echo) {
      call.reply(echo, echo.text());
    } else if (message instanceof Defer) {
      deferred.add(call);
    } else if (message instanceof Run run) {
      run.action().run();
    } else {
      throw new IllegalStateException("exploded");
    }
  }

  @Override
  public void onStart() {
    events.add("start");
  }

  @Override
  public void onStop() {
    events.add("stop");
  }

  @Override
  public void onConnected(Peer peer) {
    events.add("connected");
    peers.add(peer);
  }

  @Override
  public void onDisconnected(Peer peer) {
    events.add("disconnected");
  }

  @Override
  public void onError(Throwable failure) {
    events.add(String.valueOf(failure.getMessage()));
  }

  void awaitEvent(String event) {
    await()
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofMillis(10))
        .until(() -> events.contains(event));
  }
}
