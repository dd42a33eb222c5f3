package dev.firesteel.kubernetes.check;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateBuilder;
import io.fabric8.kubernetes.api.model.ContainerStatusBuilder;
import io.fabric8.kubernetes.api.model.NodeBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodConditionBuilder;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Does a kubelet's part for the pods that the scheduler gives it: starts their first containers as
 * processes, holds them to their memory limits, stops them, and reports. It has one image.
 */
final class StandInNode implements AutoCloseable {
  static final String NAME = "stand-in";
  static final String IMAGE = "firesteel:check";
  static final int CORES = 8;

  /** Pods share this host's network, so a driver is told to listen on this address alone. */
  static final String DRIVER_ADDRESS = "127.0.1.1";

  private final KubernetesClient client;
  private final Path distribution;
  private final Path folder;
  private final SharedIndexInformer<Pod> pods;
  private final ScheduledExecutorService loop = Executors.newSingleThreadScheduledExecutor();
  private final Map<String, StandInContainer> containers = new ConcurrentHashMap<>();
  private final Set<String> finished = ConcurrentHashMap.newKeySet();
  private int addresses;

  StandInNode(KubernetesClient client, Path distribution, Path folder) {
    this.client = client;
    this.distribution = distribution;
    this.folder = folder;
    Map<String, Quantity> room =
        Map.of(
            "cpu", new Quantity("" + CORES),
            "memory", new Quantity("16Gi"),
            "pods", new Quantity("50"));
    client
        .resource(
            new NodeBuilder()
                .withNewMetadata()
                .withName(NAME)
                .addToLabels("disk", "fast")
                .endMetadata()
                .withNewStatus()
                .withCapacity(room)
                .withAllocatable(room)
                .endStatus()
                .build())
        .create();
    pods = client.pods().inAnyNamespace().withField("spec.nodeName", NAME).inform();
    loop.scheduleWithFixedDelay(this::syncAll, 0, 200, TimeUnit.MILLISECONDS);
  }

  Path logOf(String podName) {
    return folder.resolve(podName).resolve("log");
  }

  /** As under memory pressure: the process dies at once, and the status follows seconds later. */
  void evictUnderPressure(Pod pod) {
    finished.add(pod.getMetadata().getUid());
    containers.get(pod.getMetadata().getUid()).kill();
    Consumer<PodStatus> evicted =
        status -> {
          status.setReason("Evicted");
          status.setMessage("The node was low on resource: memory.");
          status
              .getConditions()
              .add(
                  new PodConditionBuilder()
                      .withType("DisruptionTarget")
                      .withStatus("True")
                      .withReason("TerminationByKubelet")
                      .withMessage(status.getMessage())
                      .build());
        };
    loop.schedule(
        () -> report(pod, "Failed", terminated(137, "Error", null), evicted), 4, TimeUnit.SECONDS);
  }

  void kill(Pod pod) {
    containers.get(pod.getMetadata().getUid()).kill();
  }

  private void syncAll() {
    List<Pod> all = pods.getStore().list();
    Set<String> known = all.stream().map(p -> p.getMetadata().getUid()).collect(Collectors.toSet());
    containers.forEach(
        (uid, container) -> {
          if (!known.contains(uid)) {
            container.kill();
          }
        });
    for (Pod pod : all) {
      try {
        sync(pod);
      } catch (KubernetesClientException e) {
        if (e.getCode() != 404 && e.getCode() != 409) {
          e.printStackTrace();
        }
      } catch (IOException | RuntimeException e) {
        e.printStackTrace();
      }
    }
  }

  private void sync(Pod pod) throws IOException {
    String uid = pod.getMetadata().getUid();
    StandInContainer container = containers.get(uid);
    String deadline = pod.getMetadata().getDeletionTimestamp();
    if (container == null || finished.contains(uid)) {
      if (deadline != null) {
        client.resource(pod).withGracePeriod(0).delete();
      } else if (container == null) {
        start(pod);
      }
    } else if (!container.isAlive()) {
      int code = container.exitCode();
      String reason = container.wasOutOfMemory() ? "OOMKilled" : code == 0 ? "Completed" : "Error";
      ContainerState end = terminated(code, reason, code == 0 ? null : container.endOfLog());
      report(pod, code == 0 ? "Succeeded" : "Failed", end, status -> {});
      finished.add(uid);
    } else if (deadline == null) {
      container.enforceMemoryLimit();
    } else if (Instant.now().isBefore(Instant.parse(deadline))) {
      container.terminate();
    } else {
      container.kill();
    }
  }

  private void start(Pod pod) throws IOException {
    String image = pod.getSpec().getContainers().get(0).getImage();
    if (!image.equals(IMAGE)) {
      if (pod.getStatus().getContainerStatuses().isEmpty()) {
        String message = "Back-off pulling image \"" + image + "\"";
        report(
            pod,
            "Pending",
            new ContainerStateBuilder().withNewWaiting(message, "ImagePullBackOff").build(),
            status -> {});
      }
      return;
    }
    Path own = folder.resolve(pod.getMetadata().getName());
    StandInContainer container = new StandInContainer(client, pod, own);
    if (container.prepareVolumes()) {
      boolean isDriver = "driver".equals(pod.getMetadata().getLabels().get("spark-role"));
      String address = isDriver ? DRIVER_ADDRESS : "127.0.2." + ++addresses;
      container.start(distribution, address);
      containers.put(pod.getMetadata().getUid(), container);
      ContainerState running = new ContainerStateBuilder().withNewRunning().endRunning().build();
      report(pod, "Running", running, status -> status.setPodIP(address));
    }
  }

  private static ContainerState terminated(int code, String reason, String message) {
    return new ContainerStateBuilder()
        .withNewTerminated()
        .withExitCode(code)
        .withReason(reason)
        .withMessage(message)
        .endTerminated()
        .build();
  }

  private void report(Pod pod, String phase, ContainerState state, Consumer<PodStatus> more) {
    client
        .pods()
        .inNamespace(pod.getMetadata().getNamespace())
        .withName(pod.getMetadata().getName())
        .editStatus(
            current -> {
              current.getStatus().setPhase(phase);
              current
                  .getStatus()
                  .setContainerStatuses(
                      List.of(
                          new ContainerStatusBuilder()
                              .withName(pod.getSpec().getContainers().get(0).getName())
                              .withImage(pod.getSpec().getContainers().get(0).getImage())
                              .withState(state)
                              .build()));
              more.accept(current.getStatus());
              return current;
            });
  }

  @Override
  public void close() throws InterruptedException {
    loop.shutdown();
    loop.awaitTermination(1, TimeUnit.MINUTES);
    pods.close();
    containers.values().forEach(StandInContainer::kill);
    client.nodes().withName(NAME).delete();
  }
}
