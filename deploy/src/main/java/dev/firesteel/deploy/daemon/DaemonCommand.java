package dev.firesteel.deploy.daemon;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The options that the Master's and the Worker's command lines share. */
@Command(exitCodeOnInvalidInput = 1, sortOptions = false)
public abstract class DaemonCommand implements Callable<Integer> {
  @Option(
      names = {"-h", "--host"},
      paramLabel = "HOST",
      description = "The address to listen on (default: this host's).")
  @Nullable String host;

  @Option(
      names = "--properties-file",
      paramLabel = "FILE",
      description = "Settings, spark.authenticate.secret among them.")
  @Nullable Path propertiesFile;

  @Option(names = "--help", usageHelp = true, description = "Show this text.")
  boolean help;

  /** Runs until the daemon stops, and returns its exit code. */
  public final int execute(String[] arguments) {
    return new CommandLine(this)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              command.getErr().println("Error: " + failure.getMessage());
              return 1;
            })
        .execute(arguments);
  }

  protected final String host() {
    return host != null ? host : Hosts.localHostName();
  }

  /** The properties file, overridden by system properties. */
  protected final Settings settings() throws IOException {
    Map<String, String> values = new TreeMap<>();
    if (propertiesFile != null) {
      values.putAll(PropertiesFile.read(propertiesFile));
    }
    values.putAll(Settings.fromSystemProperties().asMap());
    return Settings.of(values);
  }
}
