package dev.firesteel.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  @TempDir Path home;

  private Path file() {
    return home.resolve(".firesteel/secret");
  }

  private Settings settings() {
    return Settings.empty().with(Secrets.DEFAULT_FILE.key(), file().toString());
  }

  private Settings naming(byte[] content, String permissions) throws IOException {
    Path named = Files.write(home.resolve("named"), content);
    Files.setPosixFilePermissions(named, PosixFilePermissions.fromString(permissions));
    return settings().with(Secrets.FILE.key(), named.toString());
  }

  private Settings naming(String text) throws IOException {
    return naming(text.getBytes(StandardCharsets.UTF_8), "rw-------");
  }

  private static String ofClient(Settings settings) {
    return new SecurityManager(settings).credentials().secret();
  }

  @Test
  void theFirstDaemonMakesAPrivateFileThatClientsRead() throws IOException {
    String secret = ofClient(Secrets.forDaemon(settings()));

    assertThat(secret).matches("[0-9a-f]{64}").isEqualTo(ofClient(settings()));
    assertThat(ofClient(Secrets.forDaemon(settings()))).isEqualTo(secret);
    assertThat(Files.getPosixFilePermissions(file()))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(Files.getPosixFilePermissions(file().getParent()))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void daemonsThatRaceAgree() throws Exception {
    CyclicBarrier start = new CyclicBarrier(8);
    Callable<String> daemon =
        () -> {
          start.await();
          return ofClient(Secrets.forDaemon(settings()));
        };
    ExecutorService threads = Executors.newFixedThreadPool(8);
    Set<String> secrets = new HashSet<>();
    for (Future<String> secret : threads.invokeAll(Collections.nCopies(8, daemon))) {
      secrets.add(secret.get());
    }
    threads.shutdown();

    assertThat(secrets).containsExactly(ofClient(settings()));
    assertThat(file().getParent().toFile().list()).containsExactly("secret");
  }

  @Test
  void nobodyElseMakesTheFile() {
    assertThatThrownBy(() -> ofClient(settings())).hasMessageContainingAll("Copy", "" + file());
    SecurityManager.withSecret(settings());
    Secrets.forDaemon(settings().with("spark.authenticate.secret", "given"));
    Secrets.forDaemon(settings().with("spark.authenticate", "false"));

    assertThat(home).isEmptyDirectory();
  }

  @Test
  void aLocalMasterIgnoresTheHomeFolderButNotANamedFile() throws IOException {
    String clusters = ofClient(Secrets.forDaemon(settings()));

    assertThat(ofClient(SecurityManager.withSecret(settings()))).isNotEqualTo(clusters);
    assertThat(ofClient(SecurityManager.withSecret(naming("named")))).isEqualTo("named");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"sé cret", "sé cret\n", "\uFEFFsé cret\r\n", "\n sé cret \n\n", "sé c\r\nret"})
  void readsAFileAsPeopleSaveIt(String text) throws IOException {
    assertThat(ofClient(naming(text))).isEqualTo("sé cret");
  }

  @Test
  void whatIsHandedOverBeatsTheSettingWhichBeatsTheFile() throws IOException {
    Settings both = naming("named").with("spark.authenticate.secret", "set");
    assertThat(ofClient(both)).isEqualTo("set");
    try {
      Secrets.inherit("inherited");
      assertThat(ofClient(both)).isEqualTo("inherited");
      assertThat(ofClient(SecurityManager.withSecret(settings()))).isEqualTo("inherited");
    } finally {
      Secrets.inherit("");
    }
  }

  @Test
  void refusesAFileThatHoldsNoSecret() {
    assertThatThrownBy(() -> ofClient(naming(" \n"))).hasMessageContaining("is empty");
    assertThatThrownBy(() -> ofClient(naming("x".repeat(4097)))).hasMessageContaining("4096");
    assertThatThrownBy(() -> ofClient(naming("x".getBytes(StandardCharsets.UTF_16), "rw-------")))
        .hasMessageContaining("not UTF-8");
    assertThatThrownBy(() -> Secrets.forDaemon(settings().with(Secrets.FILE.key(), "missing")))
        .hasMessageContaining("Cannot read the secret file missing");
  }

  @Test
  void refusesAFileThatIsOpenToOthersUnlessItIsANamedOneThatTheyOnlyRead() throws IOException {
    Secrets.forDaemon(settings());
    Files.setPosixFilePermissions(file(), PosixFilePermissions.fromString("rw-r-----"));
    byte[] secret = {'s'};

    assertThatThrownBy(() -> ofClient(settings())).hasMessageContaining("chmod 600");
    assertThatThrownBy(() -> Secrets.forDaemon(settings())).hasMessageContaining("chmod 600");
    assertThatThrownBy(() -> ofClient(naming(secret, "rw-rw-rw-"))).hasMessageContaining("chmod");
    assertThat(ofClient(naming(secret, "rw-r--r--"))).isEqualTo("s");
  }
}
