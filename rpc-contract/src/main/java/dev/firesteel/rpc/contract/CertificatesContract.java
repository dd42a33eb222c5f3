package dev.firesteel.rpc.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import dev.firesteel.network.AuthenticationException;
import dev.firesteel.network.Certificates;
import dev.firesteel.rpc.RpcAddress;
import dev.firesteel.rpc.RpcEnv;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code spark.ssl.rpc.*}, and the binding of the secret to a server's certificate. */
abstract class CertificatesContract extends ProbedServer {
  private static final String PASSWORD = "password";

  CertificatesContract(String transport) {
    super(transport);
  }

  @Test
  void aServerIsAcceptedOnlyWithItsOwnTrustedCertificate(@TempDir Path folder) throws Exception {
    Map<String, String> ours = keyThatTrustsItself(folder.resolve("ours"));
    Map<String, String> theirs = keyThatTrustsItself(folder.resolve("theirs"));
    RpcAddress target = serve(ours, new Probe());

    assertThat(connect(envs.client(ours), target).ask(new Probe.Echo("in")).join()).isEqualTo("in");
    assertThatThrownBy(() -> connect(envs.client(theirs), target))
        .hasCauseInstanceOf(AuthenticationException.class)
        .hasMessageContaining("spark.ssl.rpc");

    // This client checks no chain, so only the proof of the secret can show the relay up.
    RpcEnv trusting = envs.client(Map.of("spark.firesteel.tls.loopback", "true"));
    try (Relay relay =
        new Relay(
            target, context(theirs).getServerSocketFactory(), context(ours).getSocketFactory())) {
      assertThatThrownBy(() -> connect(trusting, relay.address()))
          .hasCauseInstanceOf(AuthenticationException.class)
          .hasMessageContaining("Wrong secret");
    }
  }

  @Test
  void aMissingKeyStopsTheStart() {
    assertThatThrownBy(() -> serve(Map.of("spark.ssl.rpc.enabled", "true"), new Probe()))
        .hasMessageContaining("there is no key");
  }

  private static SSLContext context(Map<String, String> settings) {
    return Certificates.of(Settings.of(settings), "rpc").orElseThrow().context();
  }

  private static Map<String, String> keyThatTrustsItself(Path store)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=" + store.getFileName()));
    command.addAll(List.of("-keystore", store.toString(), "-storepass", PASSWORD));
    Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
    assertThat(keytool.waitFor()).as(output).isZero();
    return Map.of(
        "spark.ssl.rpc.enabled",
        "true",
        "spark.ssl.rpc.keyStore",
        store.toString(),
        "spark.ssl.rpc.keyStorePassword",
        PASSWORD,
        "spark.ssl.rpc.trustStore",
        store.toString(),
        "spark.ssl.rpc.trustStorePassword",
        PASSWORD);
  }
}
