package dev.firesteel.dev;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.dev.Command.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The scripts in {@code sbin/}, and {@code bin/spark-class}. */
class DaemonScriptsIT {
  private Host host;

  @BeforeEach
  void makeHome(@TempDir Path scratch) throws Exception {
    host = new Host(scratch);
  }

  @AfterEach
  void stopDaemons() throws Exception {
    host.close();
  }

  @Test
  void startsOneMasterAndStopsIt() throws Exception {
    List<String> started = host.script("sbin/start-master.sh").run().lines();

    assertThat(started)
        .anyMatch(line -> line.matches("Master is up.*spark://127.0.0.1:.*http://127.0.0.1:.*"))
        .anyMatch(line -> line.contains(".firesteel/secret"));
    Outcome again = host.script("sbin/start-master.sh").run();
    assertThat(again.exitCode()).isOne();
    assertThat(again.err()).contains("already running");

    assertThat(host.script("sbin/stop-master.sh").run().lines().get(0)).startsWith("Stopping");
    assertThat(host.masterPidFile()).doesNotExist();
  }

  @Test
  void showsWhyADaemonDidNotStart() throws Exception {
    Outcome outcome =
        host.script("sbin/start-master.sh")
            .withVariable("SPARK_MASTER_OPTS", "-Dspark.deploy.recoveryMode=ROCKSDB")
            .run();

    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.err()).contains("ROCKSDB is not supported", "did not start");
    assertThat(host.masterPidFile()).doesNotExist();
  }

  @Test
  void leavesAloneAProcessThatInheritedAPid() throws Exception {
    Process bystander = new ProcessBuilder("sleep", "300").start();
    try {
      Files.writeString(host.masterPidFile(), bystander.pid() + "\n");

      assertThat(host.script("sbin/stop-master.sh").run().lines())
          .containsExactly("No Master is running.");
      assertThat(bystander.isAlive()).isTrue();
    } finally {
      bystander.destroyForcibly();
    }
  }

  @Test
  void readsSparkEnvAsWindowsSavesItAndKeepsItsOptionsOffTheCommandLine() throws Exception {
    Path state = host.home.resolve("$(state) #1");
    Files.writeString(
        host.home.resolve("spark-env.sh"),
        "\uFEFFSPARK_MASTER_OPTS='-Dspark.authenticate.secret=a-secret-for-a-test"
            + " -Dspark.deploy.recoveryMode=FILESYSTEM -Dspark.deploy.recoveryDirectory=\"$(state) #1\"'\r\n"
            + "\r\nSPARK_DAEMON_MEMORY=200m\r\n");

    host.script("sbin/start-master.sh").run().lines();

    assertThat(state.resolve("term")).exists();
    assertThat(host.daemons().get(0).info().commandLine().orElseThrow())
        .contains("-Xmx200m ")
        .doesNotContain("a-secret-for-a-test");
    assertThat(host.script("bin/spark-token").run().lines())
        .containsExactly(
            new SecurityManager(
                    Settings.empty().with("spark.authenticate.secret", "a-secret-for-a-test"))
                .httpToken());
    Outcome rival =
        host.script("sbin/start-master.sh").withVariable("SPARK_NO_DAEMONIZE", "").run();
    assertThat(rival.exitCode()).isOne();
    assertThat(rival.err()).contains("Another Master is using");
  }

  @Test
  @Tag("slow")
  void startsSeveralWorkersAndStopsThemAll() throws Exception {
    String master =
        Host.find("(spark://[0-9.:]+[0-9])", host.script("sbin/start-master.sh").run().lines());

    assertThat(
            host.script("sbin/start-worker.sh", master, "-c", 1, "-m", "512m")
                .withVariable("SPARK_WORKER_INSTANCES", 2)
                .run()
                .lines())
        .filteredOn(line -> line.startsWith("Worker is up"))
        .hasSize(2);
    assertThat(host.script("sbin/stop-worker.sh").run().lines()).hasSize(2);
    assertThat(host.daemons()).hasSize(1);
  }

  @Test
  void sparkClassNamesWhatItLacks() throws Exception {
    Outcome outcome =
        host.script("bin/spark-class", "org.apache.spark.deploy.ExternalShuffleService").run();

    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.err())
        .contains("Firesteel has no org.apache.spark.deploy.ExternalShuffleService");
  }
}
