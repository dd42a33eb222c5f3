package dev.firesteel.deploy.ui;

import dev.firesteel.deploy.protocol.MasterSnapshot;
import dev.firesteel.deploy.protocol.MasterSnapshot.ApplicationPhase;
import dev.firesteel.deploy.protocol.MasterSnapshot.ApplicationSummary;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.deploy.protocol.WorkerSnapshot;
import dev.firesteel.monitoring.ui.Metrics;
import java.util.List;

/** The Prometheus metrics of a Master and of a Worker, by Spark's names. */
final class ClusterMetrics {
  private ClusterMetrics() {}

  static Metrics ofMaster(MasterSnapshot master) {
    List<ApplicationSummary> applications = master.activeApplications();
    return new Metrics()
        .gauge("master_workers", master.workers().size())
        .gauge("master_aliveWorkers", Capacity.of(master).workers().size())
        .gauge("master_apps", applications.size())
        .gauge(
            "master_waitingApps",
            applications.stream()
                .filter(application -> application.state() == ApplicationPhase.WAITING)
                .count());
  }

  /** Spark puts each application's name into its metrics' names; labels can be queried. */
  static Metrics ofApplications(MasterSnapshot master, long now) {
    Metrics metrics = new Metrics();
    for (ApplicationSummary application : master.activeApplications()) {
      String[] labels = {
        "application_id", application.id(), "application_name", application.name()
      };
      metrics
          .gauge("application_cores", application.cores(), labels)
          .gauge("application_runtime_ms", MasterPages.millis(application, now), labels);
    }
    return metrics;
  }

  static Metrics ofWorker(WorkerSnapshot worker) {
    Resources free = worker.description().offered().minus(worker.used());
    return new Metrics()
        .gauge("worker_executors", worker.executors().size())
        .gauge("worker_coresUsed", worker.used().cores())
        .gauge("worker_coresFree", free.cores())
        .gauge("worker_memUsed_MB", worker.used().memoryMiB())
        .gauge("worker_memFree_MB", free.memoryMiB());
  }
}
