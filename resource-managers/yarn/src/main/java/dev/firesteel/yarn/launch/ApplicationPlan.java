package dev.firesteel.yarn.launch;

import dev.firesteel.common.SecurityManager;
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
    List<StagedFile> files,
    List<String> classPath,
    Optional<Program> program) {

  /**
   * The jars and the files are paths in the ApplicationMaster's container. Its own jar is first.
   */
  public record Program(
      String mainClass, List<String> arguments, List<String> jars, List<String> files) {}

  /** The settings without the secret and the ways to it. */
  public static Map<String, String> travelling(Settings settings) {
    Map<String, String> kept = new HashMap<>(settings.asMap());
    kept.keySet().removeIf(SecurityManager::isClusterSecret);
    return kept;
  }
}
