package dev.firesteel.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.firesteel.common.Hosts;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TransportTest {
  private final Node server = new Node("secret");
  private final Node peer = new Node("secret");
  private int port;
  private TransportClient client;

  @BeforeEach
  void connect() throws IOException {
    port = server.listen();
    client = peer.connect(port);
  }

  @AfterEach
  void close() {
    peer.close();
    server.close();
  }

  private CompletableFuture<ByteBuffer> ask(String text) {
    return client.sendRpc(Node.PATIENCE, Bytes.of(text));
  }

  private TransportClient serversEnd() {
    await().until(() -> !server.handler.opened.isEmpty());
    return server.handler.opened.get(0);
  }

  @Test
  void matchesRepliesToRequestsFromManyThreads() {
    List<String> replies =
        IntStream.range(0, 2000).parallel().mapToObj(i -> ask("n" + i)).toList().stream()
            .map(reply -> Bytes.text(reply.join()))
            .toList();

    assertThat(replies).isEqualTo(IntStream.range(0, 2000).mapToObj(i -> "n" + i).toList());
  }

  @Test
  void joinsSlicesIntoOneBodyUpToTheLimit() {
    byte[] bytes = Bytes.random(8 << 20);
    ByteBuffer head = ByteBuffer.wrap(bytes, 0, 77);
    ByteBuffer tail = ByteBuffer.wrap(bytes, 77, bytes.length - 77).asReadOnlyBuffer();

    assertThat(client.sendRpc(Node.PATIENCE, head, tail).join()).isEqualTo(ByteBuffer.wrap(bytes));
    assertThatThrownBy(() -> client.send(head, tail, Bytes.of("!")))
        .hasMessageContaining("over the limit");
  }

  @Test
  void aHandlersFailureCarriesOnlyItsMessage() {
    assertThatThrownBy(ask("throw")::join)
        .cause()
        .isInstanceOf(RemoteFailureException.class)
        .hasMessage("thrown on request");
    assertThat(ask("still here").join()).isEqualTo(Bytes.of("still here"));
  }

  @Test
  void aRequestTimesOutAndTheConnectionStays() {
    assertThatThrownBy(client.sendRpc(Duration.ofMillis(1), Bytes.of("ignore"))::join)
        .hasCauseInstanceOf(TimeoutException.class);
    assertThat(ask("next").join()).isEqualTo(Bytes.of("next"));
  }

  @Test
  void theServerCallsBack() {
    assertThat(serversEnd().sendRpc(Node.PATIENCE, Bytes.of("back")).join())
        .isEqualTo(Bytes.of("back"));
  }

  @Test
  void requestsFailOnceThePeerHasGone() {
    CompletableFuture<ByteBuffer> pending = ask("ignore");
    server.close();

    assertThatThrownBy(pending::join)
        .hasCauseInstanceOf(IOException.class)
        .hasMessageContaining("closed");
    peer.close();
    assertThatThrownBy(ask("late")::join).hasCauseInstanceOf(IOException.class);
    assertThat(peer.handler.closed).containsExactly(client);
  }

  @Test
  void aHandlerThatThrowsOnANewConnectionFailsIt() {
    RpcHandler unwilling =
        new RpcHandler() {
          @Override
          public void receive(TransportClient from, ByteBuffer request, RpcResponder responder) {}

          @Override
          public void channelActive(TransportClient from) {
            throw new IllegalStateException("not now");
          }
        };
    try (TransportContext context = new TransportContext(peer.conf, unwilling)) {
      TransportClientFactory clients = context.createClientFactory(List.of());
      assertThatThrownBy(clients.createClient(Hosts.LOOPBACK, port)::join)
          .hasRootCauseMessage("not now");
    }
  }

  @Test
  void poolsAConnectionUntilItEnds() {
    assertThat(peer.connect(port)).isSameAs(client);
    assertThat(peer.clients.createUnmanagedClient(Hosts.LOOPBACK, port).join()).isNotSameAs(client);

    client.close();
    assertThat(peer.connect(port)).isNotSameAs(client).matches(TransportClient::isActive);
  }

  @Test
  void deliversWhatWasSentBeforeClosingEvenWhileThePeerTalks() {
    TransportClient talker = serversEnd();
    List<String> sent = IntStream.range(0, 500).mapToObj(i -> i + "x".repeat(10_000)).toList();
    for (String message : sent) {
      client.send(Bytes.of(message));
      talker.send(Bytes.of("chatter"));
    }
    peer.close();

    await().until(() -> server.handler.closed.size() == 1);
    assertThat(server.handler.messages).isEqualTo(sent);
  }

  @Test
  void cutsOffAPeerThatDoesNotRead() throws IOException {
    try (Node impatient = new Node("secret", Map.of("spark.network.maxUnsentBytes", "1m"))) {
      peer.connect(impatient.listen()).pauseReads();
      await().until(() -> !impatient.handler.opened.isEmpty());
      TransportClient sender = impatient.handler.opened.get(0);
      CompletableFuture<ByteBuffer> pending = sender.sendRpc(Node.PATIENCE, Bytes.of("ignore"));
      ByteBuffer block = ByteBuffer.allocate(1 << 20);
      while (sender.isActive()) {
        sender.send(block);
      }

      assertThatThrownBy(pending::join).hasMessageContaining("spark.network.maxUnsentBytes");
    }
  }

  @Test
  void streamsArriveInTurnAroundRequests() throws IOException {
    server.handler.offer("big", Bytes.random(3_000_001));
    server.handler.offer("empty", new byte[0]);
    InputStream big = client.stream("big");
    InputStream missing = client.stream("missing");
    InputStream empty = client.stream("empty");
    CompletableFuture<ByteBuffer> after = ask("after");

    assertThat(big.readAllBytes()).isEqualTo(Bytes.random(3_000_001));
    assertThatThrownBy(missing::read)
        .isInstanceOf(RemoteFailureException.class)
        .hasMessage("Stream 'missing' was not found.");
    assertThat(empty.read()).isEqualTo(-1);
    assertThat(after.join()).isEqualTo(Bytes.of("after"));
  }

  @Test
  void aSlowReaderHoldsTheSenderBackAndMayLeave() throws IOException {
    int size = 128 << 20;
    AtomicLong produced = new AtomicLong();
    server.handler.streams.put(
        "long",
        new StreamSource(
            size,
            new InputStream() {
              @Override
              public int read() {
                return 0;
              }

              @Override
              public int read(byte[] target, int offset, int length) {
                produced.addAndGet(length);
                return length;
              }
            }));
    try (InputStream in = client.stream("long")) {
      assertThat(in.read()).isZero();
      AtomicLong before = new AtomicLong(-1);
      await().until(() -> before.getAndSet(produced.get()) == produced.get());
      assertThat(produced).hasValueLessThan(size / 2);
    }
    assertThat(ask("after").join()).isEqualTo(Bytes.of("after"));
  }

  @Test
  void aStreamThatEndsEarlyIsAnErrorForItsReader() {
    server.handler.streams.put(
        "short", new StreamSource(100, new ByteArrayInputStream(new byte[9])));

    assertThatThrownBy(client.stream("short")::readAllBytes).isInstanceOf(IOException.class);
  }

  @Test
  void closingEndsItsThreadsAndFreesThePort() throws IOException {
    peer.close();
    server.close();

    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().startsWith("firesteel-"));
    try (Node next = new Node("secret")) {
      assertThat(next.context.createServer(Hosts.LOOPBACK, port, List.of()).port()).isEqualTo(port);
    }
  }

  @Test
  void connectingToAClosedPortSaysWhere() throws IOException {
    try (Socket notListening = new Socket()) {
      notListening.bind(new InetSocketAddress(Hosts.LOOPBACK, 0));
      int deadPort = notListening.getLocalPort();
      assertThatThrownBy(() -> peer.connect(deadPort))
          .hasCauseInstanceOf(ConnectException.class)
          .hasMessageContaining("127.0.0.1:" + deadPort);
    }
  }
}
