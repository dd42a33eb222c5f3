package dev.firesteel.deploy.worker;

import com.sun.management.OperatingSystemMXBean;
import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Sizes;
import dev.firesteel.deploy.daemon.DaemonCommand;
import dev.firesteel.deploy.protocol.Resources;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs a Worker as a process of its own. SIGTERM drains it. */
@Command(name = "Worker", description = "Runs executors and drivers for a Master.")
final class WorkerCommandLine extends DaemonCommand {
  static final Setting<Integer> WEB_UI_PORT =
      Setting.integer("spark.worker.ui.port", 8081)
          .atLeast(0)
          .describedAs("The port of a Worker's web UI, unless a flag or a variable names one.");

  private static final long MIB = 1 << 20;
  private static final long GIB = 1 << 30;

  @Parameters(paramLabel = "MASTER", description = "spark://host:port[,host:port...]")
  String masterUrl = "";

  @Option(
      names = {"-p", "--port"},
      paramLabel = "PORT",
      description = "The port to listen on (default: SPARK_WORKER_PORT, or any free one).")
  @Nullable Integer port;

  @Option(
      names = "--webui-port",
      paramLabel = "PORT",
      description = "The port of the web UI (default: SPARK_WORKER_WEBUI_PORT, or 8081).")
  @Nullable Integer webUiPort;

  @Option(
      names = {"-c", "--cores"},
      paramLabel = "N",
      description = "Cores to offer (default: SPARK_WORKER_CORES, or all).")
  @Nullable Integer cores;

  @Option(
      names = {"-m", "--memory"},
      paramLabel = "SIZE",
      description = "Memory to offer, such as 8g (default: SPARK_WORKER_MEMORY, or all but 1g).")
  @Nullable String memory;

  @Option(
      names = {"-d", "--work-dir"},
      paramLabel = "FOLDER",
      description =
          "Where processes' output is kept (default: SPARK_WORKER_DIR, or SPARK_HOME/work).")
  @Nullable String workFolder;

  @Override
  public Integer call() throws IOException {
    int rpcPort = port(port, "SPARK_WORKER_PORT", 0);
    int offeredCores =
        number(cores, "SPARK_WORKER_CORES", Runtime.getRuntime().availableProcessors());
    int offeredMemory = memoryMiB();
    Path folder =
        Optional.ofNullable(workFolder)
            .or(() -> variable("SPARK_WORKER_DIR"))
            .map(Path::of)
            .orElse(Path.of(variable("SPARK_HOME").orElse(""), "work"));
    Settings settings = settings();
    Worker worker =
        Worker.startRpcEnvAndEndpoint(
            host(Optional.empty()),
            rpcPort,
            port(webUiPort, "SPARK_WORKER_WEBUI_PORT", settings.get(WEB_UI_PORT)),
            offeredCores,
            offeredMemory,
            List.of(masterUrl),
            folder,
            Optional.empty(),
            settings,
            Optional.empty());
    Runtime.getRuntime().addShutdownHook(new Thread(worker::drainAndStop, "worker-shutdown"));
    worker.checkSecret();
    System.out.println(
        "Worker is up as "
            + worker.id()
            + " with "
            + new Resources(offeredCores, offeredMemory)
            + ", for "
            + masterUrl
            + worker.webUiUrl().map(url -> ", web UI at " + url).orElse(""));
    throw worker.awaitRefusal();
  }

  private int memoryMiB() {
    Optional<String> given = Optional.ofNullable(memory).or(() -> variable("SPARK_WORKER_MEMORY"));
    long bytes =
        given.isPresent()
            ? Sizes.parse(given.get(), ByteUnit.BYTE)
            : Math.max(
                GIB,
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                        .getTotalMemorySize()
                    - GIB);
    if (bytes < MIB) {
      throw new IllegalArgumentException(
          "A Worker's memory of "
              + given.orElseThrow()
              + " is below 1 MiB. Add a unit, as in 512m or 8g.");
    }
    return (int) Math.min(Integer.MAX_VALUE, bytes / MIB);
  }
}
