package dev.firesteel.monitoring.eventlog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.io.FileSystem;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.scheduler.events.JobStatus;
import dev.firesteel.monitoring.status.ApplicationStatus;
import dev.firesteel.monitoring.status.Redaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunRecordTest {
  @TempDir Path home;

  @Test
  void aShortRunLeavesNothing() {
    run(conf().set("spark.firesteel.history.after", "1h"), 1);

    assertThat(home).isEmptyDirectory();
  }

  @Test
  void aLongerRunLeavesARecordForItsUserAlone() throws IOException {
    Path record = run(conf(), 3);

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(record)))
        .isEqualTo("rw-------");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(record.getParent())))
        .isEqualTo("rwx------");
    assertThat(read(record).store().job(0).orElseThrow().tally().succeeded()).isEqualTo(3);
  }

  @Test
  void theOldestRecordsMakeWayAndAHugeRunKeepsItsJobs() throws IOException {
    Path folder = Files.createDirectory(home.resolve("history"));
    for (int age = 1; age <= 3; age++) {
      Path old = Files.write(folder.resolve("run-" + age + ".lz4"), new byte[300 << 10]);
      Files.setLastModifiedTime(old, FileTime.fromMillis(1_000_000 - age * 10_000));
    }
    Files.write(folder.resolve("notes.lz4"), new byte[2 << 20]);

    Path record = run(conf().set("spark.firesteel.history.maxSize", "1m"), 8000);

    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder(
            "run-1.lz4", "run-2.lz4", "notes.lz4", record.getFileName().toString());
    assertThat(Files.size(record)).isLessThan(256 << 10);
    ApplicationStatus status = read(record);
    assertThat(status.droppedEvents()).isPositive();
    assertThat(status.store().jobsThatAre(JobStatus.State.SUCCEEDED)).isEqualTo(1);
    assertThat(status.endTime()).isPositive();
  }

  @Test
  void aFolderThatCannotBeMadeCostsOnlyTheRecord() throws IOException {
    Files.createFile(home.resolve("history"));

    assertThat(run(conf(), 1).getParent()).isEmptyFile();
  }

  private SparkConf conf() {
    return new SparkConf(false)
        .setMaster("local[2]")
        .setAppName("recorded")
        .set("spark.ui.enabled", "true")
        .set("spark.firesteel.ui.startDelay", "1h")
        .set("spark.firesteel.history.enabled", "true")
        .set("spark.firesteel.history.after", "0s")
        .set("spark.firesteel.history.dir", home.resolve("history").toString());
  }

  private Path run(SparkConf conf, int tasks) {
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      assertThat(context.parallelize(List.of(1), tasks).count()).isEqualTo(1);
      return home.resolve("history/run-" + context.sc().applicationId() + ".lz4");
    }
  }

  private static ApplicationStatus read(Path record) throws IOException {
    Settings settings = Settings.of(Map.of());
    FileSystem local = new FileSystems(settings).forPath("file:" + record);
    StoredLog log = StoredLog.of(local, local.status("file:" + record).orElseThrow());
    LogReader reader = new LogReader(new Redaction(settings));
    ApplicationStatus status = new ApplicationStatus(settings, reader.header(log));
    assertThat(reader.replay(log, status::apply)).isEmpty();
    return status;
  }
}
