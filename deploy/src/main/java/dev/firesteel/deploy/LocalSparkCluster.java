package dev.firesteel.deploy;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.memory.ScratchSpace;
import dev.firesteel.deploy.master.Master;
import dev.firesteel.deploy.worker.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;

/** A Master and Workers in this JVM, on loopback. Their executors are child JVMs. */
public final class LocalSparkCluster {
  static final Setting<Boolean> WEB_UI =
      Setting.bool("spark.firesteel.localCluster.pages", false)
          .describedAs(
              "Whether local-cluster's Master and Workers serve their web UI, on free ports.");

  private static final long REGISTRATION_SECONDS = 60;

  private final int workerCount;
  private final int coresPerWorker;
  private final int memoryPerWorker;
  private final Settings settings;
  private final ScratchSpace workFolders;
  private final List<Worker> workers = new ArrayList<>();
  private @Nullable Master master;

  /**
   * @param memoryPerWorker in MiB
   * @param settings hold the secret that applications will have to know
   */
  public LocalSparkCluster(
      int workerCount, int coresPerWorker, int memoryPerWorker, Settings settings) {
    this.workerCount = workerCount;
    this.coresPerWorker = coresPerWorker;
    this.memoryPerWorker = memoryPerWorker;
    // The work folders go when the cluster stops, and what executors print would go with them.
    Settings echoing =
        settings.contains(Worker.ECHO_OUTPUT)
            ? settings
            : settings.with(Worker.ECHO_OUTPUT.key(), "true");
    // Settings that are meant for a real Master must not make this one join its election.
    this.settings =
        echoing
            .with("spark.deploy.recoveryMode", "NONE")
            .with("spark.master.rest.enabled", "false");
    this.workFolders = new ScratchSpace(settings);
  }

  /**
   * Returns the Master's URL once every Worker has registered, so that an application's executors
   * are always placed alike. If it fails, it leaves nothing running.
   */
  public synchronized List<String> start() {
    try {
      master = Master.startRpcEnvAndEndpoint(Hosts.LOOPBACK, 0, webUiPort(), settings);
      List<String> urls = List.of(master.url());
      for (int number = 1; number <= workerCount; number++) {
        workers.add(startWorker(number, urls));
      }
      for (Worker worker : workers) {
        awaitRegistration(worker);
      }
      return urls;
    } catch (Throwable failure) {
      stop();
      throw failure;
    }
  }

  /** Kills the executors, and leaves no thread, process, socket or file. */
  public synchronized void stop() {
    for (Worker worker : workers) {
      worker.beginToStop();
    }
    // The Master goes first, or it would mourn each Worker in the log.
    if (master != null) {
      master.stop();
    }
    for (Worker worker : workers) {
      worker.stop();
    }
    workFolders.close();
  }

  private Worker startWorker(int number, List<String> masterUrls) {
    return Worker.startRpcEnvAndEndpoint(
        Hosts.LOOPBACK,
        0,
        webUiPort(),
        coresPerWorker,
        memoryPerWorker,
        masterUrls,
        workFolders.newFolder("work"),
        Optional.of(number),
        settings,
        Optional.empty());
  }

  private int webUiPort() {
    return settings.get(WEB_UI) ? 0 : Master.NO_HTTP;
  }

  private static void awaitRegistration(Worker worker) {
    try {
      worker.registration().get(REGISTRATION_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException | InterruptedException e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      throw ExceptionUtils.asRuntimeException(
          new SparkException("A Worker of the local cluster did not register: " + e, e));
    }
  }
}
