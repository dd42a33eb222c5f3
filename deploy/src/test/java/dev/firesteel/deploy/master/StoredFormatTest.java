package dev.firesteel.deploy.master;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.master.Stored.ApplicationEntry;
import dev.firesteel.deploy.master.Stored.Counters;
import dev.firesteel.deploy.master.Stored.DriverEntry;
import dev.firesteel.deploy.master.Stored.ExecutorEntry;
import dev.firesteel.deploy.master.Stored.WorkerEntry;
import dev.firesteel.deploy.protocol.Demand;
import dev.firesteel.deploy.protocol.DriverDescription;
import dev.firesteel.deploy.protocol.DriverState;
import dev.firesteel.deploy.protocol.MasterSnapshot;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.deploy.recovery.Contender;
import dev.firesteel.deploy.recovery.ReleasedState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The lines of stored-version-1.jsonl are what released Masters wrote. Never change them. */
class StoredFormatTest {
  private static final Map<String, List<String>> GPU = Map.of("gpu", List.of("1"));
  private static final Demand DEMAND = new Demand(1, 512, Map.of("gpu", 1));
  private static final WorkerEntry WORKER =
      new WorkerEntry(
          "worker-1", "host", 4000, new Resources(4, 8192, Map.of("gpu", List.of("0", "1"))));
  private static final DriverEntry RUNNING =
      new DriverEntry(
          "driver-1",
          "Main",
          1_000,
          DEMAND,
          true,
          DriverState.RUNNING,
          2,
          WORKER,
          GPU,
          null,
          "",
          new DriverDescription(
              "file:/app.jar",
              "Main",
              List.of("--password=hunter2"),
              Map.of("spark.db.password", "hunter2", "spark.authenticate.secret", "golden"),
              Map.of("KEY", "hunter2")));
  private static final List<Stored> ENTRIES =
      List.of(
          new Counters(3, 2),
          WORKER,
          new ApplicationEntry(
              "app-1",
              "Zo\u00eb's",
              "zoe",
              2_000,
              DEMAND,
              false,
              4,
              3,
              List.of(new ExecutorEntry(2, "worker-1", new Resources(1, 512, GPU)))),
          new ApplicationEntry(
              "app-2",
              "idle",
              "zoe",
              3_000,
              new Demand(1, 1024, Map.of()),
              true,
              null,
              0,
              List.of()),
          RUNNING,
          new DriverEntry(
              "driver-0",
              "Main",
              500,
              DEMAND,
              false,
              DriverState.FAILED,
              1,
              WORKER,
              GPU,
              3,
              "code 3",
              null));

  private final StoredFormat format = formatWith("golden");

  @Test
  void opensWhatVersionOneWrote() throws IOException {
    List<Stored> read = new ArrayList<>();
    try (InputStream golden = getClass().getResourceAsStream("stored-version-1.jsonl")) {
      for (String line : new String(golden.readAllBytes(), UTF_8).lines().toList()) {
        read.add(format.decode(line.getBytes(UTF_8)));
      }
    }

    assertThat(read).isEqualTo(ENTRIES);
    assertThat(StoredFormat.VERSION).isEqualTo(1);
  }

  @Test
  void opensTheFolderThatAMasterOfTheFirstReleaseLeft(@TempDir Path folder) throws Exception {
    for (Path file : ReleasedState.files()) {
      Files.copy(file, folder.resolve(file.getFileName()));
    }
    Settings settings =
        Settings.of(
            Map.of(
                "spark.authenticate.secret",
                ReleasedState.SECRET,
                "spark.deploy.recoveryMode",
                "FILESYSTEM",
                "spark.deploy.recoveryDirectory",
                folder.toString()));
    List<Stored> stored = new ArrayList<>();
    try (Contender master = new Contender(settings, StoredFormat.VERSION)) {
      for (byte[] value : master.awaitElection().recovered().values()) {
        stored.add(formatWith(ReleasedState.SECRET).decode(value));
      }
    }

    MasterSnapshot snapshot = MasterState.elected(settings, 1, stored, 0).snapshot("");
    assertThat(stored).contains(new Counters(1, 1));
    assertThat(snapshot.workers())
        .singleElement()
        .extracting(worker -> worker.used())
        .isEqualTo(new Resources(2, 256));
    assertThat(snapshot.activeApplications())
        .extracting(application -> application.name())
        .containsExactly("Nightly report");
    assertThat(snapshot.activeDrivers()).singleElement().matches(driver -> driver.supervised());
    assertThat(stored)
        .filteredOn(DriverEntry.class::isInstance)
        .extracting(driver -> ((DriverEntry) driver).description().arguments())
        .containsExactly(List.of("first", "second"));
  }

  @Test
  void readsWhatItWritesAndShowsNoSecret() throws IOException {
    for (Stored entry : ENTRIES) {
      byte[] bytes = format.encode(entry);
      assertThat(format.decode(bytes)).isEqualTo(entry);
      assertThat(new String(bytes, UTF_8)).doesNotContain("hunter2", "golden");
    }
    assertThat(RUNNING.description().settings()).containsOnlyKeys("spark.db.password");
  }

  @Test
  void aDriverThatWasSealedUnderAnotherSecretEndsInError() throws IOException {
    Stored opened = formatWith("changed").decode(format.encode(RUNNING));

    MasterSnapshot snapshot =
        MasterState.elected(Settings.empty(), 1, List.of(WORKER, opened), 0).snapshot("");

    assertThat(snapshot.completedDrivers())
        .singleElement()
        .satisfies(
            driver -> {
              assertThat(driver.state()).isEqualTo(DriverState.ERROR);
              assertThat(driver.note()).contains("another secret");
            });
  }

  @Test
  void refusesWhatIsNoRecord() {
    for (String text : List.of("", "[]", "{", "{\"kind\":\"java.lang.Runtime\"}")) {
      assertThatThrownBy(() -> format.decode(text.getBytes(UTF_8))).isInstanceOf(IOException.class);
    }
  }

  private static StoredFormat formatWith(String secret) {
    return new StoredFormat(
        new SecurityManager(Settings.of(Map.of("spark.authenticate.secret", secret))));
  }
}
