package dev.firesteel.dev.simulation.cluster;

import dev.firesteel.deploy.protocol.ApplicationDescription;
import dev.firesteel.deploy.protocol.ExecutorSpec;
import dev.firesteel.deploy.protocol.Resources;
import java.util.List;
import java.util.Optional;

/** The rules that a cluster has to keep. */
record Inspector(
    SimulatedMaster master, List<SimulatedWorker> workers, List<SimulatedDriver> drivers) {
  private static final Resources NOTHING = new Resources(0, 0);

  /** Holds after every step. */
  void checkBookings() {
    for (SimulatedWorker worker : workers) {
      if (!worker.free().covers(NOTHING)) {
        throw new AssertionError(worker.id + " runs more than its " + worker.offered);
      }
      Resources unbooked = worker.offered;
      for (ExecutorSpec executor : master.assignmentOf(worker)) {
        unbooked = unbooked.minus(executor.resources());
      }
      if (!unbooked.covers(NOTHING)) {
        throw new AssertionError(worker.id + " is booked past its " + worker.offered);
      }
    }
    for (SimulatedDriver driver : drivers) {
      if (master.coresBookedFor(driver.id()) > driver.description.maxCores().orElseThrow()) {
        throw new AssertionError(driver.id() + " has more cores than it may");
      }
    }
  }

  /** What keeps the cluster from being at rest, as it must come to be once nothing goes wrong. */
  Optional<String> unrest() {
    for (SimulatedWorker worker : workers) {
      List<ExecutorSpec> assigned = master.assignmentOf(worker);
      for (SimulatedExecutor executor : worker.processes()) {
        if (!executor.isUseful() || !assigned.contains(executor.spec)) {
          return Optional.of("executor " + executor.spec.id() + " is an orphan");
        }
      }
      if (assigned.size() > worker.processes().size()) {
        return Optional.of(worker.id + " does not run all that the Master counts on");
      }
    }
    for (SimulatedDriver driver : drivers) {
      if (!driver.isRegistered()) {
        return Optional.of("a driver is not registered");
      }
      if (couldHaveMore(driver)) {
        return Optional.of(driver.id() + " lacks an executor for which there is room");
      }
    }
    return Optional.empty();
  }

  private boolean couldHaveMore(SimulatedDriver driver) {
    ApplicationDescription wish = driver.description;
    int cores = 0;
    boolean room = false;
    for (SimulatedWorker worker : workers) {
      int coresHere = 0;
      for (SimulatedExecutor executor : worker.processes()) {
        coresHere += executor.driver == driver ? executor.spec.resources().cores() : 0;
      }
      cores += coresHere;
      room |=
          worker.free().covers(wish.smallestExecutor())
              && (coresHere == 0 || !wish.takesFreeCores());
    }
    return room && cores + wish.smallestExecutor().cores() <= wish.maxCores().orElseThrow();
  }
}
