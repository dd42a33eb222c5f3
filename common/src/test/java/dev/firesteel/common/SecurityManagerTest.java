package dev.firesteel.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecurityManagerTest {
  private static final Settings CLUSTER =
      Settings.empty().with("spark.authenticate.secret", "Jefe");

  @Test
  void needsASecretUnlessAuthenticationIsOff() {
    Settings homeless = Settings.empty().with(Secrets.DEFAULT_FILE.key(), "no/such/file");
    assertThatThrownBy(() -> new SecurityManager(homeless))
        .hasMessageContaining("spark.authenticate.secret");
    SecurityManager open =
        new SecurityManager(Settings.empty().with("spark.authenticate", "false"));
    assertThat(open.applicationSecret("app")).isEmpty();
  }

  @Test
  void makesARandomSecretOnlyIfNoneIsSet() {
    String secret =
        SecurityManager.withSecret(Settings.empty()).get(SecurityManager.SECRET).orElseThrow();

    assertThat(secret).matches("[0-9a-f]{48}");
    assertThat(SecurityManager.withSecret(Settings.empty()).asMap()).doesNotContainValue(secret);
    assertThat(SecurityManager.withSecret(CLUSTER).get(SecurityManager.SECRET)).contains("Jefe");
  }

  @Test
  void anApplicationsSecretIsTheHmacOfRfc4231() {
    assertThat(new SecurityManager(CLUSTER).applicationSecret("what do ya want for nothing?"))
        .isEqualTo("5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
  }

  @Test
  void aDriverAcceptsItsOwnApplicationOnceItIsAdmitted() {
    SecurityManager driver = new SecurityManager(CLUSTER);
    SecurityManager towardsExecutors = driver.asApplication();
    assertThat(driver.secretOf("app-1")).isEmpty();

    driver.admitApplication("app-1");

    assertThat(driver.secretOf("app-1")).contains(driver.applicationSecret("app-1"));
    assertThat(driver.secretOf("app-2")).isEmpty();
    assertThat(driver.secretOf("sparkSaslUser")).contains("Jefe");
    assertThat(driver.credentials().id()).isEqualTo("sparkSaslUser");
    assertThat(towardsExecutors.credentials().id()).isEqualTo("app-1");
  }

  @Test
  void anExecutorAcceptsOnlyItsApplication() {
    SecurityManager executor = SecurityManager.forApplication(CLUSTER, "app-1", "derived");

    assertThat(executor.secretOf("app-1")).contains("derived");
    assertThat(executor.secretOf("sparkSaslUser")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "spark.acls.enable",
        "spark.io.encryption.enabled",
        "spark.ssl.rpc.needClientAuth",
        "spark.ssl.rpc.trustStoreReloadingEnabled"
      })
  void refusesAProtectionThatItLacks(String key) {
    assertThatThrownBy(() -> new SecurityManager(CLUSTER.with(key, "True")))
        .hasMessageContainingAll(key, "does not implement");
    assertThat(new SecurityManager(CLUSTER.with(key, "false")).isAuthenticationEnabled()).isTrue();
  }

  @Test
  void hidesWhatLooksLikeACredentialAndWhatTheUserNames() {
    Map<String, String> values =
        Map.of(
            "db.Password",
            "x",
            "url",
            "db?password=x",
            "repo",
            "https://ada:x@host",
            "card",
            "x",
            "name",
            "shown");

    assertThat(SecurityManager.redact(values, CLUSTER.with("spark.redaction.regex", "^car")))
        .containsOnlyKeys(values.keySet())
        .containsEntry("name", "shown")
        .allSatisfy((key, value) -> assertThat(value).doesNotContain("x"));
  }

  @Test
  void showsNoSecret() {
    assertThat(CLUSTER + " " + new SecurityManager(CLUSTER).credentials()).doesNotContain("Jefe");
    assertThat(SecurityManager.isSecret("spark.authenticate.secret")).isTrue();
    assertThat(SecurityManager.isSensitive("spark.executorEnv.DB_PASSWORD")).isTrue();
    assertThat(SecurityManager.isSensitive("spark.app.name")).isFalse();
  }
}
