package dev.firesteel.deploy.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Settings;
import dev.firesteel.deploy.protocol.WorkerMessage.LogFileRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkFolderTest {
  private static final String APP = "app-20310203040506-0000";
  private static final String DRIVER = "driver-20310203040506-0000";

  @TempDir Path folder;

  @Test
  void deletesOnlyTheOldFoldersOfOwnersThatRunNothing() throws IOException {
    Instant nextMonth = Instant.now().plus(Duration.ofDays(30));
    file(APP + "/0/stdout");
    file(DRIVER + "/stdout");
    file("notes/mine.txt");
    file("app-20310203040506-0001/0/stdout");
    Files.setLastModifiedTime(
        file("app-20310203040506-0002/0/stdout"),
        FileTime.from(nextMonth.minus(Duration.ofDays(6))));

    new WorkFolder(folder, Settings.empty()).clean(Set.of("app-20310203040506-0001"), nextMonth);

    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("notes", "app-20310203040506-0001", "app-20310203040506-0002");
  }

  @Test
  void cleansAtItsIntervalUnlessToldNotTo() {
    WorkFolder usual = new WorkFolder(folder, Settings.empty());
    WorkFolder kept =
        new WorkFolder(folder, Settings.of(Map.of("spark.worker.cleanup.enabled", "false")));

    assertThat(usual.isDueForCleaning(1_799_999)).isFalse();
    assertThat(usual.isDueForCleaning(1_800_000)).isTrue();
    assertThat(kept.isDueForCleaning(1_800_000)).isFalse();
  }

  @Test
  void findsLogsAndNothingElse() throws IOException {
    WorkFolder work = new WorkFolder(folder.resolve("work"), Settings.empty());
    Path executors = file("work/" + APP + "/0/stdout");
    Path drivers = file("work/" + DRIVER + "/stderr");
    file("work/" + DRIVER + "/app.jar");
    Files.createSymbolicLink(executors.resolveSibling("stderr"), file("stdout"));

    assertThat(work.logFile(new LogFileRequest(APP, Optional.of(0), "stdout")))
        .contains(executors.toRealPath());
    assertThat(work.logFile(new LogFileRequest(DRIVER, Optional.empty(), "stderr")))
        .contains(drivers.toRealPath());
    assertThat(work.logFile(new LogFileRequest(APP, Optional.of(0), "stderr"))).isEmpty();
    assertThat(work.logFile(new LogFileRequest("..", Optional.empty(), "stdout"))).isEmpty();
    assertThat(work.logFile(new LogFileRequest(DRIVER, Optional.empty(), "app.jar"))).isEmpty();
  }

  private Path file(String name) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.createFile(folder.resolve(name));
  }
}
