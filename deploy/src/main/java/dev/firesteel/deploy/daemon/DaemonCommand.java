package dev.firesteel.deploy.daemon;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.Secrets;
import dev.firesteel.common.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The options that the daemons' command lines share. */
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
      description = "Settings (default: spark-defaults.conf in SPARK_CONF_DIR or SPARK_HOME/conf).")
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

  /** The flag's, else the environment's, else this host's. */
  protected final String host(Optional<String> fromEnvironment) {
    return host != null ? host : fromEnvironment.orElseGet(Hosts::localHostName);
  }

  /** The given settings, with the cluster's secret. */
  protected final Settings settings() {
    return Secrets.forDaemon(givenSettings());
  }

  /** The properties file, overridden by system properties. */
  protected final Settings givenSettings() {
    Map<String, String> values = new TreeMap<>();
    Optional.ofNullable(propertiesFile)
        .or(DaemonCommand::defaultsFile)
        .ifPresent(file -> values.putAll(PropertiesFile.read(file)));
    values.putAll(Settings.fromSystemProperties().asMap());
    return Settings.of(values);
  }

  /** An empty variable counts as unset. */
  protected static Optional<String> variable(String name) {
    return Optional.ofNullable(System.getenv(name))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  /** The flag's value, else the variable's, else the default. */
  protected static int number(@Nullable Integer flag, String variable, int defaultValue) {
    try {
      return flag != null ? flag : variable(variable).map(Integer::parseInt).orElse(defaultValue);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          variable + " must be a whole number, but is '" + System.getenv(variable) + "'.", e);
    }
  }

  protected static int port(@Nullable Integer flag, String variable, int defaultValue) {
    int port = number(flag, variable, defaultValue);
    if (port != 0 && (port < 1024 || port > 65_535)) {
      throw new IllegalArgumentException(
          "A port must be from 1024 to 65535, or 0 for any free one, but is " + port + ".");
    }
    return port;
  }

  private static Optional<Path> defaultsFile() {
    return variable("SPARK_CONF_DIR")
        .map(Path::of)
        .or(() -> variable("SPARK_HOME").map(home -> Path.of(home, "conf")))
        .map(folder -> folder.resolve("spark-defaults.conf"))
        .filter(Files::exists);
  }
}
