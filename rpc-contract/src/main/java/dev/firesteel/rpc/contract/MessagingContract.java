package dev.firesteel.rpc.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.firesteel.rpc.Peer;
import dev.firesteel.rpc.RpcCallContext;
import dev.firesteel.rpc.RpcEndpointRef;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What endpoints and their senders can rely on. */
abstract class MessagingContract extends ProbedServer {
  private static final int INBOX_BYTES = 8 << 20;

  MessagingContract(String transport) {
    super(transport);
  }

  private RpcEndpointRef<Probe.Message> ref(boolean remote) {
    return remote ? connect(client) : local;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anEndpointThatThrowsFailsTheAskAndCarriesOn(boolean remote) {
    RpcEndpointRef<Probe.Message> ref = ref(remote);

    assertThatThrownBy(ref.ask(new Probe.Explode())::join).cause().hasMessage("exploded");
    assertThat(ref.ask(new Probe.Echo("next")).join()).isEqualTo("next");
    assertThat(probe.events).endsWith("exploded");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theFirstAnswerCountsWhicheverThreadGivesIt(boolean remote) throws InterruptedException {
    CompletableFuture<Integer> reply = ref(remote).ask(new Probe.Defer());
    RpcCallContext call = probe.deferred.take();
    call.reply(new Probe.Defer(), 1);
    call.fail(new IllegalStateException());

    assertThat(reply.join()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anAskTimesOutAndNamesTheSetting(boolean remote) {
    assertThatThrownBy(ref(remote).ask(new Probe.Defer(), Duration.ofMillis(5))::join)
        .hasCauseInstanceOf(TimeoutException.class)
        .hasMessageContainingAll("'probe'", "spark.rpc.askTimeout");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPendingAskFailsAtShutdown(boolean remote) throws InterruptedException {
    CompletableFuture<Integer> reply = ref(remote).ask(new Probe.Defer(), Duration.ofDays(1));
    probe.deferred.take();
    server.shutdown();

    assertThatThrownBy(reply::join).hasMessageContaining(remote ? "closed" : "shut down");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStoppedEndpointRefusesAsksAndFreesItsName(boolean remote) {
    RpcEndpointRef<Probe.Message> ref = ref(remote);
    assertThatThrownBy(() -> server.setupEndpoint("probe", Probe.PROTOCOL, new Probe()))
        .hasMessageContaining("already");
    local.send(new Probe.Note("last"));
    server.stop(local);

    assertThatThrownBy(ref.ask(new Probe.Echo("late"))::join)
        .hasMessageContaining("no running endpoint named 'probe'");
    probe.awaitEvent("stop");
    assertThat(probe.events).endsWith("last", "stop");
    server.setupEndpoint("probe", Probe.PROTOCOL, new Probe());
    assertThat(ref.ask(new Probe.Echo("again")).join()).isEqualTo("again");
  }

  @Test
  void messagesSentBeforeShutdownArriveInOrderAndBeforeTheDisconnection() {
    RpcEndpointRef<Probe.Message> ref = connect(client);
    List<String> expected = new ArrayList<>(List.of("start", "connected"));
    for (int i = 0; i < 20_000; i++) {
      ref.send(new Probe.Note("n" + i));
      expected.add("n" + i);
    }
    client.shutdown();
    expected.add("disconnected");

    probe.awaitEvent("disconnected");
    assertThat(probe.events).isEqualTo(expected);
  }

  @Test
  void theServerCallsBackAClientThatDoesNotListen() throws InterruptedException {
    client.setupEndpoint("back", Probe.PROTOCOL, new Probe());
    connect(client).send(new Probe.Defer());
    Peer sender = probe.deferred.take().sender();

    assertThat(client.address()).isEmpty();
    assertThat(sender).isSameAs(probe.peers.take());
    assertThat(sender.endpoint("back", Probe.PROTOCOL).ask(new Probe.Echo("hello")).join())
        .isEqualTo("hello");
  }

  @Test
  void aLostPeerStaysLostAndConnectMakesAnother() throws InterruptedException {
    Probe watcher = new Probe();
    client.setupEndpoint("watcher", Probe.PROTOCOL, watcher);
    RpcEndpointRef<Probe.Message> first = connect(client);
    assertThat(connect(client).peer()).isSameAs(first.peer());

    probe.peers.take().disconnect();
    watcher.awaitEvent("disconnected");
    probe.awaitEvent("disconnected");
    RpcEndpointRef<Probe.Message> second = connect(client);

    assertThat(second.peer()).isNotSameAs(first.peer());
    assertThat(second.ask(new Probe.Echo("new")).join()).isEqualTo("new");
    assertThatThrownBy(first.ask(new Probe.Echo("old"))::join)
        .hasCauseInstanceOf(IOException.class);
  }

  @Test
  void aFullInboxPausesItsSenderAndLosesNothing() {
    RpcEndpointRef<Probe.Message> ref = connect(client);
    RpcEndpointRef<Probe.Message> other = ref.peer().endpoint("other", Probe.PROTOCOL);
    server.setupEndpoint("other", Probe.PROTOCOL, new Probe());
    CompletableFuture<Void> gate = new CompletableFuture<>();
    local.send(new Probe.Run(gate::join));
    int count = 2 * INBOX_BYTES >> 16;
    for (int i = 0; i < count; i++) {
      ref.send(new Probe.Load(new byte[1 << 16]));
    }
    CompletableFuture<String> behindTheLoad = other.ask(new Probe.Echo("read"));

    // Local sends, and other connections, are not held up.
    local.send(new Probe.Note("local"));
    assertThat(
            envs.client(Map.of())
                .connect(address, "other", Probe.PROTOCOL)
                .join()
                .ask(new Probe.Echo("free"))
                .join())
        .isEqualTo("free");
    await().during(Duration.ofMillis(300)).until(() -> !behindTheLoad.isDone());
    gate.complete(null);

    assertThat(behindTheLoad.join()).isEqualTo("read");
    ref.ask(new Probe.Echo("")).join();
    assertThat(probe.loads).hasValue(count);
    assertThat(probe.events).contains("local");
  }

  @Test
  void anEndpointMayShutItsOwnEnvironmentDown() {
    Probe quitter = new Probe();
    RpcEndpointRef<Probe.Message> ref = connect(client);
    client
        .setupEndpoint("quitter", Probe.PROTOCOL, quitter)
        .send(
            new Probe.Run(
                () -> {
                  ref.send(new Probe.Note("farewell"));
                  client.shutdown();
                }));
    client.awaitTermination();

    assertThat(quitter.events).endsWith("stop");
    probe.awaitEvent("disconnected");
    assertThat(probe.events).endsWith("farewell", "disconnected");
  }

  @Test
  void aReplysCallbackMayShutItsOwnEnvironmentDown() throws InterruptedException {
    CompletableFuture<Void> done = connect(client).ask(new Probe.Defer()).thenRun(client::shutdown);
    probe.deferred.take().reply(new Probe.Defer(), 1);

    done.join();
    probe.awaitEvent("disconnected");
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "false"})
  void aLargeMessageAndItsReplyArriveWhole(String authenticate) {
    Map<String, String> settings = Map.of("spark.authenticate", authenticate);
    String text = IntStream.range(0, 1_000_000).mapToObj(Integer::toString).collect(joining());
    RpcEndpointRef<Probe.Message> ref =
        connect(envs.client(settings), serve(settings, new Probe()));

    assertThat(ref.ask(new Probe.Echo(text)).join().equals(text)).isTrue();
  }

  @Test
  void aPeerThatDoesNotReadIsCutOff() {
    RpcEndpointRef<Probe.Message> ref =
        connect(envs.client(Map.of("spark.network.maxUnsentBytes", "1m")));
    CompletableFuture<Void> gate = new CompletableFuture<>();
    local.send(new Probe.Run(gate::join));
    CompletableFuture<String> pending = ref.ask(new Probe.Echo(""));
    for (int i = 0; i < 1000 && !pending.isDone(); i++) {
      ref.send(new Probe.Load(new byte[1 << 18]));
    }

    assertThatThrownBy(pending::join).hasMessageContaining("spark.network.maxUnsentBytes");
    gate.complete(null);
    probe.awaitEvent("disconnected");
  }

  @Test
  void aMessageOverTheReceiversLimitEndsTheConnection() {
    Probe strict = new Probe();
    connect(client, serve(Map.of("spark.rpc.message.maxSize", "1"), strict))
        .send(new Probe.Load(new byte[2 << 20]));

    strict.awaitEvent("disconnected");
    assertThat(strict.loads).hasValue(0);
  }

  @Test
  void anOversizedMessageIsRefusedByItsSender() {
    RpcEndpointRef<Probe.Message> ref =
        connect(envs.client(Map.of("spark.rpc.message.maxSize", "1")));

    assertThatThrownBy(() -> ref.send(new Probe.Load(new byte[1 << 20])))
        .hasMessageContaining("spark.rpc.message.maxSize");
    assertThatThrownBy(ref.ask(new Probe.Echo("x".repeat(1 << 20)))::join)
        .hasMessageContaining("spark.rpc.message.maxSize");
    assertThat(ref.ask(new Probe.Echo("small")).join()).isEqualTo("small");
  }

  @Test
  void aMessageOfAnotherProtocolEndsTheConnection() {
    connect(client).peer().endpoint("probe", Probe.OTHER_PROTOCOL).send(new Probe.Foreign(-1, -2));

    probe.awaitEvent("disconnected");
    assertThat(probe.events).containsExactly("start", "connected", "disconnected");
  }

  @Test
  void connectChecksTheNameAndTheProtocol() {
    assertThatThrownBy(client.connect(address, "nobody", Probe.PROTOCOL)::join)
        .hasMessageContaining("no endpoint named 'nobody'");
    assertThatThrownBy(client.connect(address, "probe", Probe.OTHER_PROTOCOL)::join)
        .hasMessageContaining("other messages");
  }
}
