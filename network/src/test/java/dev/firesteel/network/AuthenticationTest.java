package dev.firesteel.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.Provider;
import java.security.Security;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AuthenticationTest {
  private final Node server = new Node("secret");

  @AfterEach
  void close() {
    server.close();
  }

  /** Sends bytes with no handshake, and returns all that comes back until the server hangs up. */
  private static String exchange(int port, ByteBuffer... bytes) throws IOException {
    try (Socket socket = new Socket(Hosts.LOOPBACK, port)) {
      socket.getOutputStream().write(Bytes.join(bytes));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Test
  void aWrongSecretSaysSo() throws IOException {
    int port = server.listen();
    try (Node stranger = new Node("guess")) {
      assertThatThrownBy(() -> stranger.connect(port))
          .cause()
          .isInstanceOf(AuthenticationException.class)
          .hasMessageContainingAll("Wrong secret", "spark.authenticate.secret")
          .hasMessageNotContaining("guess");
    }
    assertThat(server.handler.opened).isEmpty();
  }

  @Test
  void aJvmWithoutTheMechanismSaysSoAndBlamesNoSecret() throws Exception {
    Provider sasl = Security.getProvider("SunSASL");
    int position = List.of(Security.getProviders()).indexOf(sasl) + 1;
    // The provider goes between the client's start and the server's.
    TransportServerBootstrap real = new SaslServerBootstrap(server.conf, server.security);
    TransportServerBootstrap losesIt =
        new TransportServerBootstrap() {
          @Override
          public Handshake begin(TransportClient client) {
            Handshake handshake = real.begin(client);
            return new Handshake() {
              @Override
              public ByteBuffer respond(ByteBuffer request) throws IOException {
                Security.removeProvider(sasl.getName());
                return handshake.respond(request);
              }

              @Override
              public boolean isComplete() {
                return handshake.isComplete();
              }
            };
          }

          @Override
          public Duration timeLimit() {
            return real.timeLimit();
          }
        };
    int port = server.context.createServer(Hosts.LOOPBACK, 0, List.of(losesIt)).port();
    try (Node client = new Node("secret")) {
      for (String who : List.of("The server", "This process")) {
        assertThatThrownBy(() -> client.connect(port))
            .cause()
            .isInstanceOf(AuthenticationException.class)
            .hasMessageContainingAll(who, "no SASL mechanism DIGEST-MD5")
            .hasMessageNotContaining("secret");
      }
    } finally {
      Security.insertProviderAt(sasl, position);
    }
  }

  @Test
  void anApplicationsSecretOpensOnlyThatApplication() throws IOException {
    int port = server.listen();
    server.security.admitApplication("app-1");
    String first = server.security.applicationSecret("app-1");
    String second = server.security.applicationSecret("app-2");

    assertThat(connectAs("app-1", first, port).join().isActive()).isTrue();
    assertThatThrownBy(connectAs("app-2", second, port)::join)
        .hasCauseInstanceOf(AuthenticationException.class);
    assertThatThrownBy(connectAs("app-1", second, port)::join)
        .hasCauseInstanceOf(AuthenticationException.class);
    assertThatThrownBy(connectAs("sparkSaslUser", first, port)::join)
        .hasCauseInstanceOf(AuthenticationException.class);
  }

  private CompletableFuture<TransportClient> connectAs(String id, String secret, int port) {
    SecurityManager security = SecurityManager.forApplication(Settings.empty(), id, secret);
    return server
        .context
        .createClientFactory(List.of(new SaslClientBootstrap(server.conf, security)))
        .createClient(Hosts.LOOPBACK, port);
  }

  @Test
  void aServerHasToProveItselfToo() throws IOException {
    int echoesEverything = server.context.createServer(Hosts.LOOPBACK, 0, List.of()).port();
    try (Node client = new Node("secret")) {
      assertThatThrownBy(() -> client.connect(echoesEverything))
          .hasCauseInstanceOf(AuthenticationException.class);
      assertThat(client.handler.opened).isEmpty();
    }
  }

  @Test
  void servesNothingBeforeTheHandshake() throws IOException {
    int port = server.listen();
    server.handler.offer("s", "private".getBytes(UTF_8));
    ByteBuffer chunkRequest = ByteBuffer.allocate(21).putLong(21).rewind();

    assertThat(exchange(port, FrameHeaders.rpcRequest(1, 4), Bytes.of("ping")))
        .contains("Expected SaslMessage")
        .doesNotContain("ping");
    assertThat(exchange(port, FrameHeaders.streamRequest("s")))
        .contains("before authentication")
        .doesNotContain("private");
    assertThat(exchange(port, chunkRequest)).contains("before authentication");
    assertThat(exchange(port, FrameHeaders.oneWayMessage(2), Bytes.of("hi"))).isEmpty();
    assertThat(exchange(port, Bytes.of("GET / HTTP/1.1\r\n\r\n"))).isEmpty();
    assertThat(server.handler.messages).isEmpty();
    assertThat(server.handler.opened).isEmpty();
    assertThat(server.handler.closed).isEmpty();
  }

  @Test
  void hangsUpOnTheLengthOfALargeFrame() throws IOException {
    try (Node patient = new Node("secret", Map.of("spark.network.auth.rpcTimeout", "1h"))) {
      assertThat(exchange(patient.listen(), FrameHeaders.rpcRequest(1, 100_000).limit(Long.BYTES)))
          .isEmpty();
    }
  }

  @Test
  void hangsUpOnAPeerThatStaysSilent() throws IOException {
    try (Node hasty = new Node("secret", Map.of("spark.network.auth.rpcTimeout", "20ms"))) {
      assertThat(exchange(hasty.listen())).isEmpty();
    }
  }

  @Test
  void givesUpOnAServerThatStaysSilent() throws IOException {
    try (ServerSocket mute = new ServerSocket(0, 1, InetAddress.getByName(Hosts.LOOPBACK));
        Node hasty = new Node("secret", Map.of("spark.network.timeout", "50ms"))) {
      assertThatThrownBy(() -> hasty.connect(mute.getLocalPort()))
          .hasCauseInstanceOf(IOException.class);
    }
  }

  @Test
  void needsNoHandshakeWithAuthenticationOff() throws IOException {
    try (Node open = new Node("", Map.of("spark.authenticate", "false"))) {
      assertThat(open.connect(open.listen()).sendRpc(Node.PATIENCE, Bytes.of("hi")).join())
          .isEqualTo(Bytes.of("hi"));
    }
  }
}
