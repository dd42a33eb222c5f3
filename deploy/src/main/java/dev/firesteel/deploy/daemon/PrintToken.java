package dev.firesteel.deploy.daemon;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** Prints the token that the web UI and the REST API ask for. It never makes a secret. */
public final class PrintToken {
  private PrintToken() {}

  public static void main(String[] arguments) {
    try {
      SecurityManager security = new SecurityManager(settings(arguments));
      if (!security.isAuthenticationEnabled()) {
        throw new IllegalArgumentException("There is no token, since spark.authenticate is false.");
      }
      System.out.println(security.httpToken());
    } catch (IllegalArgumentException | UncheckedIOException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }

  private static Settings settings(String[] arguments) {
    Map<String, String> values = new TreeMap<>();
    String folder = System.getenv("SPARK_CONF_DIR");
    if (arguments.length == 2 && arguments[0].equals("--properties-file")) {
      values.putAll(PropertiesFile.read(Path.of(arguments[1])));
    } else if (arguments.length > 0) {
      throw new IllegalArgumentException("Usage: spark-token [--properties-file FILE]");
    } else if (folder != null && Files.exists(Path.of(folder, "spark-defaults.conf"))) {
      values.putAll(PropertiesFile.read(Path.of(folder, "spark-defaults.conf")));
    }
    values.putAll(Settings.fromSystemProperties().asMap());
    return Settings.of(values);
  }
}
