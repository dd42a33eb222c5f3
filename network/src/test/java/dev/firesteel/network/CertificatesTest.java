package dev.firesteel.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CertificatesTest {
  @TempDir Path folder;

  /** As a Windows editor saves it. */
  private String pem(String label, byte[] bytes) throws Exception {
    String text =
        "\uFEFF-----BEGIN %s-----\r\n%s\r\n-----END %1$s-----\r\n"
            .formatted(label, Base64.getMimeEncoder().encodeToString(bytes));
    return Files.writeString(Files.createTempFile(folder, "", ".pem"), text).toString();
  }

  /** Settings with a new key, which trust that key alone. */
  private Map<String, String> identity(String format) throws Exception {
    KeyStore.PrivateKeyEntry key = SelfSigned.generate();
    Map<String, String> settings = new HashMap<>(Map.of("spark.ssl.rpc.enabled", "true"));
    if (format.equals("PEM")) {
      String chain = pem("CERTIFICATE", key.getCertificate().getEncoded());
      settings.put(
          "spark.ssl.rpc.privateKey", pem("PRIVATE KEY", key.getPrivateKey().getEncoded()));
      settings.put("spark.ssl.rpc.certChain", chain);
      settings.put("spark.ssl.trustStore", chain);
      settings.put("spark.ssl.trustStoreType", "PEM");
      return settings;
    }
    KeyStore store = KeyStore.getInstance(format);
    store.load(null, null);
    store.setKeyEntry(
        "host", key.getPrivateKey(), "opens".toCharArray(), key.getCertificateChain());
    Path file = Files.createTempFile(folder, "", ".store");
    try (OutputStream out = Files.newOutputStream(file)) {
      store.store(out, "opens".toCharArray());
    }
    settings.put("spark.ssl.keyStore", file.toString());
    settings.put("spark.ssl.keyStorePassword", "opens");
    settings.put("spark.ssl.rpc.trustStore", file.toString());
    settings.put("spark.ssl.rpc.trustStorePassword", "opens");
    return settings;
  }

  @ParameterizedTest
  @ValueSource(strings = {"PEM", "PKCS12", "JKS"})
  void aTrustStoreNarrowsWhoIsBelievedAndTheSecretIsStillNeeded(String format) throws Exception {
    Map<String, String> ours = identity(format);
    try (Node server = new Node("secret", ours);
        Node trusting = new Node("secret", ours);
        Node distrusting = new Node("secret", identity(format));
        Node withoutSettings = new Node("secret");
        Node withoutSecret = new Node("guess", ours)) {
      int port = server.listen();

      assertThat(trusting.connect(port).isActive()).isTrue();
      assertThat(withoutSettings.connect(port).isActive()).isTrue();
      assertThatThrownBy(() -> distrusting.connect(port))
          .hasCauseInstanceOf(AuthenticationException.class)
          .hasMessageContaining("spark.ssl.rpc");
      assertThatThrownBy(() -> withoutSecret.connect(port)).hasMessageContaining("Wrong secret");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "keyStorePassword,not-this-one,password",
    "keyStore,no/such/file,no/such/file",
    "privateKey,pom.xml,certChain is unset",
    "protocol,TLSv1.1,TLSv1.2 or TLSv1.3",
    "enabledAlgorithms,TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256,RPC uses TLS 1.3"
  })
  void aBadSettingStopsTheStart(String key, String value, String message) throws Exception {
    Map<String, String> settings = identity("JKS");
    settings.put("spark.ssl.rpc." + key, value);

    assertThatThrownBy(() -> new TlsPolicy(Settings.of(settings), false))
        .hasMessageContainingAll("spark.ssl.rpc", message)
        .hasMessageNotContaining("not-this-one");
  }

  @Test
  void aNamespaceOverridesWhatItFallsBackOn() {
    Settings all = Settings.empty().with("spark.ssl.enabled", "true");
    Settings daemons = Settings.empty().with("spark.ssl.standalone.enabled", "true");

    assertThat(Certificates.of(Settings.empty(), "ui")).isEmpty();
    assertThat(Certificates.of(all, "standalone")).isPresent();
    assertThat(Certificates.of(all.with("spark.ssl.ui.enabled", "false"), "ui")).isEmpty();
    assertThat(Certificates.of(daemons, "standalone")).isPresent();
    assertThat(Certificates.of(daemons, "ui")).isEmpty();
    assertThatThrownBy(Certificates.of(all, "ui").orElseThrow()::serverContext)
        .hasMessageContaining("there is no key");
  }
}
