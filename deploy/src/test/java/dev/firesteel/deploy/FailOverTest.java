package dev.firesteel.deploy;

import static dev.firesteel.deploy.Executors.inTask;
import static dev.firesteel.deploy.Executors.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Folders;
import dev.firesteel.common.Hosts;
import dev.firesteel.deploy.TestCluster.Daemon;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.deploy.protocol.DriverDescription;
import dev.firesteel.deploy.protocol.DriverState;
import dev.firesteel.deploy.protocol.MasterMessage.SubmitDriver;
import dev.firesteel.deploy.protocol.MasterSnapshot.DriverSummary;
import dev.firesteel.deploy.protocol.MasterSnapshot.Status;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.stream.Stream;
import org.apache.curator.test.InstanceSpec;
import org.apache.curator.test.TestingServer;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class FailOverTest {
  @TempDir Path folder;
  private TestCluster cluster;
  private TestingServer zooKeeper;
  private JavaSparkContext context;
  private GatedJob job;
  private String driver;
  private long driverPid;

  @BeforeEach
  void prepare() {
    cluster = new TestCluster(folder);
  }

  @AfterEach
  void stopAll() throws Exception {
    cluster.close();
  }

  @Test
  void workCarriesOnThroughAKillAndARestartFromFiles() throws Exception {
    cluster.settings.put("spark.deploy.recoveryMode", "FILESYSTEM");
    cluster.settings.put("spark.deploy.recoveryDirectory", folder.resolve("state").toString());
    Daemon first = cluster.masterProcess(0);
    cluster.url = first.awaitUp();
    startWork();

    first.kill();
    cluster.masterProcess(URI.create(cluster.url).getPort()).awaitUp();

    try (Stream<Path> files = Files.list(folder.resolve("state"))) {
      assertThat(files.filter(Files::isRegularFile).map(FailOverTest::text))
          .anyMatch(text -> text.contains(driver))
          .noneMatch(text -> text.contains(TestCluster.SECRET) || text.contains("hunter2"));
    }
    expectNothingLostUnder(cluster.url);
  }

  @Test
  void workCarriesOnThroughAKillOfTheLeaderOfTwo() throws Exception {
    useZooKeeper();
    List<Daemon> masters = startPair();
    startWork();

    masters.get(0).kill();

    expectNothingLostUnder(masters.get(1).awaitUp());
  }

  @Test
  void aLeaderThatWakesUpDeposedDoesNothing() throws Exception {
    useZooKeeper();
    List<Daemon> masters = startPair();
    startWork();
    Daemon frozen = masters.get(0);
    Executors.freeze(frozen.process().pid());
    awaitAlive(masters.get(1).awaitUp());

    new ProcessBuilder("sh", "-c", "kill -CONT " + frozen.process().pid()).start().waitFor();

    patiently().until(() -> cluster.snapshot(frozen.awaitUp()).status() == Status.STANDBY);
    expectNothingLostUnder(masters.get(1).awaitUp());
  }

  @Test
  void aMasterOutlastsARestartOfZooKeeper() throws Exception {
    useZooKeeper();
    cluster.url = cluster.master().url();
    awaitAlive(cluster.url);
    startWork();

    zooKeeper.stop();
    patiently().until(() -> cluster.snapshot(cluster.url).status() == Status.STANDBY);
    zooKeeper.restart();

    expectNothingLostUnder(cluster.url);
  }

  @Test
  void aMasterThatCannotStoreADriverDoesNotAcceptItAndExits() throws Exception {
    cluster.settings.put("spark.deploy.recoveryMode", "FILESYSTEM");
    cluster.settings.put("spark.deploy.recoveryDirectory", folder.resolve("state").toString());
    Daemon master = cluster.masterProcess(0);
    cluster.url = master.awaitUp();
    DriverDescription huge =
        new DriverDescription("/app.jar", "Main", List.of("x".repeat(300_000)), Map.of(), Map.of());
    assertThat(cluster.ask(new SubmitDriver(huge)).message()).contains("256 KiB");

    Folders.deleteRecursively(folder.resolve("state"));

    // It either refuses, or is gone before its refusal has left.
    assertThatThrownBy(() -> cluster.submit(Map.of(), "exit", "0"))
        .isInstanceOfAny(NoSuchElementException.class, IOException.class);
    assertThat(master.process().waitFor()).isEqualTo(1);
    assertThat(master.output()).contains("cannot write to its recovery store");
  }

  private void useZooKeeper() throws Exception {
    File data = Files.createDirectory(folder.resolve("zookeeper")).toFile();
    zooKeeper =
        new TestingServer(
            new InstanceSpec(
                data,
                -1,
                -1,
                -1,
                false,
                -1,
                500,
                -1,
                Map.of("clientPortAddress", Hosts.LOOPBACK),
                Hosts.LOOPBACK),
            true);
    cluster.closeLast(zooKeeper);
    cluster.settings.put("spark.deploy.recoveryMode", "ZOOKEEPER");
    cluster.settings.put("spark.deploy.zookeeper.url", zooKeeper.getConnectString());
    cluster.settings.put("spark.firesteel.zookeeper.sessionTimeout", "6s");
  }

  /** The leader, and then the standby, which comes first in the URL. */
  private List<Daemon> startPair() throws IOException {
    Daemon leader = cluster.masterProcess(0);
    awaitAlive(leader.awaitUp());
    Daemon standby = cluster.masterProcess(0);
    cluster.url =
        standby.awaitUp() + "," + leader.awaitUp().substring(MasterAddresses.SCHEME.length());
    return List.of(leader, standby);
  }

  private void startWork() throws Exception {
    cluster.worker(2);
    driver =
        cluster.submit(
            Map.of("spark.driver.supervise", "true", "spark.db.password", "hunter2"),
            "wait",
            folder.resolve("go on").toString());
    context = cluster.context("spark.cores.max", "1");
    job = new GatedJob(context, folder);
    driverPid = cluster.awaitAttempt(driver, 1);
  }

  /** Also that the new leader can replace an executor and start the driver again. */
  private void expectNothingLostUnder(String leader) throws Exception {
    awaitAlive(leader);
    long executor = job.reducers().get(0);
    assertThat(job.finish()).isEqualTo(GatedJob.RIGHT_SUM);
    assertThat(job.reducers()).containsExactly(executor, executor);
    assertThat(cluster.driver(driver))
        .extracting(DriverSummary::state, DriverSummary::attempts)
        .containsExactly(DriverState.RUNNING, 1);

    assertThat(ProcessHandle.of(executor).orElseThrow().destroyForcibly()).isTrue();
    assertThat(ProcessHandle.of(driverPid).orElseThrow().destroyForcibly()).isTrue();
    patiently().until(() -> !Executors.isRunning(executor));
    assertThat(inTask(context, Executors::pid)).isNotEqualTo(executor);
    cluster.awaitAttempt(driver, 2);
    Files.createFile(folder.resolve("go on"));
    assertThat(cluster.awaitEnd(driver).state()).isEqualTo(DriverState.FINISHED);
  }

  private void awaitAlive(String masterUrl) {
    patiently().until(() -> cluster.snapshot(masterUrl).status() == Status.ALIVE);
  }

  private static String text(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException replacedMeanwhile) {
      return "";
    }
  }
}
