package dev.firesteel.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.net.ServerSocketFactory;
import javax.net.SocketFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TlsTest {
  private static final String RECORD = "Ada Lovelace,1815,overdrawn";

  private final List<Node> nodes = new ArrayList<>();

  @AfterEach
  void close() {
    nodes.forEach(Node::close);
  }

  private Node node(String secret, Map<String, String> settings) {
    nodes.add(new Node(secret, settings));
    return nodes.get(nodes.size() - 1);
  }

  private Node node(boolean insistsOnTls) {
    return node("secret", Map.of("spark.firesteel.tls.loopback", "" + insistsOnTls));
  }

  private static String overheard(Node client, Node server) throws IOException {
    try (Wiretap relay = new Wiretap(server.listen())) {
      ByteBuffer echo =
          client.connect(relay.port()).sendRpc(Node.PATIENCE, Bytes.of(RECORD)).join();
      assertThat(Bytes.text(echo)).isEqualTo(RECORD);
      return relay.seen();
    }
  }

  /** Has a certificate of its own, and trusts any. */
  private static SSLContext middle() throws Exception {
    TrustManager trusting =
        new X509TrustManager() {
          @Override
          public void checkClientTrusted(X509Certificate[] chain, String type) {}

          @Override
          public void checkServerTrusted(X509Certificate[] chain, String type) {}

          @Override
          public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
          }
        };
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(KeyFiles.managers(SelfSigned.generate()), new TrustManager[] {trusting}, null);
    return context;
  }

  @Test
  void aRelayReadsPlainLoopbackTraffic() throws IOException {
    assertThat(overheard(node(false), node(false))).contains(RECORD, "nonce=");
  }

  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,true"})
  void aRelayReadsNothingIfEitherEndInsists(boolean client, boolean server) throws IOException {
    assertThat(overheard(node(client), node(server))).doesNotContain(RECORD, "nonce=");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "spark.network.crypto.enabled",
        "spark.authenticate.enableSaslEncryption",
        "spark.network.sasl.serverAlwaysEncrypt"
      })
  void sparksOwnSwitchesGetTls(String key) throws IOException {
    assertThat(overheard(node(false), node("secret", Map.of(key, "true")))).doesNotContain(RECORD);
    assertThatThrownBy(() -> node("", Map.of(key, "true", "spark.authenticate", "false")))
        .hasMessageContaining("needs spark.authenticate");
  }

  @ParameterizedTest
  @CsvSource({
    "127.0.0.1,false",
    "127.8.9.1,false",
    "::1,false",
    "192.0.2.1,true",
    "2001:db8::1,true"
  })
  void aPeerOffLoopbackIsNeverChallengedInPlainText(String address, boolean required)
      throws IOException {
    SocketAddress peer = new InetSocketAddress(InetAddress.getByName(address), 1);
    assertThat(new TlsPolicy(Settings.empty(), true).isRequiredWith(peer)).isEqualTo(required);

    Node server = node(false);
    TransportServerBootstrap.Handshake handshake =
        new SaslServerBootstrap(server.conf, server.security).begin(SaslFuzzer.channelFrom(peer));
    ByteBuffer hello = new SaslMessage(SecurityManager.CLUSTER_ID, new byte[0]).encode();
    if (required) {
      assertThatThrownBy(() -> handshake.respond(hello)).hasMessage(TlsPolicy.REQUIRED);
    } else {
      assertThat(Bytes.text(handshake.respond(hello))).contains("nonce=");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRelayThatEndsTlsGetsNowhere(boolean encryptsOnward) throws Exception {
    Node server = node(encryptsOnward);
    SSLContext middle = middle();
    SocketFactory back = encryptsOnward ? middle.getSocketFactory() : SocketFactory.getDefault();
    try (Wiretap relay = new Wiretap(server.listen(), middle.getServerSocketFactory(), back)) {
      assertThatThrownBy(() -> node(true).connect(relay.port()))
          .cause()
          .isInstanceOf(AuthenticationException.class)
          .hasMessageContaining("decrypt TLS");
      assertThat(relay.seen()).as("it did see the handshake").contains("response=");
    }
    assertThat(server.handler.opened).isEmpty();
  }

  @Test
  void aRelayCannotEncryptOnBehalfOfAPlainClient() throws Exception {
    Node server = node(true);
    try (Wiretap relay =
        new Wiretap(
            server.listen(), ServerSocketFactory.getDefault(), middle().getSocketFactory())) {
      assertThatThrownBy(() -> node(false).connect(relay.port()))
          .hasCauseInstanceOf(AuthenticationException.class);
    }
    assertThat(server.handler.opened).isEmpty();
  }

  @Test
  void aClientDoesNotFallBackToPlainText() throws IOException {
    Node open = node("", Map.of("spark.authenticate", "false"));
    try (Wiretap relay = new Wiretap(open.listen())) {
      assertThatThrownBy(() -> node(true).connect(relay.port()))
          .cause()
          .isInstanceOf(IOException.class)
          .hasMessageContaining("spark.authenticate on");
      assertThat(relay.seen()).doesNotContain(SecurityManager.CLUSTER_ID);
    }
  }

  @Test
  void aWrongSecretSaysSo() throws IOException {
    int port = node(true).listen();
    assertThatThrownBy(() -> node("guess", Map.of()).connect(port))
        .cause()
        .isInstanceOf(AuthenticationException.class)
        .hasMessageContaining("Wrong secret");
  }

  @Test
  void speaksOnlyTls13() throws Exception {
    int port = node(true).listen();
    try (SSLSocket socket =
        (SSLSocket)
            middle().getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), port)) {
      socket.setEnabledProtocols(new String[] {"TLSv1.2"});
      assertThatThrownBy(socket::startHandshake).isInstanceOf(IOException.class);
    }
  }

  @Test
  void carriesLargeMessagesAndStreamsAndTheLastWordsBeforeAClose() throws IOException {
    Node server = node(true);
    byte[] large = Bytes.random(3_000_001);
    server.handler.offer("s", large);
    TransportClient client = node(true).connect(server.listen());

    assertThat(client.sendRpc(Node.PATIENCE, ByteBuffer.wrap(large)).join())
        .isEqualTo(ByteBuffer.wrap(large));
    assertThat(client.stream("s").readAllBytes()).isEqualTo(large);
    for (int i = 0; i < 1000; i++) {
      client.send(Bytes.of("message " + i));
    }
    client.close();

    await().atMost(Node.PATIENCE).until(() -> !server.handler.closed.isEmpty());
    assertThat(server.handler.messages).hasSize(1000).endsWith("message 999");
  }

  @Test
  void theFreshCertificateIsSignedByItsOwnKey() throws Exception {
    KeyStore.PrivateKeyEntry key = SelfSigned.generate();
    X509Certificate certificate = (X509Certificate) key.getCertificate();

    certificate.verify(certificate.getPublicKey());
    certificate.checkValidity();
    assertThat(SelfSigned.generate().getCertificate()).isNotEqualTo(certificate);
  }
}
