package dev.firesteel.kubernetes.pods;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;

/**
 * The names and labels of one application's objects. The labels are Spark's, for the tools that
 * select by them.
 *
 * @param appName as a label's value
 */
public record PodNames(String appId, String appName, String driver, String executorPrefix) {
  public static final Setting<Optional<String>> DRIVER_POD =
      Setting.optionalString("spark.kubernetes.driver.pod.name")
          .describedAs(
              "The name of the driver's pod, which owns the executors' pods. In client mode, set it if the driver runs in a pod.");
  static final Setting<Optional<String>> EXECUTOR_PREFIX =
      Setting.optionalString("spark.kubernetes.executor.podNamePrefix")
          .describedAs("What the names of executors' pods start with, before `-exec-ID`.");

  public static final String APP_LABEL = "spark-app-selector";
  public static final String EXECUTOR_LABEL = "spark-exec-id";
  static final String NAME_LABEL = "spark-app-name";

  /** With the id and the ending, a pod's name stays within a host name's 63 characters. */
  private static final int NAME_CHARACTERS = 30;

  private static final int LABEL_CHARACTERS = 63;
  private static final int ID_CHARACTERS = 16;

  public static String newAppId() {
    return "spark-" + UUID.randomUUID().toString().replace("-", "");
  }

  public static PodNames of(Settings settings, String appId) {
    String name = settings.raw("spark.app.name").orElse("");
    String prefix = slug(name, NAME_CHARACTERS) + "-" + StringUtils.right(appId, ID_CHARACTERS);
    return new PodNames(
        appId,
        slug(name, LABEL_CHARACTERS),
        settings.get(DRIVER_POD).orElse(prefix + "-driver"),
        settings.get(EXECUTOR_PREFIX).orElse(prefix));
  }

  public String executor(String executorId) {
    return executorPrefix + "-exec-" + executorId;
  }

  public Map<String, String> selector(PodRole role) {
    return Map.of(APP_LABEL, appId, PodRole.LABEL, role.word());
  }

  /** The Secrets of a role are numbered from 0. */
  public String secret(PodRole role, int number) {
    return appId + "-" + role.word() + "-" + number;
  }

  private static String slug(String name, int longest) {
    String plain =
        StringUtils.stripAccents(name).toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    return StringUtils.defaultIfEmpty(
        StringUtils.strip(StringUtils.left(plain, longest), "-"), "spark");
  }
}
