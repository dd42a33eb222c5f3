package dev.firesteel.deploy.master;

import dev.firesteel.deploy.protocol.MasterSnapshot.ExecutorState;
import dev.firesteel.deploy.protocol.MasterSnapshot.ExecutorSummary;
import dev.firesteel.deploy.protocol.ProcessId;
import dev.firesteel.deploy.protocol.Resources;

/** The Master's view of one executor, from its placement to its loss. */
final class ExecutorInfo<L> {
  final ProcessId id;
  final Resources resources;
  final ApplicationInfo<L> application;
  final WorkerInfo<L> worker;
  final long placedAt;
  private boolean connected;

  ExecutorInfo(
      ProcessId id,
      Resources resources,
      ApplicationInfo<L> application,
      WorkerInfo<L> worker,
      long placedAt) {
    this.id = id;
    this.resources = resources;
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

  ExecutorSummary summary(ExecutorState state, String note) {
    return new ExecutorSummary(id.number(), worker.description(), resources, state, note);
  }

  ExecutorSummary summary() {
    ExecutorState state = connected ? ExecutorState.RUNNING : ExecutorState.LAUNCHING;
    return summary(worker.isDraining() ? ExecutorState.DECOMMISSIONED : state, "");
  }

  boolean hasReachedDriver() {
    return connected;
  }
}
