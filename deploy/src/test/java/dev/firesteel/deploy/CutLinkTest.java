package dev.firesteel.deploy;

import static dev.firesteel.deploy.Executors.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.Threads;
import dev.firesteel.deploy.master.Master;
import dev.firesteel.deploy.protocol.MasterSnapshot.WorkerStatus;
import dev.firesteel.deploy.protocol.MasterSnapshot.WorkerSummary;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A Worker reaches its Master through a relay, which can swallow all that it is given. */
@Tag("slow")
class CutLinkTest {
  @TempDir Path folder;
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private volatile boolean cut;

  @Test
  void aWorkerThatWasCutOffStopsItsSupervisedDriverAndJoinsAgain() throws Exception {
    try (ServerSocket relay = new ServerSocket(0, 50, InetAddress.getByName(Hosts.LOOPBACK));
        TestCluster cluster = new TestCluster(folder)) {
      cluster.settings.put("spark.worker.timeout", "4s");
      cluster.settings.put("spark.network.timeout", "12s");
      Master master = cluster.master();
      Threads.daemon("relay", () -> accept(relay, master.ports().rpcPort())).start();
      cluster.url = "spark://127.0.0.1:" + relay.getLocalPort();
      String workerId = cluster.worker(2).id();
      cluster.url = master.url();
      String driver =
          cluster.submit(
              Map.of("spark.driver.supervise", "true"), "wait", folder.resolve("never").toString());
      long first = cluster.awaitAttempt(driver, 1);
      GatedJob job =
          new GatedJob(
              cluster.context(
                  "spark.cores.max",
                  "1",
                  "spark.task.maxFailures",
                  "1",
                  "spark.worker.timeout",
                  "60s"),
              folder);

      cut = true;
      patiently().until(() -> !Executors.isRunning(first));
      assertThat(master.snapshot().workers())
          .map(WorkerSummary::state)
          .containsExactly(WorkerStatus.DEAD);
      cut = false;

      assertThat(job.finish()).isEqualTo(GatedJob.RIGHT_SUM);
      cluster.awaitAttempt(driver, 2);
      assertThat(master.snapshot().workers())
          .map(worker -> worker.description().id())
          .containsExactly(workerId);
    } finally {
      for (Socket socket : sockets) {
        socket.close();
      }
    }
  }

  private void accept(ServerSocket relay, int masterPort) {
    try {
      while (true) {
        Socket worker = relay.accept();
        Socket master = new Socket(Hosts.LOOPBACK, masterPort);
        sockets.addAll(List.of(worker, master));
        Threads.daemon("relay-up", () -> copy(worker, master)).start();
        Threads.daemon("relay-down", () -> copy(master, worker)).start();
      }
    } catch (IOException closed) {
      return;
    }
  }

  /** A connection that has lost bytes stays silent for good. */
  private void copy(Socket from, Socket to) {
    byte[] buffer = new byte[8192];
    try {
      for (int length; (length = from.getInputStream().read(buffer)) > 0 && !cut; ) {
        to.getOutputStream().write(buffer, 0, length);
      }
    } catch (IOException closed) {
      return;
    }
  }
}
