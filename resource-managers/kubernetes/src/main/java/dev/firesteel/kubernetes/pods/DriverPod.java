package dev.firesteel.kubernetes.pods;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.Submission;
import dev.firesteel.core.cluster.jvm.DriverJvm;
import dev.firesteel.core.cluster.jvm.JvmCommand;
import dev.firesteel.core.cluster.jvm.PackedProgram;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The pod of a cluster-mode driver, and the files that it is given. */
public record DriverPod(PodNames names, Pod pod, SecretFiles files) {
  public static final Setting<Boolean> IS_INSIDE =
      Setting.bool("spark.kubernetes.submitInDriver", false)
          .describedAs("Set by spark-submit for a driver in the pod that it made.");
  public static final Setting<Optional<String>> APP_ID =
      Setting.optionalString("spark.firesteel.kubernetes.appId")
          .describedAs("Set by spark-submit: the id of the first context in a driver's pod.");
  static final Setting<Optional<String>> VARIABLES =
      Setting.optionalString("spark.kubernetes.driverEnv.<NAME>")
          .describedAs("An environment variable for the driver's pod.");

  private static final String MAIN_CLASS = "dev.firesteel.launcher.submit.PackedSubmit";
  private static final List<String> FILE_LISTS =
      List.of("spark.jars", "spark.files", "spark.archives");
  private static final List<String> SINGLE_FILES =
      List.of(PodRole.EXECUTOR.template.key(), "spark.kerberos.keytab");

  public static DriverPod of(Submission submission, Map<String, String> environment)
      throws IOException {
    Settings settings = submission.settings();
    PodNames names = PodNames.of(settings, PodNames.newAppId());
    PodBlueprint blueprint = new PodBlueprint(PodRole.DRIVER, settings);
    JvmCommand jvm =
        DriverJvm.command(settings, PodLayout.CLASS_PATH, names.appId(), submission.mainClass())
            .withMainClass(MAIN_CLASS)
            .withArguments(List.of(PodLayout.HANDED_OVER, PodLayout.WORK))
            .withVariables(PodRole.family(settings, VARIABLES));
    SecretFiles files =
        new SecretFiles(names, PodRole.DRIVER, pack(submission, names), environment);
    return new DriverPod(names, blueprint.pod(names, "", jvm, files.volume()), files);
  }

  private static Map<String, byte[]> pack(Submission submission, PodNames names)
      throws IOException {
    Settings settings = submission.settings();
    Uploads uploads = new Uploads(settings);
    Map<String, String> inPod = new HashMap<>(settings.asMap());
    inPod.keySet().removeIf(SecurityManager::isClusterSecret);
    inPod.remove("spark.driver.host");
    // `kubectl port-forward` looks for the web UI on the pod's loopback address.
    inPod.putIfAbsent("spark.driver.bindAddress", "0.0.0.0");
    inPod.put("spark.submit.deployMode", "client");
    inPod.putIfAbsent("spark.firesteel.history.enabled", "false");
    inPod.put(IS_INSIDE.key(), "true");
    inPod.put(APP_ID.key(), names.appId());
    inPod.put(PodNames.DRIVER_POD.key(), names.driver());
    for (String key : FILE_LISTS) {
      List<String> uris = new ArrayList<>();
      for (String name : settings.get(Setting.list(key))) {
        if (!key.equals("spark.jars") || !name.equals(submission.resource())) {
          uris.add(uploads.addUri(name));
        }
      }
      inPod.put(key, String.join(",", uris));
    }
    for (String key : SINGLE_FILES) {
      if (!settings.raw(key).orElse("").isBlank()) {
        inPod.put(key, uploads.addFile(settings.raw(key).orElseThrow()));
      }
    }
    List<String> commandLine = new ArrayList<>(List.of("--class", submission.mainClass()));
    commandLine.add(
        submission.resource().isEmpty() ? "spark-internal" : uploads.addUri(submission.resource()));
    commandLine.addAll(submission.arguments());
    return new PackedProgram(givenSecret(settings), inPod, commandLine).pack(uploads.files());
  }

  /** A driver that makes its own secret may log the web UI's token. */
  private static String givenSecret(Settings settings) {
    Settings withSecret = SecurityManager.withSecret(settings);
    return withSecret.get(SecurityManager.SECRET_IS_RANDOM)
        ? ""
        : withSecret.get(SecurityManager.SECRET).orElse("");
  }
}
