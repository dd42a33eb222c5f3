package dev.firesteel.dev;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.firesteel.dev.Command.Outcome;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import net.jpountz.lz4.LZ4BlockOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The history server and the records of runs, through the distribution's scripts. */
@Tag("slow")
class HistoryIT {
  private static final int CANNOT_RUN_HERE = 77;
  private static final Path RELEASED_LOG =
      Project.ROOT.resolve(
          "monitoring/src/test/resources/dev/firesteel/monitoring/history/written-by-0.1.0");

  private Host host;

  @BeforeEach
  void makeHome(@TempDir Path scratch) throws IOException {
    host = new Host(scratch);
  }

  @AfterEach
  void stopServer() throws Exception {
    host.script("sbin/stop-history-server.sh").run();
  }

  @Test
  void aRunSaysLastHowToOpenItsRecordWhichNeedsTheToken() throws Exception {
    Outcome run =
        host.script("bin/run-example", "--conf=spark.firesteel.history.after=0s", "Pi").run();
    assertThat(run.lines()).isNotEmpty();
    assertThat(run.err().lines().toList())
        .last()
        .asString()
        .contains("bin/spark-history", ".firesteel/history/run-local-");

    String applications = startServer() + "/api/v1/applications";
    String token = host.script("bin/spark-token").run().lines().get(0);

    assertThat(Host.get(applications, "").statusCode()).isEqualTo(401);
    await()
        .atMost(Duration.ofMinutes(1))
        .until(
            () -> Host.get(applications, token).body().matches("(?s).*\"completed\" ?: ?true.*"));
  }

  @Test
  @Timeout(600)
  void aLogOfAMillionTasksOpensInASmallHeap() throws Exception {
    Path folder = Files.createDirectory(host.home.resolve("events"));
    writeAMillionTasks(folder.resolve("big.lz4"));

    String stage = startServer(folder) + "/api/v1/applications/big/stages/0/0";

    await().atMost(Duration.ofMinutes(8)).until(() -> Host.get(stage, "").statusCode() == 200);
    assertThat(Host.get(stage, "").body()).containsPattern("\"numCompleteTasks\" ?: ?1000003");
    assertThat(Host.get(stage + "/taskList?status=failed", "").body()).contains("a passing fault");
  }

  @Test
  @Timeout(300)
  void aBrowserOnAnotherHostNeedsTheTokenForEveryWebUi() throws Exception {
    Outcome outcome =
        new Command(host.home, Project.ROOT.resolve("dev/bin/check-remote-web-ui")).run();
    assumeFalse(outcome.exitCode() == CANNOT_RUN_HERE, outcome.err());

    assertThat(outcome.lines()).last().isEqualTo("PASSED");
  }

  private String startServer(Object... folders) throws Exception {
    List<String> started =
        host.script("sbin/start-history-server.sh", folders)
            .withVariable("SPARK_HISTORY_OPTS", "-Dspark.history.ui.port=0")
            .withVariable("SPARK_DAEMON_MEMORY", "128m")
            .run()
            .lines();
    return Host.find("is up at (http://[0-9.:]+[0-9])", started);
  }

  private static void writeAMillionTasks(Path file) throws IOException {
    List<String> lines = Files.readAllLines(RELEASED_LOG);
    String success =
        lines.stream().filter(line -> line.contains("\"Success\"")).findFirst().orElseThrow();
    String[] around = success.split("\"Task ID\":\\d+", 2);
    try (Writer log =
        new BufferedWriter(
            new OutputStreamWriter(new LZ4BlockOutputStream(Files.newOutputStream(file)), UTF_8))) {
      for (String line : lines) {
        log.write(line.replaceFirst("\"App ID\":\"[^\"]*\"", "\"App ID\":\"big\"") + "\n");
        for (int task = 100; line.equals(success) && task < 1_000_100; task++) {
          log.write(around[0] + "\"Task ID\":" + task + around[1] + "\n");
        }
      }
    }
  }
}
