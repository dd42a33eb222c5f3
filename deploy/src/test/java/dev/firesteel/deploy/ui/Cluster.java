package dev.firesteel.deploy.ui;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.deploy.master.Master;
import dev.firesteel.deploy.protocol.DriverDescription;
import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.deploy.protocol.MasterSnapshot.WorkerSummary;
import dev.firesteel.deploy.worker.Worker;
import dev.firesteel.rpc.RpcEnv;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.apache.spark.api.java.JavaSparkContext;

/** A Master and a Worker with pages, and an application that runs on them. */
final class Cluster implements AutoCloseable {
  /** A cluster-mode program that runs until it is killed. */
  public static final class Waiter {
    public static void main(String[] arguments) throws InterruptedException {
      System.out.println("Waiting");
      new CountDownLatch(1).await();
    }
  }

  static final String HISTORY = "http://127.0.0.1:18080";

  final Master master;
  Worker worker;
  final JavaSparkContext context;

  private final Path folder;
  private final Settings settings;

  Cluster(Path folder) {
    this.folder = folder;
    settings =
        Settings.of(
            Map.of(
                "spark.authenticate.secret",
                Visitor.SECRET,
                "spark.local.dir",
                folder.resolve("local").toString(),
                "spark.master.rest.enabled",
                "false",
                "spark.master.ui.historyServerUrl",
                HISTORY + "/",
                "spark.firesteel.classData.enabled",
                "false",
                "spark.firesteel.deploy.workerWait",
                "2m"));
    master = Master.startRpcEnvAndEndpoint(Hosts.LOOPBACK, 0, 0, settings);
    startWorker(0);
    context =
        new JavaSparkContext(
            Jobs.conf(master.url())
                .set("spark.cores.max", "2")
                .set("spark.executor.memory", "256m")
                .set("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1"));
  }

  /** The new one has the same web port and work folder. */
  void restartWorker() {
    int port = URI.create(workerSite()).getPort();
    worker.drainAndStop();
    startWorker(port);
  }

  private void startWorker(int webUiPort) {
    worker =
        Worker.startRpcEnvAndEndpoint(
            Hosts.LOOPBACK,
            0,
            webUiPort,
            4,
            1024,
            List.of(master.url()),
            folder.resolve("work"),
            Optional.empty(),
            settings,
            Optional.empty());
    worker.registration().join();
    Visitor.patiently()
        .until(
            () ->
                master.snapshot().workers().stream()
                    .map(WorkerSummary::description)
                    .anyMatch(
                        known -> known.id().equals(worker.id()) && known.webUiUrl().isPresent()));
  }

  String masterSite() {
    return master.webUiUrl().orElseThrow();
  }

  String workerSite() {
    return worker.webUiUrl().orElseThrow();
  }

  /** Returns the driver's id. */
  String submit(Class<?> program) throws IOException, InterruptedException {
    Path jar = folder.resolve("empty.jar");
    new JarOutputStream(Files.newOutputStream(jar), new Manifest()).close();
    DriverDescription driver =
        new DriverDescription(
            jar.toString(),
            program.getName(),
            List.of(),
            Map.of(
                "spark.driver.memory",
                "128m",
                "spark.executor.memory",
                "256m",
                "spark.cores.max",
                "1"),
            Map.of());
    RpcEnv client =
        RpcEnv.create("client", Hosts.LOOPBACK, 0, settings, new SecurityManager(settings), true);
    try {
      return MasterAddresses.parse(List.of(master.url()))
          .askLeader(client, new MasterMessage.SubmitDriver(driver))
          .driver()
          .orElseThrow()
          .id();
    } finally {
      client.shutdown();
    }
  }

  @Override
  public void close() {
    context.stop();
    worker.stop();
    master.stop();
  }
}
