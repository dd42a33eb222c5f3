package dev.firesteel.deploy.master;

import dev.firesteel.deploy.protocol.Demand;
import dev.firesteel.deploy.protocol.Resources;
import java.util.Collection;

/** Why an application has no executor at all, in words for its user. */
record Shortage(Kind kind, String explanation) {
  enum Kind {
    /** Passes when another application ends. */
    BUSY,
    /** Passes only if a suitable Worker joins. */
    NO_WORKER_FITS,
    CRASHES,
    LIMIT_TOO_LOW
  }

  static <L> Shortage of(
      ApplicationInfo<L> application, Collection<WorkerInfo<L>> workers, long now) {
    Demand needed = application.smallestExecutor;
    if (application.coresLacking() < needed.cores()) {
      return new Shortage(
          Kind.LIMIT_TOO_LOW,
          "An executor needs "
              + needed.cores()
              + " cores, but the application may have only "
              + application.coresLacking()
              + ". Raise spark.cores.max, or lower spark.executor.cores.");
    }
    boolean anyFits = false;
    for (WorkerInfo<L> worker : workers) {
      if (!worker.isDraining() && worker.offered.meets(needed)) {
        anyFits = true;
        if (!application.crashes.rulesOut(worker.id, now)) {
          return new Shortage(Kind.BUSY, "No Worker has " + needed + " free.");
        }
      }
    }
    return anyFits
        ? new Shortage(Kind.CRASHES, application.crashes.describe())
        : new Shortage(Kind.NO_WORKER_FITS, describeMisfit(needed, workers));
  }

  private static <L> String describeMisfit(Demand needed, Collection<WorkerInfo<L>> workers) {
    Resources largest = null;
    for (WorkerInfo<L> worker : workers) {
      if (!worker.isDraining()
          && (largest == null || worker.offered.memoryMiB() > largest.memoryMiB())) {
        largest = worker.offered;
      }
    }
    if (largest == null) {
      return "The Master has no Workers. Start one.";
    }
    return "No Worker can ever run an executor with "
        + needed
        + ": the one with most memory has "
        + largest
        + ". Lower spark.executor.memory, spark.executor.cores"
        + (needed.amounts().isEmpty() ? "" : ", spark.executor.resource.*.amount")
        + " or spark.task.cpus, or start a larger Worker.";
  }
}
