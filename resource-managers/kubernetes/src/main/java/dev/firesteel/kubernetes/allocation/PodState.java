package dev.firesteel.kubernetes.allocation;

/** What Kubernetes says of a driver's or an executor's pod. A reason is whole sentences. */
public sealed interface PodState {
  record Waiting(Obstacle obstacle) implements PodState {}

  /** Kubernetes marks the pods of a node that has gone silent as not ready. */
  record Running(boolean isReady) implements PodState {}

  /** It is being deleted, evicted or pre-empted, and has its grace period left. */
  record Leaving(String reason) implements PodState {}

  /**
   * @param isOwnDoing false if the cluster took it away, which is no fault of its tasks
   */
  record Ended(String reason, boolean isOwnDoing, int exitCode) implements PodState {}

  static Ended deleted(String podName) {
    return new Ended("The pod " + podName + " was deleted.", false, 1);
  }
}
