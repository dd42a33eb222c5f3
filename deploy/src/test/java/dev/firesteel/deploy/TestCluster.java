package dev.firesteel.deploy;

import static dev.firesteel.deploy.Executors.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.deploy.jvm.JvmFlags;
import dev.firesteel.deploy.master.Master;
import dev.firesteel.deploy.protocol.DriverDescription;
import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.deploy.protocol.MasterMessage.Action;
import dev.firesteel.deploy.protocol.MasterMessage.DriverStatusRequest;
import dev.firesteel.deploy.protocol.MasterMessage.MasterSnapshotRequest;
import dev.firesteel.deploy.protocol.MasterMessage.Outcome;
import dev.firesteel.deploy.protocol.MasterMessage.SubmitDriver;
import dev.firesteel.deploy.protocol.MasterSnapshot;
import dev.firesteel.deploy.protocol.MasterSnapshot.DriverSummary;
import dev.firesteel.deploy.worker.Worker;
import dev.firesteel.rpc.RpcAddress;
import dev.firesteel.rpc.RpcEnv;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.jar.JarOutputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Masters and Workers on loopback, in this JVM or as processes, and an operator's connection. */
final class TestCluster implements AutoCloseable {
  static final String SECRET = "the-test-cluster-secret";

  /** A Master or a Worker that was started from its command line. */
  record Daemon(Process process, Path log) {
    String output() throws IOException {
      return Files.readString(log);
    }

    /** Waits for the line that says that it is up, and returns its first Master URL. */
    String awaitUp() throws IOException {
      patiently().until(() -> output().contains(" is up ") || !process.isAlive());
      Matcher url = Pattern.compile(" is up .*?(spark://[\\d.]+:\\d+)").matcher(output());
      assertThat(url.find()).as(output()).isTrue();
      return url.group(1);
    }

    void kill() throws InterruptedException {
      process.destroyForcibly().waitFor();
    }
  }

  final Map<String, String> settings = new TreeMap<>();
  final Map<String, String> environment = new TreeMap<>();
  String url = "";
  private final Path folder;
  private final Deque<AutoCloseable> started = new ArrayDeque<>();
  private RpcEnv operator;

  TestCluster(Path folder) {
    this.folder = folder;
    settings.put("spark.authenticate.secret", SECRET);
    settings.put("spark.local.dir", folder.resolve("local").toString());
    settings.put("spark.master.rest.port", "0");
    settings.put("spark.firesteel.deploy.workerWait", "2m");
    settings.put("spark.firesteel.classData.enabled", "false");
    environment.put("HOME", folder.toString());
    environment.put("SPARK_MASTER_WEBUI_PORT", "0");
    environment.put("SPARK_WORKER_WEBUI_PORT", "0");
  }

  Master master() {
    Master master =
        Master.startRpcEnvAndEndpoint(Hosts.LOOPBACK, 0, Master.NO_HTTP, Settings.of(settings));
    started.push(master::stop);
    url = master.url();
    return master;
  }

  Worker worker(int cores) {
    Worker worker =
        Worker.startRpcEnvAndEndpoint(
            Hosts.LOOPBACK,
            0,
            Master.NO_HTTP,
            cores,
            1024,
            List.of(url),
            folder.resolve("work"),
            Optional.empty(),
            Settings.of(settings),
            Optional.empty());
    started.push(worker::stop);
    patiently().until(worker.registration()::isDone);
    return worker;
  }

  Daemon masterProcess(int port) throws IOException {
    return start(Master.class, "-h", Hosts.LOOPBACK, "-p", Integer.toString(port));
  }

  Daemon workerProcess(int cores) throws IOException {
    return start(
        Worker.class,
        "-h",
        Hosts.LOOPBACK,
        "-c",
        Integer.toString(cores),
        "-m",
        "1g",
        "-d",
        folder.resolve("work").toString(),
        url);
  }

