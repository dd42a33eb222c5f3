package dev.firesteel.deploy;

import static dev.firesteel.deploy.Executors.inTask;
import static dev.firesteel.deploy.Executors.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.jvm.JvmFlags;
import dev.firesteel.deploy.master.Master;
import dev.firesteel.deploy.worker.Worker;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StandaloneClusterTest {
  private static final String SECRET = "the-cluster-secret";

  @TempDir Path folder;
  private final List<Process> processes = new ArrayList<>();
  private final List<Worker> workers = new ArrayList<>();
  private Settings settings;
  private Master master;

  @BeforeEach
  void startMaster() {
    settings =
        Settings.of(
            Map.of(
                "spark.authenticate.secret",
                SECRET,
                "spark.local.dir",
                folder.resolve("local").toString(),
                "spark.firesteel.deploy.workerWait",
                "2m"));
    master = Master.startRpcEnvAndEndpoint(Hosts.LOOPBACK, 0, Master.NO_HTTP, settings);
  }

  @AfterEach
  void stopAll() throws InterruptedException {
    for (Process process : processes) {
      process.destroy();
      process.waitFor();
    }
    workers.forEach(Worker::stop);
    master.stop();
  }

  @Test
  void reportsNoPortForServicesThatItLacks() {
    assertThat(master.url()).isEqualTo("spark://127.0.0.1:" + master.ports().rpcPort());
    assertThat(master.ports().webUiPort()).isEmpty();
    assertThat(master.ports().restPort()).isEmpty();
  }

  @Test
  void aKilledWorkerTakesItsExecutorAlongAndAnotherTakesOver() throws Exception {
    Process doomed = workerProcess(SECRET);
    try (JavaSparkContext context = new JavaSparkContext(conf(master.url()))) {
      long first = inTask(context, Executors::pid);
      assertThat(doomed.children().map(ProcessHandle::pid)).containsExactly(first);
      assertThat(inTask(context, () -> System.getenv().toString())).doesNotContain(SECRET);

      doomed.destroyForcibly().waitFor();
      patiently().until(() -> !Executors.isRunning(first));
      worker(Optional.empty());
      assertThat(Executors.shuffledSum(context)).isEqualTo(10);
      assertThat(folder.resolve("work/" + context.sc().applicationId() + "/1/stderr")).exists();
    }
  }

  @Test
  void aWaitingApplicationGetsTheCoresOfOneThatEnds() {
    worker(Optional.empty());
    long first;
    try (JavaSparkContext earlier = new JavaSparkContext(conf(master.url()));
        JavaSparkContext later = new JavaSparkContext(conf(master.url()))) {
      first = inTask(earlier, Executors::pid);
      earlier.stop();

      assertThat(inTask(later, Executors::pid)).isNotEqualTo(first);
      assertThat(Executors.isRunning(first)).isFalse();
    }
  }

  @Test
  void jobsOutliveTheMasterAndWorkersJoinTheNextOne() {
    worker(Optional.empty());
    try (JavaSparkContext context = new JavaSparkContext(conf(master.url()))) {
      long executor = inTask(context, Executors::pid);
      master.stop();
      assertThat(inTask(context, Executors::pid)).isEqualTo(executor);

      master =
          Master.startRpcEnvAndEndpoint(
              Hosts.LOOPBACK, master.ports().rpcPort(), Master.NO_HTTP, settings);
      patiently().until(() -> !Executors.isRunning(executor));
      assertThatThrownBy(() -> Executors.shuffledSum(context))
          .hasMessageContaining("connection to the Master is lost");
    }
  }

  @Test
  void tellsAProgramThatNoWorkerIsBigEnough() {
    master.stop();
    Settings impatient = settings.with("spark.firesteel.deploy.workerWait", "1ms");
    master = Master.startRpcEnvAndEndpoint(Hosts.LOOPBACK, 0, Master.NO_HTTP, impatient);
    worker(Optional.empty());

    try (JavaSparkContext context =
        new JavaSparkContext(conf(master.url()).set("spark.executor.memory", "8g"))) {
      assertThatThrownBy(() -> Executors.shuffledSum(context))
          .isInstanceOf(SparkException.class)
          .hasMessageContainingAll("8192 MiB", "256 MiB", "spark.executor.memory");
    }
  }

  @Test
  void triesEveryMasterAndSaysSoIfNoneAnswers() throws IOException {
    try (Socket notListening = new Socket()) {
      notListening.bind(new InetSocketAddress(Hosts.LOOPBACK, 0));
      String dead = "spark://127.0.0.1:" + notListening.getLocalPort();

      assertThatThrownBy(() -> new JavaSparkContext(conf(dead)))
          .isInstanceOf(SparkException.class)
          .hasMessageContainingAll("Cannot register with the Master at " + dead, "refused");
      String both = dead + ",127.0.0.1:" + master.ports().rpcPort();
      try (JavaSparkContext context = new JavaSparkContext(conf(both))) {
        assertThat(context.sc().applicationId()).matches("app-\\d{14}-0000");
      }
    }
  }

  @Test
  void aDriverOrAWorkerWithTheWrongSecretIsToldSo() throws Exception {
    Process worker = workerProcess("another secret");
    SparkConf conf = conf(master.url()).set("spark.authenticate.secret", "another secret");

    assertThatThrownBy(() -> new JavaSparkContext(conf))
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("spark.authenticate.secret");
    assertThat(worker.waitFor()).isEqualTo(1);
    assertThat(folder.resolve("worker.log")).content().contains("spark.authenticate.secret");
  }

  @Test
  void refusesAMissingResourcesFile() {
    assertThatThrownBy(() -> worker(Optional.of(Path.of("gpus.json"))))
        .hasMessageContainingAll("gpus.json", "resourcesFile");
  }

  @Test
  void refusesAWorkFolderThatCannotBeMade() throws IOException {
    Files.createFile(folder.resolve("work"));

    assertThatThrownBy(() -> worker(Optional.empty())).hasMessageContaining("work folder");
  }

  private SparkConf conf(String url) {
    return SparkConf.of(settings)
        .setMaster(url)
        .setAppName("standalone")
        .set("spark.driver.host", Hosts.LOOPBACK)
        .set("spark.executor.memory", "200m")
        .set("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1");
  }

  private void worker(Optional<Path> resourceFile) {
    Worker worker =
        Worker.startRpcEnvAndEndpoint(
            Hosts.LOOPBACK,
            0,
            Master.NO_HTTP,
            1,
            256,
            List.of(master.url()),
            folder.resolve("work"),
            Optional.empty(),
            settings,
            resourceFile);
    workers.add(worker);
    worker.registration().join();
  }

  private Process workerProcess(String secret) throws IOException {
    Path file = folder.resolve("worker.conf");
    Files.writeString(
        file,
        "\uFEFFspark.authenticate.secret "
            + secret
            + " \r\n\r\nspark.local.dir="
            + folder
            + "\r\n");
    List<String> command = new ArrayList<>(List.of(JvmFlags.javaProgram(), "-XX:-UsePerfData"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Worker.class.getName()));
    command.addAll(
        List.of("--host", Hosts.LOOPBACK, "--webui-port=0", "-c", "1", "-m", "256m", master.url()));
    command.addAll(List.of("-d", folder.resolve("work").toString(), "--properties-file=" + file));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("worker.log").toFile());
    builder.environment().put("SPARK_WORKER_OPTS", "-Dspark.authenticate.secret=" + secret);
    Process process = builder.start();
    processes.add(process);
    return process;
  }
}
