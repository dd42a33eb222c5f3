package dev.firesteel.deploy.worker;

import com.sun.management.OperatingSystemMXBean;
import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.Sizes;
import dev.firesteel.deploy.daemon.DaemonCommand;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs a Worker as a process of its own. */
@Command(name = "Worker", description = "Runs executors for a Master.")
final class WorkerCommandLine extends DaemonCommand {
  private static final long MIB = 1 << 20;
  private static final long GIB = 1 << 30;

  @Parameters(paramLabel = "MASTER", description = "spark://host:port[,host:port...]")
  String masterUrl = "";

  @Option(
      names = {"-p", "--port"},
      paramLabel = "PORT",
      description = "The port to listen on (default: any free one).")
  int port;

  @Option(
      names = {"-c", "--cores"},
      paramLabel = "N",
      description = "Cores to offer (default: all).")
  int cores = Runtime.getRuntime().availableProcessors();

  @Option(
      names = {"-m", "--memory"},
      paramLabel = "SIZE",
      description = "Memory to offer, such as 8g (default: all but 1g).")
  @Nullable String memory;

  @Option(
      names = {"-d", "--work-dir"},
      paramLabel = "FOLDER",
      description = "Where executors' output is kept (default: work, under SPARK_HOME if set).")
  Path workFolder = Path.of(System.getenv().getOrDefault("SPARK_HOME", ""), "work");

  @Override
  public Integer call() throws IOException {
    Worker worker =
        Worker.startRpcEnvAndEndpoint(
            host(),
            port,
            0,
            cores,
            memoryMiB(),
            List.of(masterUrl),
            workFolder,
            Optional.empty(),
            settings(),
            Optional.empty());
    Runtime.getRuntime().addShutdownHook(new Thread(worker::stop, "worker-shutdown"));
    throw worker.awaitRefusal();
  }

  private int memoryMiB() {
    long bytes =
        memory != null
            ? Sizes.parse(memory, ByteUnit.BYTE)
            : Math.max(
                GIB,
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                        .getTotalMemorySize()
                    - GIB);
    if (bytes < MIB) {
      throw new IllegalArgumentException(
          "--memory " + memory + " is below 1 MiB. Add a unit, as in 512m or 8g.");
    }
    return (int) Math.min(Integer.MAX_VALUE, bytes / MIB);
  }
}
