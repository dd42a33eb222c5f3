package dev.firesteel.kubernetes.pods;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.firesteel.common.LogTail;
import dev.firesteel.kubernetes.allocation.Obstacle;
import dev.firesteel.kubernetes.allocation.Obstacle.Outlook;
import dev.firesteel.kubernetes.allocation.PodState;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a pod's status. The JVM's container decides, since a sidecar may outlive it. */
public final class PodStatuses {
  /** Names the JVM's container, for {@code kubectl logs} too. Webhooks may put others first. */
  static final String MAIN_CONTAINER = "kubectl.kubernetes.io/default-container";

  private static final Set<String> ON_THE_WAY = Set.of("ContainerCreating", "PodInitializing");
  private static final Set<String> FINAL = Set.of("InvalidImageName", "ErrImageNeverPull");

  private final Pod pod;
  private final PodStatus status;
  private final String subject;

  private PodStatuses(Pod pod) {
    this.pod = pod;
    status = requireNonNullElseGet(pod.getStatus(), PodStatus::new);
    subject = "The pod " + pod.getMetadata().getName();
  }

  public static PodState read(Pod pod) {
    return new PodStatuses(pod).state();
  }

  /** For the last that was seen of a pod that no longer exists. */
  public static PodState readDeleted(Pod pod) {
    PodState last = read(pod);
    if (last instanceof PodState.Leaving leaving) {
      return new PodState.Ended(leaving.reason(), false, 1);
    }
    return last instanceof PodState.Ended ? last : PodState.deleted(pod.getMetadata().getName());
  }

  static Container mainContainer(Pod pod) {
    String name = pod.getMetadata().getAnnotations().getOrDefault(MAIN_CONTAINER, "");
    List<Container> containers = pod.getSpec().getContainers();
    return containers.stream()
        .filter(container -> name.equals(container.getName()))
        .findFirst()
        .orElse(containers.get(0));
  }

  private PodState state() {
    String main = mainContainer(pod).getName();
    ContainerState container =
        status.getContainerStatuses().stream()
            .filter(each -> main.equals(each.getName()))
            .findFirst()
            .map(ContainerStatus::getState)
            .orElseGet(ContainerState::new);
    ContainerStateTerminated end = container.getTerminated();
    boolean hasFailed = "Failed".equals(status.getPhase());
    Optional<String> removal = removal();
    if (removal.isPresent()) {
      return end == null && !hasFailed
          ? new PodState.Leaving(removal.get())
          : new PodState.Ended(removal.get(), false, end == null ? 1 : end.getExitCode());
    }
    if (hasFailed && status.getReason() != null) {
      return stoppedByKubelet();
    }
    if (end != null) {
      return exited(subject, end);
    }
    if (hasFailed) {
      return failedBeforeStart();
    }
    return container.getRunning() == null
        ? new PodState.Waiting(obstacle())
        : new PodState.Running(condition("Ready", "False").isEmpty());
  }

  private Optional<String> removal() {
    return condition("DisruptionTarget", "True")
        .map(
            why ->
                subject + " was evicted or pre-empted" + detail(why.getReason(), why.getMessage()))
        .or(
            () ->
                Optional.ofNullable(pod.getMetadata().getDeletionTimestamp())
                    .map(when -> subject + " was deleted."));
  }

  /** A kubelet also evicts a pod that outgrows its own disk limits, as its successors would. */
  private PodState stoppedByKubelet() {
    String message = requireNonNullElse(status.getMessage(), "");
    boolean isOwnDoing =
        status.getReason().equals("DeadlineExceeded")
            || (status.getReason().equals("Evicted") && !message.contains("The node"));
    return new PodState.Ended(
        subject + " was stopped by its node" + detail(status.getReason(), message), isOwnDoing, 1);
  }

  private PodState failedBeforeStart() {
    for (ContainerStatus init : status.getInitContainerStatuses()) {
      ContainerStateTerminated end =
          init.getState() == null ? null : init.getState().getTerminated();
      if (end != null && end.getExitCode() != 0) {
        return exited(subject + "'s init container " + init.getName(), end);
      }
    }
    return new PodState.Ended(subject + " failed before it started.", true, 1);
  }

  private PodState exited(String who, ContainerStateTerminated end) {
    String reason = who + " exited with status " + end.getExitCode() + ".";
    if ("OOMKilled".equals(end.getReason())) {
      reason =
          "%s was killed for using too much memory (OOMKilled). Raise spark.%s.memoryOverhead."
              .formatted(who, pod.getMetadata().getLabels().get(PodRole.LABEL));
    } else if (end.getMessage() != null) {
      reason += LogTail.FOLLOWS + end.getMessage().strip();
    }
    return new PodState.Ended(reason, true, end.getExitCode());
  }

  private Obstacle obstacle() {
    Optional<PodCondition> unplaced = condition("PodScheduled", "False");
    if (unplaced.isPresent()) {
      return new Obstacle(
          Outlook.NO_ROOM,
          subject
              + " cannot be scheduled"
              + detail(unplaced.get().getReason(), unplaced.get().getMessage()));
    }
    List<ContainerStatus> containers = new ArrayList<>(status.getInitContainerStatuses());
    containers.addAll(status.getContainerStatuses());
    for (ContainerStatus container : containers) {
      ContainerStateWaiting wait =
          container.getState() == null ? null : container.getState().getWaiting();
      if (wait != null && wait.getReason() != null && !ON_THE_WAY.contains(wait.getReason())) {
        return new Obstacle(
            FINAL.contains(wait.getReason()) ? Outlook.HOPELESS : Outlook.STUCK,
            subject
                + (wait.getReason().contains("Image") ? " cannot pull" : " cannot start")
                + " the image "
                + container.getImage()
                + detail(wait.getReason(), wait.getMessage()));
      }
    }
    String node = pod.getSpec().getNodeName();
    return new Obstacle(
        Outlook.STARTING,
        node == null
            ? subject + " waits for the scheduler " + pod.getSpec().getSchedulerName() + "."
            : ("%s is being set up on %s. If a volume or a Secret is missing, `kubectl get events"
                    + " --field-selector involvedObject.name=%s` says which.")
                .formatted(subject, node, pod.getMetadata().getName()));
  }

  private Optional<PodCondition> condition(String type, String value) {
    return status.getConditions().stream()
        .filter(
            condition -> type.equals(condition.getType()) && value.equals(condition.getStatus()))
        .findFirst();
  }

  private static String detail(@Nullable String reason, @Nullable String message) {
    String text = (reason == null ? "" : " (" + reason + ")");
    text += message == null || message.isBlank() ? "" : ": " + message.strip();
    return text.endsWith(".") ? text : text + ".";
  }
}
