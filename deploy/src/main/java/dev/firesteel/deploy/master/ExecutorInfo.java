package dev.firesteel.deploy.master;

import dev.firesteel.deploy.protocol.ExecutorSpec;

/** The Master's view of one executor, from its placement to its loss. */
final class ExecutorInfo<L> {
  final ExecutorSpec spec;
  final ApplicationInfo<L> application;
  final WorkerInfo<L> worker;
  final long placedAt;
  private boolean connected;

  ExecutorInfo(
      ExecutorSpec spec, ApplicationInfo<L> application, WorkerInfo<L> worker, long placedAt) {
    this.spec = spec;
    this.application = application;
    this.worker = worker;
    this.placedAt = placedAt;
  }

  void reachedDriver() {
    if (!connected) {
      connected = true;
      application.crashes.launchedWell(worker.id);
    }
  }

  boolean hasReachedDriver() {
    return connected;
  }
}
