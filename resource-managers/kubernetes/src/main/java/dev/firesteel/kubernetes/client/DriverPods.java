package dev.firesteel.kubernetes.client;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.Submission;
import dev.firesteel.kubernetes.allocation.Obstacle;
import dev.firesteel.kubernetes.allocation.Obstacle.Outlook;
import dev.firesteel.kubernetes.allocation.PodAllocation;
import dev.firesteel.kubernetes.allocation.PodState;
import dev.firesteel.kubernetes.pods.DriverPod;
import dev.firesteel.kubernetes.pods.ExecutorPods;
import dev.firesteel.kubernetes.pods.PodNames;
import dev.firesteel.kubernetes.pods.PodRole;
import dev.firesteel.kubernetes.pods.PodStatuses;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** What spark-submit does with drivers' pods. Each command returns the exit code. */
final class DriverPods {
  static final Setting<Boolean> WAIT =
      Setting.bool("spark.kubernetes.submission.waitAppCompletion", true)
          .describedAs(
              "Whether spark-submit waits for the end of a cluster-mode application on Kubernetes.");
  static final Setting<Duration> INTERVAL =
      Setting.duration("spark.kubernetes.report.interval", "1s", TimeUnit.MILLISECONDS)
          .atLeast(1)
          .describedAs("How often spark-submit looks at the driver's pod.");

  interface Action {
    int run(DriverPods drivers) throws IOException;
  }

  private final ApiServer server;
  private final Settings settings;

  private DriverPods(ApiServer server, Settings settings) {
    this.server = server;
    this.settings = settings;
  }

  static int run(String master, Settings settings, Action action) throws IOException {
    try (OwnClasses ignored = new OwnClasses();
        ApiServer server = new ApiServer(ApiAccess.SUBMISSION.config(master, settings))) {
      try {
        return action.run(new DriverPods(server, settings));
      } catch (KubernetesClientException e) {
        throw new IOException(server.explain(e).description(), e);
      }
    } catch (KubernetesClientException e) {
      throw new IOException("Cannot use the credentials for Kubernetes: " + e.getCause(), e);
    }
  }

  int submit(Submission submission) throws IOException {
    ExecutorPods.check(settings);
    boolean waits = settings.get(WAIT);
    long intervalMillis = settings.get(INTERVAL).toMillis();
    DriverPod driver = DriverPod.of(submission, System.getenv());
    // The pod waits for its Secrets, which so have an owner from their first moment.
    Pod pod = server.create(driver.pod());
    List<Secret> secrets = driver.files().secrets(Optional.of(pod));
    try {
      server.create(secrets);
    } catch (KubernetesClientException e) {
      delete(driver.names().driver());
      throw e;
    }
    System.err.printf(
        "Submitted %s, with the id %s.%n", driver.names().appId(), idOf(driver.names().driver()));
    if (!waits) {
      return 0;
    }
    PodState.Ended end = awaitEnd(driver.names().driver(), intervalMillis);
    secrets.forEach(secret -> server.deleteSecret(secret.getMetadata().getName()));
    if (end.exitCode() != 0) {
      deleteWhatACrashLeaves(driver.names());
    }
    return end.exitCode() == 0 && !end.isOwnDoing() ? 1 : end.exitCode();
  }

  /** It asks again and again, since spark-submit's network may come and go for hours. */
  private PodState.Ended awaitEnd(String name, long intervalMillis) throws IOException {
    String reported = "";
    Outlook outlook = Outlook.STARTING;
    long since = System.nanoTime();
    while (true) {
      Optional<Obstacle> trouble = Optional.empty();
      PodState state;
      try {
        state = server.pod(name).map(PodStatuses::read).orElse(PodState.deleted(name));
      } catch (KubernetesClientException e) {
        trouble = Optional.of(server.explain(e));
        state = new PodState.Waiting(trouble.get());
      }
      String report = describe(name, state);
      if (!report.equals(reported)) {
        System.err.println(report);
        reported = report;
      }
      if (state instanceof PodState.Ended ended) {
        return ended;
      }
      if (!(state instanceof PodState.Waiting waiting) || waiting.obstacle().outlook() != outlook) {
        outlook = state instanceof PodState.Waiting w ? w.obstacle().outlook() : Outlook.STARTING;
        since = System.nanoTime();
      } else if ((System.nanoTime() - since) / 1_000_000
          >= waiting.obstacle().patienceMillis(settings)) {
        if (trouble.isPresent()) {
          throw new IOException(report + " The driver may still be running: ask with --status.");
        }
        delete(name);
        throw new IOException("The driver did not start, so its pod was deleted. " + report);
      }
      sleep(intervalMillis);
    }
  }

  private void deleteWhatACrashLeaves(PodNames names) {
    if (settings.get(PodAllocation.DELETE_ENDED)) {
      server.tidy(
          "the executors' pods",
          server.pods().withLabels(names.selector(PodRole.EXECUTOR))::delete);
    }
    server.deleteSecret(names.secret(PodRole.EXECUTOR, 0));
  }

  int show(String pattern) throws IOException {
    for (Pod pod : matching(pattern)) {
      String name = pod.getMetadata().getName();
      System.out.printf(
          "%s (%s): %s%n",
          idOf(name),
          pod.getMetadata().getLabels().get(PodNames.APP_LABEL),
          describe(name, PodStatuses.read(pod)));
    }
    return 0;
  }

  int kill(String pattern) throws IOException {
    for (Pod pod : matching(pattern)) {
      server.pods().withName(pod.getMetadata().getName()).delete();
      System.out.println("Deleted " + idOf(pod.getMetadata().getName()) + ".");
    }
    return 0;
  }

  /** Takes a name, or the start of names and a star. Other pods than drivers' never match. */
  private List<Pod> matching(String pattern) throws IOException {
    boolean isPrefix = pattern.endsWith("*");
    String start = isPrefix ? pattern.substring(0, pattern.length() - 1) : pattern;
    var drivers = server.pods().withLabel(PodRole.LABEL, PodRole.DRIVER.word());
    List<Pod> found =
        (isPrefix ? drivers : drivers.withField("metadata.name", pattern))
            .list().getItems().stream()
                .filter(pod -> pod.getMetadata().getName().startsWith(start))
                .toList();
    if (found.isEmpty()) {
      throw new IOException("No driver's pod matches " + idOf(pattern) + ".");
    }
    return found;
  }

  private void delete(String name) {
    server.tidy("the pod " + name, server.pods().withName(name)::delete);
  }

  private String idOf(String name) {
    return server.namespace() + ":" + name;
  }

  private static String describe(String name, PodState state) {
    if (state instanceof PodState.Waiting waiting) {
      return waiting.obstacle().description();
    } else if (state instanceof PodState.Leaving leaving) {
      return leaving.reason() + " It is stopping.";
    }
    return state instanceof PodState.Ended ended
        ? ended.reason()
        : "The pod " + name + " is running.";
  }

  private static void sleep(long millis) throws InterruptedIOException {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted. The driver is still running.");
    }
  }
}
