package dev.firesteel.deploy.ui;

import dev.firesteel.deploy.protocol.MasterSnapshot;
import dev.firesteel.deploy.protocol.MasterSnapshot.WorkerStatus;
import dev.firesteel.deploy.protocol.MasterSnapshot.WorkerSummary;
import java.util.List;
import java.util.function.ToLongFunction;

/** What the Workers that take new work offer together, and how much of it is in use. */
record Capacity(List<WorkerSummary> workers) {
  static Capacity of(MasterSnapshot master) {
    return new Capacity(
        master.workers().stream().filter(worker -> worker.state() == WorkerStatus.ALIVE).toList());
  }

  long cores() {
    return sum(worker -> worker.description().offered().cores());
  }

  long coresUsed() {
    return sum(worker -> worker.used().cores());
  }

  long memoryMiB() {
    return sum(worker -> worker.description().offered().memoryMiB());
  }

  long memoryUsedMiB() {
    return sum(worker -> worker.used().memoryMiB());
  }

  private long sum(ToLongFunction<WorkerSummary> amount) {
    return workers.stream().mapToLong(amount).sum();
  }
}
