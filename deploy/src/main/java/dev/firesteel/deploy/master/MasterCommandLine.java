package dev.firesteel.deploy.master;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.daemon.DaemonCommand;
import dev.firesteel.deploy.daemon.MasterAddresses;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs a Master as a process of its own. */
@Command(name = "Master", description = "Shares Workers' cores and memory among applications.")
final class MasterCommandLine extends DaemonCommand {
  static final Setting<Integer> WEB_UI_PORT =
      Setting.integer("spark.master.ui.port", 8080)
          .atLeast(0)
          .describedAs("The port of the Master's web UI, unless a flag or a variable names one.");

  @Option(
      names = {"-p", "--port"},
      paramLabel = "PORT",
      description = "The port to listen on (default: SPARK_MASTER_PORT, or 7077).")
  @Nullable Integer port;

  @Option(
      names = "--webui-port",
      paramLabel = "PORT",
      description = "The port of the web UI (default: SPARK_MASTER_WEBUI_PORT, or 8080).")
  @Nullable Integer webUiPort;

  @Override
  public Integer call() throws IOException {
    int rpcPort = port(port, "SPARK_MASTER_PORT", MasterAddresses.USUAL_PORT);
    Settings settings = settings();
    Master master =
        Master.startRpcEnvAndEndpoint(
            host(variable("SPARK_MASTER_HOST")),
            rpcPort,
            port(webUiPort, "SPARK_MASTER_WEBUI_PORT", settings.get(WEB_UI_PORT)),
            settings);
    Runtime.getRuntime().addShutdownHook(new Thread(master::stop, "master-shutdown"));
    System.out.println(
        "Master is up at "
            + master.url()
            + master.webUiUrl().map(url -> ", web UI at " + url).orElse("")
            + master.restUrl().map(url -> ", REST at " + url).orElse(""));
    throw master.awaitFailure();
  }
}
