package dev.firesteel.kubernetes.pods;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.util.Map;
import java.util.Optional;

/** The two kinds of pod, with the settings that each has of its own. */
public enum PodRole {
  DRIVER("driver", "the driver's pod"),
  EXECUTOR("executor", "executors' pods");

  /** The label that tells the two apart. */
  public static final String LABEL = "spark-role";

  private final String word;
  private final String pods;

  final Setting<Optional<String>> image;
  final Setting<Optional<String>> template;
  final Setting<Optional<String>> templateContainer;
  final Setting<Optional<String>> requestedCores;
  final Setting<Optional<String>> coreLimit;
  final Setting<Optional<String>> scheduler;
  final Setting<Optional<String>> labels;
  final Setting<Optional<String>> annotations;
  final Setting<Optional<String>> nodeSelector;
  final Setting<Optional<String>> secrets;
  final Setting<Optional<String>> secretVariables;
  final Setting<Optional<String>> volumes;
  final Setting<Optional<String>> serviceAccount;
  final Setting<Optional<String>> vendors;

  PodRole(String word, String pods) {
    this.word = word;
    this.pods = pods;
    image = own("container.image", "The image of %s, if not spark.kubernetes.container.image.");
    template = own("podTemplateFile", "A local file with the pod from which to make %s.");
    templateContainer =
        own(
            "podTemplateContainerName",
            "Which of the template's containers runs the JVM in %s. If unset, the first.");
    requestedCores =
        own("request.cores", "The CPU request of %s, such as `500m`. If unset, the JVM's cores.");
    coreLimit = own("limit.cores", "The CPU limit of %s.");
    scheduler =
        own("scheduler.name", "The scheduler of %s, if not spark.kubernetes.scheduler.name.");
    labels = own("label.<NAME>", "A label on %s.");
    annotations = own("annotation.<NAME>", "An annotation on %s.");
    nodeSelector = own("node.selector.<NAME>", "A label that the nodes of %s must have.");
    secrets = own("secrets.<NAME>", "Where to mount the Secret NAME in %s.");
    secretVariables =
        own("secretKeyRef.<NAME>", "`SECRET:KEY`, whose value becomes the variable NAME in %s.");
    volumes = own("volumes.<TYPE.NAME.PROPERTY>", "A [volume](kubernetes.md#volumes) of %s.");
    serviceAccount =
        declare(
            "spark.kubernetes.authenticate." + word + ".serviceAccountName",
            "The service account of %s.");
    vendors =
        declare(
            "spark." + word + ".resource.<NAME>.vendor",
            "The domain of a custom resource of %s, such as `nvidia.com`.");
  }

  /** As in settings and in the {@link #LABEL}. */
  public String word() {
    return word;
  }

  /** The values of a setting whose key ends in a part in angle brackets, by that part. */
  static Map<String, String> family(Settings settings, Setting<?> setting) {
    return settings.withPrefix(prefixOf(setting));
  }

  static String prefixOf(Setting<?> setting) {
    return setting.key().substring(0, setting.key().indexOf('<'));
  }

  private Setting<Optional<String>> own(String name, String description) {
    return declare("spark.kubernetes." + word + "." + name, description);
  }

  private Setting<Optional<String>> declare(String key, String description) {
    return Setting.optionalString(key).describedAs(description.formatted(pods));
  }
}
