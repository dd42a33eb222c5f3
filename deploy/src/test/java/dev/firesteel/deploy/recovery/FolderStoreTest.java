package dev.firesteel.deploy.recovery;

import static dev.firesteel.deploy.recovery.Contender.bytes;
import static dev.firesteel.deploy.recovery.Contender.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FolderStoreTest {
  private static final RecordFormat FORMAT = new RecordFormat(3);

  @TempDir Path folder;

  @Test
  void theNextMasterFindsWhatTheLastOneLeft() throws Exception {
    long firstTerm;
    try (Contender first = new Contender(settings("filesystem", folder + "/a b/state"), 1)) {
      RecoveryStore store = first.awaitElection();
      firstTerm = store.term();
      store.put("../wörker/1", bytes("old"));
      store.put("../wörker/1", bytes("new"));
      store.put("empty", bytes(""));
      store.put("gone", bytes("x"));
      store.remove("gone");
      store.remove("never there");
    }
    try (Contender second = new Contender(settings("FILESYSTEM", folder + "/a b/state"), 1)) {
      RecoveryStore store = second.awaitElection();
      assertThat(texts(store)).isEqualTo(Map.of("../wörker/1", "new", "empty", ""));
      assertThat(store.term()).isGreaterThan(firstTerm);
    }
  }

  @Test
  void aWriteTornAtAnyByteLeavesTheOldRecord() throws IOException {
    put("key", "old");
    byte[] whole = FORMAT.encode("key", bytes("new"));
    for (int length = 0; length <= whole.length; length++) {
      Files.write(folder.resolve("unfinished"), Arrays.copyOf(whole, length));
      try (FolderStore store = FolderStore.open(folder, FORMAT)) {
        assertThat(texts(store)).isEqualTo(Map.of("key", "old"));
      }
    }
  }

  @Test
  void aRecordThatTheDiskCutOrChangedIsNamedAndKept() throws IOException {
    Path file = put("key", "value");
    byte[] whole = Files.readAllBytes(file);
    for (int at = 0; at < whole.length; at++) {
      byte[] changed = whole.clone();
      changed[at] ^= 0x10;
      for (byte[] spoiled : new byte[][] {changed, Arrays.copyOf(whole, at)}) {
        Files.write(file, spoiled);
        assertThatThrownBy(() -> FolderStore.open(folder, FORMAT))
            .hasMessageContaining(file + " is damaged");
        assertThat(file).hasBinaryContent(spoiled);
      }
    }
  }

  @Test
  void anotherVersionIsRefusedAndKept() throws IOException {
    put("key", "value");

    assertThatThrownBy(() -> FolderStore.open(folder, new RecordFormat(2)))
        .hasMessageContainingAll("has version 3", "reads version 2", "newer Firesteel");
    try (FolderStore store = FolderStore.open(folder, FORMAT)) {
      assertThat(texts(store)).containsEntry("key", "value");
    }
  }

  @Test
  void oneMasterHoldsTheFolderUntilItEnds() throws IOException {
    FolderStore first = FolderStore.open(folder, FORMAT);
    assertThatThrownBy(() -> FolderStore.open(folder, FORMAT))
        .hasMessageStartingWith("Another Master is using");
    first.close();

    try (FolderStore second = FolderStore.open(folder, FORMAT)) {
      second.put("key", bytes("value"));
      assertThatThrownBy(() -> first.put("key", bytes(""))).isInstanceOf(DeposedException.class);
      assertThatThrownBy(() -> first.remove("key")).isInstanceOf(DeposedException.class);
    }
  }

  @Test
  void termsGrowWhenTheClockGoesBack() throws IOException {
    long future = Long.MAX_VALUE / 2;
    Files.write(folder.resolve("term"), FORMAT.encodeTerm(future));

    try (FolderStore store = FolderStore.open(folder, FORMAT)) {
      assertThat(store.term()).isEqualTo(future + 1);
    }
  }

  @Test
  void onlyTheOwnerCanRead() throws IOException {
    try (FolderStore store = FolderStore.open(folder.resolve("state"), FORMAT)) {
      store.put("key", bytes("value"));
    }
    try (Stream<Path> paths = Files.walk(folder.resolve("state"))) {
      assertThat(paths.toList())
          .hasSize(4)
          .allSatisfy(
              path ->
                  assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                      .endsWith("------"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ROCKSDB, ROCKSDB is not supported",
    "CUSTOM, CUSTOM is not supported",
    "FILESYSTEM, Set spark.deploy.recoveryDirectory",
    "ZOOKEEPER, needs spark.deploy.zookeeper.url",
    "ETCD, spark.deploy.recoveryMode"
  })
  void refusesAModeThatCannotWork(String mode, String message) {
    assertThatThrownBy(() -> new Contender(settings(mode, ""), 1)).hasMessageContaining(message);
  }

  private Path put(String key, String value) throws IOException {
    try (FolderStore store = FolderStore.open(folder, FORMAT)) {
      store.put(key, bytes(value));
    }
    return folder.resolve(RecordFormat.nameOf(key) + ".record");
  }

  private static Settings settings(String mode, String folder) {
    return Settings.of(
        Map.of(
            "spark.authenticate.secret", "a secret for a test",
            "spark.deploy.recoveryMode", mode,
            "spark.deploy.recoveryDirectory", folder));
  }
}
