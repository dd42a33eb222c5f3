package dev.firesteel.deploy;

import static dev.firesteel.deploy.Executors.patiently;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Hosts;
import dev.firesteel.deploy.TestCluster.Daemon;
import dev.firesteel.deploy.master.Master;
import dev.firesteel.deploy.protocol.MasterSnapshot.WorkerSummary;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.deploy.protocol.WorkerDescription;
import dev.firesteel.deploy.worker.Worker;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class DaemonCommandLinesTest {
  @TempDir Path folder;
  private TestCluster cluster;

  @BeforeEach
  void setVariables() {
    cluster = new TestCluster(folder);
    cluster.environment.putAll(
        Map.of(
            "SPARK_MASTER_HOST",
            Hosts.LOOPBACK,
            "SPARK_MASTER_PORT",
            "0",
            "SPARK_LOCAL_IP",
            Hosts.LOOPBACK,
            "SPARK_WORKER_DIR",
            folder.resolve("elsewhere").toString(),
            "SPARK_WORKER_PORT",
            ""));
  }

  @AfterEach
  void stopAll() throws Exception {
    cluster.close();
  }

  @Test
  void variablesStandInForFlagsWhichBeatThem() throws Exception {
    cluster.environment.putAll(
        Map.of(
            "SPARK_WORKER_CORES",
            "3",
            "SPARK_WORKER_MEMORY",
            "1G",
            "SPARK_PUBLIC_DNS",
            "public.invalid"));
    Daemon master = cluster.start(Master.class);
    String url = master.awaitUp();
    Daemon worker = cluster.start(Worker.class, "--memory=300m", url);

    WorkerDescription joined =
        patiently()
            .until(
                () ->
                    cluster.snapshot(url).workers().stream()
                        .map(WorkerSummary::description)
                        .filter(found -> found.webUiUrl().isPresent())
                        .findAny(),
                Optional::isPresent)
            .get();

    assertThat(joined.offered()).isEqualTo(new Resources(3, 300));
    assertThat(joined.webUiUrl().get()).startsWith("http://public.invalid:");
    assertThat(folder.resolve("elsewhere")).isDirectory();
    assertThat(master.output())
        .contains("web UI at http://public.invalid:", "REST at http://127.0.0.1:");
    worker.awaitUp();
    worker.process().destroy();
    assertThat(worker.process().waitFor(40, SECONDS)).as("an idle Worker stops at once").isTrue();
  }

  @Test
  void badInputEndsWithCodeOneAndItsCause() throws Exception {
    String url = "spark://127.0.0.1:1";
    expectRefusal("Usage:", Master.class, "--ip", "127.0.0.1");
    expectRefusal("1024 to 65535", Master.class, "--port", "80");
    expectRefusal("Invalid master URL", Worker.class, "127.0.0.1:1");
    expectRefusal("Add a unit", Worker.class, "-m", "1000", url);
    cluster.settings.put("spark.worker.resource.gpu.amount", "1");
    expectRefusal("discoveryScript", Worker.class, url);
    cluster.environment.put("SPARK_WORKER_CORES", "many");
    expectRefusal("SPARK_WORKER_CORES", Worker.class, url);
  }

  private void expectRefusal(String cause, Class<?> main, String... arguments) throws Exception {
    Daemon daemon = cluster.start(main, arguments);
    assertThat(daemon.process().waitFor()).isEqualTo(1);
    assertThat(daemon.output()).contains(cause).doesNotContain("\tat ");
  }
}
