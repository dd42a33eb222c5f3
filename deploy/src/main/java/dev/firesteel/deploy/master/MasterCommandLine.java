package dev.firesteel.deploy.master;

import dev.firesteel.deploy.daemon.DaemonCommand;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs a Master as a process of its own. */
@Command(name = "Master", description = "Shares Workers' cores and memory among applications.")
final class MasterCommandLine extends DaemonCommand {
  @Option(
      names = {"-p", "--port"},
      paramLabel = "PORT",
      description = "The port to listen on (default: ${DEFAULT-VALUE}).")
  int port = 7077;

  @Override
  public Integer call() throws IOException {
    Master.startRpcEnvAndEndpoint(host(), port, 0, settings()).awaitTermination();
    return 0;
  }
}
