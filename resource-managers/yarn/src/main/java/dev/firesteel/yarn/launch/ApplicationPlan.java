package dev.firesteel.yarn.launch;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What an ApplicationMaster is told by whoever submits it.
 *
 * @param stagingFolder to be deleted at the end; empty if it is to be kept
 * @param files for every container
 * @param classPath of every container
 * @param program present in cluster mode
 */
public record ApplicationPlan(
    String user,
    Map<String, String> settings,
    Optional<String> stagingFolder,
    List<LocalizedFile> files,
    List<String> classPath,
    Optional<Program> program) {
  private static final String ENVIRONMENT_PREFIX = "spark.yarn.appMasterEnv.";

  static final Setting<Optional<String>> ENVIRONMENT =
      Setting.optionalString(ENVIRONMENT_PREFIX + "<NAME>")
          .describedAs(
              "An environment variable for the ApplicationMaster and a cluster-mode driver.");

  /**
   * The jars and the files are paths in the ApplicationMaster's container. Its own jar is first.
   */
  public record Program(
      String mainClass, List<String> arguments, List<String> jars, List<String> files) {}

  /** What the user has added to the ApplicationMaster's environment. */
  public Map<String, String> masterVariables() {
    return Settings.of(settings).withPrefix(ENVIRONMENT_PREFIX);
  }

  /** The settings without the secret and the ways to it. */
  public static Map<String, String> travelling(Settings settings) {
    Map<String, String> kept = new HashMap<>(settings.asMap());
    kept.keySet().removeIf(SecurityManager::isClusterSecret);
    return kept;
  }
}
