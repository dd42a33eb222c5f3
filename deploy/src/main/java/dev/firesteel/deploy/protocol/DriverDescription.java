package dev.firesteel.deploy.protocol;

import dev.firesteel.common.SecurityManager;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A program to run in cluster mode.
 *
 * @param jar a path or URI that every Worker can read
 * @param settings the program's, among them {@code spark.driver.*}, which size and shape its JVM
 */
public record DriverDescription(
    String jar,
    String mainClass,
    List<String> arguments,
    Map<String, String> settings,
    Map<String, String> environment) {
  /** Leaves out the cluster's secret: a driver gets it from its Worker. */
  public DriverDescription {
    settings = new TreeMap<>(settings);
    environment = new TreeMap<>(environment);
    settings.keySet().removeIf(SecurityManager::isSecret);
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      if (setting.getValue().contains("-D" + SecurityManager.SECRET.key() + "=")) {
        throw new IllegalArgumentException(
            setting.getKey()
                + " would put the secret on a command line. Leave it out: a driver gets it from its"
                + " Worker.");
      }
    }
    environment.values().removeIf(value -> value.contains(SecurityManager.SECRET.key()));
  }

  /** Arguments, settings and variables may hold passwords. */
  @Override
  public String toString() {
    return mainClass;
  }
}
