package dev.firesteel.dev.simulation.cluster;

import dev.firesteel.deploy.master.Stored.ApplicationEntry;
import dev.firesteel.deploy.master.Stored.ExecutorEntry;
import dev.firesteel.deploy.protocol.DriverSpec;
import dev.firesteel.deploy.protocol.ProcessId;
import dev.firesteel.deploy.protocol.ProcessSpec;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.deploy.protocol.WorkerMessage.Assignment;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The rules on what may be booked and launched, checked as it happens. */
final class Admissions {
  private final Map<String, SimulatedApplication> applications = new HashMap<>();
  private final Map<String, Integer> executorsPlaced = new HashMap<>();
  private final Set<ProcessId> launched = new HashSet<>();
  private final Set<String> drainingWorkers = new HashSet<>();

  void admit(String applicationId, SimulatedApplication application) {
    if (applications.put(applicationId, application) != null) {
      throw new AssertionError(applicationId + " was given out twice");
    }
  }

  void draining(String workerId) {
    drainingWorkers.add(workerId);
  }

  void launch(ProcessSpec process) {
    if (!launched.add(process.id())) {
      throw new AssertionError(process.id() + " was launched twice");
    }
    if (process instanceof DriverSpec driver && !driver.supervised() && driver.id().number() > 0) {
      throw new AssertionError(process.id() + " was started again without being supervised");
    }
  }

  SimulatedApplication applicationOf(ProcessId executor) {
    SimulatedApplication application = applications.get(executor.ownerId());
    if (application == null) {
      throw new AssertionError("executor " + executor + " was placed before it was admitted");
    }
    return application;
  }

  void checkAssignment(Assignment assignment, SimulatedWorker worker) {
    Resources unbooked = worker.offered;
    for (ProcessSpec process : assignment.processes()) {
      if (!unbooked.covers(process.resources())) {
        throw new AssertionError(worker.id + " is booked past its " + worker.offered);
      }
      unbooked = unbooked.minus(process.resources());
    }
  }

  /** No placement takes an application past its limits, leaving aside executors that drain. */
  void checkLimits(ApplicationEntry entry) {
    Integer before = executorsPlaced.put(entry.id(), entry.executorsPlaced());
    if (before == null || before == entry.executorsPlaced()) {
      return;
    }
    int cores = 0;
    int count = 0;
    for (ExecutorEntry executor : entry.executors()) {
      if (!drainingWorkers.contains(executor.workerId())) {
        cores += executor.resources().cores();
        count++;
      }
    }
    SimulatedApplication application = applicationOf(new ProcessId(entry.id(), before));
    if (cores > application.description.maxCores().orElseThrow()
        || count > application.mostEverWanted()) {
      throw new AssertionError(entry.id() + " has more executors or cores than it may");
    }
  }
}
