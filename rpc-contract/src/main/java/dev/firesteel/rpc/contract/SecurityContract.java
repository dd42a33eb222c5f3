package dev.firesteel.rpc.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.network.AuthenticationException;
import dev.firesteel.rpc.RpcAddress;
import dev.firesteel.rpc.RpcEnv;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.Socket;
import java.net.SocketException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who is let in, and what the network shows. */
abstract class SecurityContract extends ProbedServer {
  private static final String TEXT = "for the endpoint's eyes only";
  private static final Map<String, String> OPEN = Map.of("spark.authenticate", "false");

  SecurityContract(String transport) {
    super(transport);
  }

  @Test
  void aWrongSecretIsRefused() {
    assertThatThrownBy(() -> connect(envs.client(Map.of("spark.authenticate.secret", "guess"))))
        .hasCauseInstanceOf(AuthenticationException.class)
        .hasMessageContaining("Wrong secret");
    assertThat(probe.events).doesNotContain("connected");
  }

  @Test
  void authenticationHasToBeOnAtBothEndsOrAtNeither() {
    RpcAddress open = serve(OPEN, new Probe());

    assertThatThrownBy(() -> connect(envs.client(OPEN)))
        .hasCauseInstanceOf(IOException.class)
        .hasMessageContaining("spark.authenticate");
    assertThatThrownBy(() -> connect(client, open))
        .hasCauseInstanceOf(IOException.class)
        .hasMessageContaining("spark.authenticate");
    assertThat(probe.events).doesNotContain("connected");
  }

  @Test
  void anApplicationsSecretOpensOnlyItsOwnDriver() {
    SecurityManager cluster =
        new SecurityManager(Settings.of(Map.of("spark.authenticate.secret", "secret")));
    cluster.admitApplication("app-1");
    RpcEnv driver = envs.create(Hosts.LOOPBACK, 0, false, Map.of(), settings -> cluster);
    driver.setupEndpoint("probe", Probe.PROTOCOL, new Probe());
    String secret = cluster.applicationSecret("app-1");
    RpcEnv executor =
        envs.create(
            Hosts.LOOPBACK,
            0,
            true,
            Map.of(),
            settings -> SecurityManager.forApplication(settings, "app-1", secret));

    assertThat(connect(executor, driver.address().orElseThrow()).ask(new Probe.Echo("in")).join())
        .isEqualTo("in");
    assertThatThrownBy(() -> connect(executor)).hasCauseInstanceOf(AuthenticationException.class);
  }

  @Test
  void aClientThatSaysNothingIsDropped() throws IOException {
    RpcAddress strict = serve(Map.of("spark.network.auth.rpcTimeout", "50ms"), new Probe());
    try (Socket socket = new Socket(strict.host(), strict.port())) {
      assertClosedByPeer(socket);
    }
  }

  @Test
  void aClientOfAnotherProtocolIsDroppedUnheard() throws IOException {
    Probe unvisited = new Probe();
    RpcAddress patient = serve(Map.of("spark.network.auth.rpcTimeout", "1h"), unvisited);
    try (Socket socket = new Socket(patient.host(), patient.port())) {
      socket.getOutputStream().write(TEXT.getBytes(StandardCharsets.UTF_8));
      assertClosedByPeer(socket);
    }
    assertThat(unvisited.events).doesNotContain("connected");
  }

  @ParameterizedTest
  @CsvSource({
    "spark.firesteel.tls.loopback, true",
    "spark.firesteel.tls.loopback, false",
    "spark.network.crypto.enabled, true",
    "spark.authenticate.enableSaslEncryption, true",
    "spark.network.sasl.serverAlwaysEncrypt, false"
  })
  void eitherEndCanInsistOnEncryption(String key, boolean atClient) throws IOException {
    Map<String, String> insists = Map.of(key, "true");
    RpcAddress target = atClient ? address : serve(insists, new Probe());

    assertThat(trafficOf(atClient ? envs.client(insists) : client, target)).doesNotContain(TEXT);
  }

  @Test
  void trafficOffLoopbackIsEncrypted() throws IOException {
    Optional<InetAddress> own =
        NetworkInterface.networkInterfaces()
            .flatMap(NetworkInterface::inetAddresses)
            .filter(each -> each instanceof Inet4Address && !each.isLoopbackAddress())
            .findFirst();
    Assumptions.assumeTrue(own.isPresent(), "This host has no address but loopback.");
    RpcEnv outward =
        envs.create(own.orElseThrow().getHostAddress(), 0, false, Map.of(), SecurityManager::new);
    outward.setupEndpoint("probe", Probe.PROTOCOL, new Probe());

    assertThat(trafficOf(client, outward.address().orElseThrow())).doesNotContain(TEXT);
  }

  /** This also shows that the tests above could see a message. */
  @Test
  void trafficIsPlainWithAuthenticationOff() throws IOException {
    assertThat(trafficOf(envs.client(OPEN), serve(OPEN, new Probe()))).contains(TEXT);
  }

  private static String trafficOf(RpcEnv from, RpcAddress to) throws IOException {
    try (Relay relay = new Relay(to)) {
      assertThat(connect(from, relay.address()).ask(new Probe.Echo(TEXT)).join()).isEqualTo(TEXT);
      return relay.traffic();
    }
  }

  private static void assertClosedByPeer(Socket socket) throws IOException {
    socket.setSoTimeout(60_000);
    try {
      assertThat(socket.getInputStream().readAllBytes()).hasSizeLessThan(1024);
    } catch (SocketException e) {
      assertThat(e).hasMessageContaining("reset");
    }
  }
}
