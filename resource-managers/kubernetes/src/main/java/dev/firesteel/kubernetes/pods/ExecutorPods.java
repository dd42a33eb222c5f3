package dev.firesteel.kubernetes.pods;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.ExecutorCommand;
import dev.firesteel.core.cluster.jvm.ContainerExecutor;
import dev.firesteel.core.cluster.jvm.DefaultFlags;
import dev.firesteel.core.cluster.jvm.ExecutorJvm;
import dev.firesteel.core.cluster.jvm.JvmCommand;
import dev.firesteel.rpc.RpcAddress;
import dev.firesteel.rpc.RpcEnv;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The pods of one context's executors, and the Secrets that they share. */
public final class ExecutorPods {
  private static final String SECRET_FILE = "secret";

  private final Settings settings;
  private final Driver driver;
  private final PodBlueprint blueprint;
  private final SecretFiles files;

  /**
   * Whose executors they are.
   *
   * @param pod empty for a driver outside the cluster
   */
  public record Driver(PodNames names, RpcAddress address, Optional<Pod> pod) {}

  public ExecutorPods(
      Settings settings, Driver driver, String applicationSecret, Map<String, String> environment)
      throws IOException {
    this.settings = settings;
    this.driver = driver;
    blueprint = new PodBlueprint(PodRole.EXECUTOR, settings);
    Map<String, byte[]> secret = Map.of(SECRET_FILE, applicationSecret.getBytes(UTF_8));
    files = new SecretFiles(driver.names(), PodRole.EXECUTOR, secret, environment);
  }

  /** Throws for settings from which no executor's pod could be made. */
  public static void check(Settings settings) {
    ExecutorJvm.of(settings);
    new PodBlueprint(PodRole.EXECUTOR, settings);
  }

  public PodNames names() {
    return driver.names();
  }

  public List<Secret> secrets() {
    return files.secrets(driver.pod());
  }

  public Pod pod(String executorId) {
    int cores = ExecutorJvm.cores(settings);
    ExecutorCommand executor =
        new ExecutorCommand(
            driver.address(),
            driver.names().appId(),
            executorId,
            PodBlueprint.OWN_ADDRESS,
            cores,
            settings.get(RpcEnv.FACTORY));
    JvmCommand asked = ExecutorJvm.of(settings).command(executor, PodLayout.CLASS_PATH);
    List<String> arguments = new ArrayList<>(List.of(PodLayout.HANDED_OVER + "/" + SECRET_FILE));
    arguments.addAll(asked.arguments());
    JvmCommand jvm =
        asked
            .withMainClass(ContainerExecutor.class.getName())
            .withArguments(arguments)
            .withFlags(
                DefaultFlags.forExecutor(
                    ExecutorJvm.heapMiB(settings), cores, asked.allOptions(Map.of())));
    Pod pod = blueprint.pod(driver.names(), executorId, jvm, files.volume());
    pod.getMetadata().getOwnerReferences().addAll(SecretFiles.ownedBy(driver.pod()));
    return pod;
  }
}
