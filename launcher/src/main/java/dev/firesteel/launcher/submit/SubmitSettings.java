package dev.firesteel.launcher.submit;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.Backends;
import dev.firesteel.deploy.daemon.PropertiesFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.SparkException;

/**
 * What a submission's sources of settings add up to.
 *
 * @param ignoredKeys the keys that were dropped because they do not start with {@code spark.}
 */
record SubmitSettings(Settings settings, List<String> ignoredKeys) {
  static final Setting<String> DEPLOY_MODE =
      Setting.string("spark.submit.deployMode", "client")
          .describedAs(
              "Where spark-submit runs the driver: `client`, its own process, or `cluster`.");

  private static final Map<String, Flag> VARIABLES =
      Map.of(
          "MASTER", Flag.MASTER,
          "DEPLOY_MODE", Flag.DEPLOY_MODE,
          "SPARK_DRIVER_MEMORY", Flag.DRIVER_MEMORY,
          "SPARK_EXECUTOR_MEMORY", Flag.EXECUTOR_MEMORY,
          "SPARK_EXECUTOR_CORES", Flag.EXECUTOR_CORES);

  /** Merges the sources, from the weakest to the strongest. */
  static SubmitSettings merge(
      CommandLine command, Map<String, String> environment, Settings systemProperties) {
    Map<String, String> merged = new HashMap<>();
    merged.put(Flag.MASTER.key(), "local[*]");
    merged.put(DEPLOY_MODE.key(), DEPLOY_MODE.defaultText());
    merged.put("spark.ui.enabled", "true");
    for (Map.Entry<String, Flag> variable : VARIABLES.entrySet()) {
      String value = environment.getOrDefault(variable.getKey(), "");
      if (!value.isEmpty()) {
        merged.put(variable.getValue().key(), value);
      }
    }
    merged.putAll(systemProperties.asMap());
    for (Path file : files(command, environment)) {
      try {
        merged.putAll(PropertiesFile.read(file));
      } catch (IllegalArgumentException e) {
        throw new Refusal(String.valueOf(e.getMessage()));
      }
    }
    for (String assignment : command.all(Flag.CONF)) {
      String[] keyAndValue = assignment.split("=", 2);
      if (keyAndValue.length < 2) {
        throw new Refusal("Spark config without '=': " + assignment);
      }
      merged.put(keyAndValue[0].strip(), keyAndValue[1]);
    }
    for (Flag flag : Flag.values()) {
      if (command.has(flag) && !flag.key().isEmpty()) {
        merged.put(flag.key(), command.last(flag).orElseThrow());
      }
    }
    if ("yarn".equals(merged.get(Flag.MASTER.key()))) {
      leaveFilesToYarn(merged);
    }
    // A driver in a container has no home folder to leave a record in.
    if (!"cluster".equalsIgnoreCase(merged.get(DEPLOY_MODE.key()))
        || merged.getOrDefault(Flag.MASTER.key(), "").startsWith("spark://")) {
      merged.putIfAbsent("spark.firesteel.history.enabled", "true");
    }
    return keepSparkKeys(merged);
  }

  /** YARN has archives and files with aliases in place before a container's JVM starts. */
  private static void leaveFilesToYarn(Map<String, String> merged) {
    Settings given = Settings.of(merged);
    merged.remove(Flag.FILES.key());
    merged.remove(Flag.ARCHIVES.key());
    for (String file : given.get(Setting.list(Flag.FILES.key()))) {
      append(merged, file.contains("#") ? "spark.yarn.dist.files" : Flag.FILES.key(), file);
    }
    for (String archive : given.get(Setting.list(Flag.ARCHIVES.key()))) {
      append(merged, "spark.yarn.dist.archives", archive);
    }
  }

  private static void append(Map<String, String> merged, String key, String item) {
    merged.merge(key, item, (list, added) -> list + "," + added);
  }

  private static List<Path> files(CommandLine command, Map<String, String> environment) {
    List<Path> files = new ArrayList<>();
    Optional<String> named = command.last(Flag.PROPERTIES_FILE);
    String folder = environment.get("SPARK_CONF_DIR");
    if (folder != null && (named.isEmpty() || command.has(Flag.LOAD_SPARK_DEFAULTS))) {
      Path defaults = LocalFiles.pathOf(folder).resolve("spark-defaults.conf");
      if (Files.exists(defaults)) {
        files.add(defaults);
      }
    }
    if (named.isPresent()) {
      files.add(LocalFiles.pathOf(named.get()));
    }
    for (String extra : command.all(Flag.EXTRA_PROPERTIES_FILE)) {
      files.add(LocalFiles.pathOf(extra));
    }
    return files;
  }

  private static SubmitSettings keepSparkKeys(Map<String, String> merged) {
    List<String> ignored = new ArrayList<>();
    for (String key : merged.keySet()) {
      if (!key.startsWith("spark.")) {
        ignored.add(key);
      }
    }
    ignored.sort(null);
    merged.keySet().removeAll(ignored);
    return new SubmitSettings(Settings.of(merged), ignored);
  }

  boolean isClusterMode() {
    return settings.get(DEPLOY_MODE).equalsIgnoreCase("cluster");
  }

  /** Throws if the settings ask for a way of running that there is not. */
  void refuseUnsupported() {
    Unsupported.refuse(settings);
    String master = settings.raw(Flag.MASTER.key()).orElseThrow();
    // These two kinds are checked by the context, once the program has had its say.
    if (!master.startsWith("local") && !master.startsWith("spark://")) {
      try {
        Backends.forMaster(master, settings);
      } catch (SparkException | IllegalArgumentException e) {
        throw new Refusal(String.valueOf(e.getMessage()));
      }
    }
    String mode = settings.get(DEPLOY_MODE);
    if (!mode.equalsIgnoreCase("client") && !isClusterMode()) {
      throw new Refusal("The deploy mode '" + mode + "' is not supported. Give client or cluster.");
    }
  }
}
