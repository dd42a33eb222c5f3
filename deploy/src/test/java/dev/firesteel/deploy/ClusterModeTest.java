package dev.firesteel.deploy;

import static dev.firesteel.deploy.Executors.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.deploy.TestCluster.Daemon;
import dev.firesteel.deploy.protocol.DriverDescription;
import dev.firesteel.deploy.protocol.DriverState;
import dev.firesteel.deploy.protocol.MasterMessage.KillDriver;
import dev.firesteel.deploy.protocol.MasterSnapshot.DriverSummary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterModeTest {
  private static final Map<String, String> SUPERVISED = Map.of("spark.driver.supervise", "true");

  @TempDir Path folder;
  private TestCluster cluster;
  private String signal;

  @BeforeEach
  void startMaster() {
    cluster = new TestCluster(folder);
    cluster.master();
    signal = folder.resolve("go on").toString();
  }

  @AfterEach
  void stopAll() throws Exception {
    cluster.close();
  }

  @Test
  void aQueuedDriverRunsAJobWithItsJarArgumentsVariablesAndGpu() throws Exception {
    Path gpus =
        Files.writeString(
            folder.resolve("gpus.json"),
            "[{\"id\":{\"componentName\":\"spark.worker\",\"resourceName\":\"gpu\"},\"addresses\":[\"7\"]}]");
    cluster.settings.put("spark.worker.resourcesFile", gpus.toString());
    String id =
        cluster.submit(
            Map.of("spark.driver.resource.gpu.amount", "1", "spark.master", "spark://127.0.0.1:1"),
            "job",
            "$(two  words)");
    assertThat(cluster.driver(id).state()).isEqualTo(DriverState.SUBMITTED);
    cluster.worker(2);

    assertThat(cluster.awaitEnd(id).state())
        .as(cluster.output(id, "stderr"))
        .isEqualTo(DriverState.FINISHED);
    assertThat(cluster.output(id, "stdout"))
        .contains("sum 10, jar shipped true", "hello $(two  words)", "gpus [7]")
        .doesNotContain(TestCluster.SECRET);
    assertThat(folder.resolve("work").resolve(id)).isDirectoryContaining("glob:**.jar");
  }

  @Test
  void saysWhyADriverFailedOrCouldNotStart() throws Exception {
    cluster.worker(4);
    String exits = cluster.submit(Map.of(), "exit", "7");
    String thrown = cluster.submit(Map.of(), "throw");
    String missing =
        cluster.submit(
            new DriverDescription(folder + "/missing.jar", "Main", List.of(), Map.of(), Map.of()));

    assertThat(cluster.awaitEnd(exits))
        .extracting(DriverSummary::state, DriverSummary::exitCode)
        .containsExactly(DriverState.FAILED, Optional.of(7));
    assertThat(cluster.awaitEnd(thrown).note()).contains("code 1", "thrown by the program");
    assertThat(cluster.awaitEnd(missing).state()).isEqualTo(DriverState.ERROR);
    assertThat(cluster.driver(missing).note()).contains("missing.jar is not on this Worker's host");
  }

  @Test
  void aSupervisedDriverComesBackUntilItIsKilled() throws Exception {
    cluster.worker(1);
    String id = cluster.submit(SUPERVISED, "wait", signal);
    ProcessHandle first = ProcessHandle.of(cluster.awaitAttempt(id, 1)).orElseThrow();
    assertThat(Files.readString(Path.of("/proc/" + first.pid() + "/cmdline")))
        .contains(id)
        .doesNotContain(TestCluster.SECRET, signal);
    first.destroyForcibly();
    long second = cluster.awaitAttempt(id, 2);

    assertThat(cluster.ask(new KillDriver(id)).success()).isTrue();
    patiently().until(() -> !Executors.isRunning(second));
    assertThat(cluster.driver(id).state()).isEqualTo(DriverState.KILLED);
    assertThat(cluster.output(id, "stdout")).containsOnlyOnce("hook ran");
  }

  @Test
  @Tag("slow")
  void aFrozenDriverIsKilledAllTheSame() throws Exception {
    cluster.settings.put("spark.worker.driverTerminateTimeout", "200ms");
    cluster.worker(1);
    String id = cluster.submit(Map.of(), "wait", signal);
    long pid = cluster.awaitAttempt(id, 1);
    Executors.freeze(pid);

    assertThat(cluster.ask(new KillDriver(id)).success()).isTrue();
    patiently().until(() -> !Executors.isRunning(pid));
  }

  @Test
  @Tag("slow")
  void driversDieWithTheirWorkerAndTheSupervisedOneMoves() throws Exception {
    Daemon doomed = cluster.workerProcess(2);
    String plain = cluster.submit(Map.of(), "wait", signal);
    String supervised = cluster.submit(SUPERVISED, "wait", signal);
    List<Long> pids = List.of(cluster.awaitAttempt(plain, 1), cluster.awaitAttempt(supervised, 1));
    cluster.worker(2);

    doomed.kill();
    patiently().until(() -> pids.stream().noneMatch(Executors::isRunning));
    cluster.awaitAttempt(supervised, 2);
    Files.createFile(Path.of(signal));

    assertThat(cluster.awaitEnd(plain).state()).isEqualTo(DriverState.ERROR);
    assertThat(cluster.awaitEnd(supervised).state()).isEqualTo(DriverState.FINISHED);
  }
}