  /** The settings reach it through {@code spark-defaults.conf}. */
  Daemon start(Class<?> main, String... arguments) throws IOException {
    Path conf = Files.createTempDirectory(folder, "conf");
    Files.write(
        conf.resolve("spark-defaults.conf"),
        settings.entrySet().stream().map(Object::toString).toList());
    List<String> command =
        new ArrayList<>(
            List.of(
                JvmFlags.javaProgram(),
                "-XX:-UsePerfData",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    command.addAll(List.of(arguments));
    Path log = conf.resolve("log");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("SPARK_"));
    builder.environment().putAll(environment);
    builder.environment().put("SPARK_CONF_DIR", conf.toString());
    Daemon daemon = new Daemon(builder.start(), log);
    started.push(
        () -> {
          List<ProcessHandle> children = daemon.process.descendants().toList();
          daemon.kill();
          children.forEach(ProcessHandle::destroyForcibly);
          patiently()
              .until(() -> children.stream().noneMatch(child -> Executors.isRunning(child.pid())));
        });
    return daemon;
  }

  /** With executors of one core. */
  JavaSparkContext context(String... keysAndValues) {
    SparkConf conf =
        SparkConf.of(Settings.of(settings))
            .setMaster(url)
            .setAppName("test")
            .set("spark.driver.host", Hosts.LOOPBACK)
            .set("spark.executor.cores", "1")
            .set("spark.executor.memory", "200m")
            .set("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1");
    for (int i = 0; i < keysAndValues.length; i += 2) {
      conf.set(keysAndValues[i], keysAndValues[i + 1]);
    }
    JavaSparkContext context = new JavaSparkContext(conf);
    started.push(context);
    return context;
  }

  /** Submits {@link ClusterProgram}, and returns the driver's id. */
  String submit(Map<String, String> extra, String... arguments)
      throws IOException, InterruptedException {
    Path jar = Files.createTempFile(folder, "my program", ".jar");
    String classFile = ClusterProgram.class.getName().replace('.', '/') + ".class";
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        InputStream in = getClass().getClassLoader().getResourceAsStream(classFile)) {
      out.putNextEntry(new ZipEntry(classFile));
      in.transferTo(out);
      out.putNextEntry(new ZipEntry(ClusterProgram.ONLY_IN_ITS_JAR));
    }
    Map<String, String> all =
        new TreeMap<>(
            Map.of(
                "spark.driver.memory",
                "200m",
                "spark.executor.memory",
                "200m",
                "spark.driver.extraJavaOptions",
                "-XX:TieredStopAtLevel=1"));
    all.putAll(extra);
    return submit(
        new DriverDescription(
            jar.toUri().toString(),
            ClusterProgram.class.getName(),
            List.of(arguments),
            all,
            Map.of("GREETING", "hello")));
  }

  String submit(DriverDescription description) throws IOException, InterruptedException {
    return ask(new SubmitDriver(description)).driver().orElseThrow().id();
  }

  Outcome ask(Action action) throws IOException, InterruptedException {
    return MasterAddresses.parse(List.of(url)).askLeader(operator(), action);
  }

  DriverSummary driver(String id) throws IOException, InterruptedException {
    return ask(new DriverStatusRequest(id)).driver().orElseThrow();
  }

  DriverSummary awaitEnd(String id) {
    return patiently().until(() -> driver(id), driver -> driver.state().hasEnded());
  }

  /** The process id of a driver's attempt, counted from 1, once its main method runs. */
  long awaitAttempt(String id, int attempt) {
    Callable<List<String>> pids =
        () -> output(id, "stdout").lines().filter(line -> line.matches("pid \\d+;")).toList();
    return Long.parseLong(
        patiently()
            .until(pids, lines -> lines.size() >= attempt)
            .get(attempt - 1)
            .replaceAll("\\D", ""));
  }

  String output(String driverId, String stream) throws IOException {
    Path file = folder.resolve("work").resolve(driverId).resolve(stream);
    return Files.exists(file) ? Files.readString(file) : "";
  }

  MasterSnapshot snapshot(String masterUrl) {
    RpcAddress address = RpcAddress.parse(masterUrl.substring(MasterAddresses.SCHEME.length()));
    return operator()
        .connect(address, MasterMessage.ENDPOINT, MasterMessage.PROTOCOL)
        .join()
        .ask(new MasterSnapshotRequest())
        .join();
  }

  void closeLast(AutoCloseable resource) {
    started.addLast(resource);
  }

  @Override
  public void close() throws Exception {
    while (!started.isEmpty()) {
      started.pop().close();
    }
  }

  private RpcEnv operator() {
    if (operator == null) {
      Settings conf = Settings.of(settings);
      operator =
          RpcEnv.create("operator", Hosts.LOOPBACK, 0, conf, new SecurityManager(conf), true);
      closeLast(operator::shutdown);
    }
    return operator;
  }
}
