package dev.firesteel.kubernetes.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A namespace at the level "restricted", with the shipped Role and a shared folder. Its user has
 * that Role and no more.
 */
final class CheckedNamespace {
  static final Path DISTRIBUTION =
      Path.of("../../launcher/target/firesteel").toAbsolutePath().normalize();

  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final String OBJECTS =
      """
      {apiVersion: v1, kind: Namespace, metadata: {name: NAME, labels: {pod-security.kubernetes.io/enforce: restricted}}}
      ---
      apiVersion: v1
      kind: PersistentVolume
      metadata: {name: NAME}
      spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteMany], hostPath: {path: "SHARED"}}
      ---
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: shared, namespace: NAME}
      spec: {volumeName: NAME, accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}
      """;

  final String name;
  final Path shared;
  private final KubernetesClient admin;
  private final Path folder;
  private final List<Process> started = new ArrayList<>();
  private String server;

  /** One run of spark-submit. */
  record Run(Process process, Path log) {
    String output() throws IOException {
      return Files.readString(log);
    }

    /** Returns what it printed. */
    String expectExit(int code) throws IOException, InterruptedException {
      assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).as(output()).isTrue();
      assertThat(process.exitValue()).as(output()).isEqualTo(code);
      return output();
    }
  }

  CheckedNamespace(KubernetesClient admin, String name, Path folder) throws IOException {
    this.admin = admin;
    this.name = name;
    this.folder = folder;
    server = admin.getMasterUrl().toString();
    shared = Files.createDirectories(folder.resolve("shared"));
    apply(OBJECTS.replace("SHARED", shared.toString()));
    try (InputStream role = Files.newInputStream(DISTRIBUTION.resolve("kubernetes/role.yaml"))) {
      admin.load(role).inNamespace(name).create();
    }
    until(() -> admin.configMaps().inNamespace(name).withName("kube-root-ca.crt").get() != null);
    until(
        () ->
            admin
                .persistentVolumeClaims()
                .inNamespace(name)
                .withName("shared")
                .get()
                .getStatus()
                .getPhase()
                .equals("Bound"));
  }

  static String kubeconfig(String server, String authority, String token, String namespace) {
    return """
        apiVersion: v1
        kind: Config
        current-context: check
        contexts: [{name: check, context: {cluster: check, user: user, namespace: %s}}]
        clusters: [{name: check, cluster: {server: "%s", certificate-authority: "%s"}}]
        users: [{name: user, user: {token: "%s"}}]
        """
        .formatted(namespace, server, authority, token);
  }

  /** In the text, NAME stands for this namespace. */
  void apply(String objects) {
    for (String object : objects.replace("NAME", name).split("(?m)^---$")) {
      admin.resource("---\n" + object).create();
    }
  }

  void reachServerAt(String url) {
    server = url;
  }

  Run submit(List<String> arguments) throws IOException {
    String token = StandInContainer.tokenOf(admin, name, "firesteel");
    Path kubeconfig = folder.resolve("kubeconfig");
    Files.writeString(
        kubeconfig, kubeconfig(server, admin.getConfiguration().getCaCertFile(), token, name));
    Files.writeString(folder.resolve("spark-defaults.conf"), defaults());
    Path log = folder.resolve("submit-" + started.size() + ".log");
    ProcessBuilder builder =
        new ProcessBuilder(DISTRIBUTION.resolve("bin/spark-submit").toString());
    builder.command().addAll(List.of("--master", "k8s://" + server));
    builder.command().addAll(arguments);
    builder.environment().put("KUBECONFIG", kubeconfig.toString());
    builder.environment().put("SPARK_CONF_DIR", folder.toString());
    builder.environment().put("SPARK_LOCAL_IP", StandInNode.DRIVER_ADDRESS);
    builder.environment().put("HOME", folder.toString());
    builder.environment().put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
    started.add(builder.redirectErrorStream(true).redirectOutput(log.toFile()).start());
    return new Run(started.get(started.size() - 1), log);
  }

  private String defaults() {
    String volume =
        """
        spark.kubernetes.ROLE.volumes.persistentVolumeClaim.shared.options.claimName shared
        spark.kubernetes.ROLE.volumes.persistentVolumeClaim.shared.mount.path %s
        """
            .formatted(shared);
    return """
        spark.kubernetes.container.image %s
        spark.kubernetes.authenticate.driver.serviceAccountName firesteel
        spark.kubernetes.node.selector.disk fast
        spark.kubernetes.driverEnv.JAVA_TOOL_OPTIONS -XX:TieredStopAtLevel=1
        spark.driver.bindAddress %s
        spark.executor.memory 128m
        spark.task.maxFailures 1
        spark.firesteel.history.enabled false
        """
            .formatted(StandInNode.IMAGE, StandInNode.DRIVER_ADDRESS)
        + volume.replace("ROLE", "driver")
        + volume.replace("ROLE", "executor");
  }

  List<Pod> pods(String role) {
    return admin.pods().inNamespace(name).withLabel("spark-role", role).list().getItems();
  }

  /** The pod of each attempt that has reached the gate. */
  List<String> attempts() throws IOException {
    try (Stream<Path> marks = Files.list(shared)) {
      return marks
          .map(mark -> mark.getFileName().toString())
          .filter(mark -> mark.startsWith("task-"))
          .map(mark -> mark.substring(mark.indexOf("-on-") + 4))
          .sorted()
          .toList();
    }
  }

  /** Waits for both tasks, and returns the pod of one. */
  Pod awaitBusyExecutor() throws IOException {
    until(() -> attempts().size() >= 2);
    return admin.pods().inNamespace(name).withName(attempts().get(0)).require();
  }

  void touch(String file) throws IOException {
    Files.createFile(shared.resolve(file));
  }

  List<String> objects() {
    return Stream.of(admin.pods(), admin.secrets(), admin.services(), admin.configMaps())
        .<HasMetadata>flatMap(kind -> kind.inNamespace(name).list().getItems().stream())
        .map(object -> object.getKind() + " " + object.getMetadata().getName())
        .filter(object -> !object.equals("ConfigMap kube-root-ca.crt"))
        .toList();
  }

  void until(Callable<Boolean> condition) {
    await().atMost(PATIENCE).pollInterval(Duration.ofMillis(400)).until(condition);
  }

  void expectNothingLeft() {
    try {
      await()
          .atMost(Duration.ofMinutes(1))
          .pollInterval(Duration.ofMillis(400))
          .untilAsserted(() -> assertThat(objects()).isEmpty());
    } finally {
      started.forEach(Process::destroyForcibly);
      admin.pods().inNamespace(name).withGracePeriod(0).delete();
    }
  }
}
