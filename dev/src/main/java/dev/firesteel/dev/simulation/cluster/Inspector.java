package dev.firesteel.dev.simulation.cluster;

import dev.firesteel.deploy.protocol.ApplicationDescription;
import dev.firesteel.deploy.protocol.DriverState;
import dev.firesteel.deploy.protocol.MasterSnapshot;
import dev.firesteel.deploy.protocol.MasterSnapshot.ApplicationSummary;
import dev.firesteel.deploy.protocol.MasterSnapshot.DriverSummary;
import dev.firesteel.deploy.protocol.MasterSnapshot.ExecutorSummary;
import dev.firesteel.deploy.protocol.ProcessId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The rules that a cluster has to keep over time. */
final class Inspector {
  /** A Worker's patience, a deposed leader's last words, a late message and a slow kill. */
  private static final int MOST_SECONDS_RUNNING_TWICE = 45;

  private final List<SimulatedWorker> workers;
  private final List<SimulatedApplication> applications;
  private final Map<ProcessId, Integer> secondsSuperseded = new HashMap<>();

  Inspector(List<SimulatedWorker> workers, List<SimulatedApplication> applications) {
    this.workers = workers;
    this.applications = applications;
  }

  /** To be called once a second. */
  void checkThatNoDriverRunsTwiceForLong() {
    List<ProcessId> attempts = new ArrayList<>();
    for (SimulatedWorker worker : workers) {
      for (SimulatedProcess process : worker.processes()) {
        if (process.application == null) {
          attempts.add(process.spec.id());
        }
      }
    }
    attempts.sort(null);
    for (int i = 1; i < attempts.size(); i++) {
      ProcessId earlier = attempts.get(i - 1);
      if (earlier.ownerId().equals(attempts.get(i).ownerId())
          && secondsSuperseded.merge(earlier, 1, Integer::sum) > MOST_SECONDS_RUNNING_TWICE) {
        throw new AssertionError(earlier + " still runs beside " + attempts.get(i));
      }
    }
  }

  /** What keeps the cluster from being at rest, as it must come to be once nothing goes wrong. */
  Optional<String> unrest(MasterSnapshot snapshot) {
    if (snapshot.status() != MasterSnapshot.Status.ALIVE) {
      return Optional.of("the leader is " + snapshot.status());
    }
    Map<ProcessId, String> booked = new HashMap<>();
    Set<String> registered = new HashSet<>();
    for (ApplicationSummary application : snapshot.activeApplications()) {
      registered.add(application.id());
      for (ExecutorSummary executor : application.executors()) {
        if (!executor.state().hasEnded()) {
          booked.put(new ProcessId(application.id(), executor.id()), executor.worker().id());
        }
      }
    }
    for (DriverSummary driver : snapshot.activeDrivers()) {
      if (driver.state() == DriverState.RUNNING) {
        booked.put(
            new ProcessId(driver.id(), driver.attempts() - 1), driver.worker().orElseThrow().id());
      } else if (workers.stream().anyMatch(worker -> worker.free().meets(driver.demand()))) {
        return Optional.of(driver.id() + " waits although there is room");
      }
    }
    for (SimulatedApplication application : applications) {
      if (!application.isAlive() || !registered.contains(application.id())) {
        return Optional.of("an application is not registered");
      }
      if (couldHaveMore(application)) {
        return Optional.of(application.id() + " lacks an executor for which there is room");
      }
    }
    return compareWithProcesses(booked);
  }

  private Optional<String> compareWithProcesses(Map<ProcessId, String> booked) {
    for (SimulatedWorker worker : workers) {
      if (worker.isDraining()) {
        return Optional.of(worker.id + " is still draining");
      }
      for (SimulatedProcess process : worker.processes()) {
        if (!process.isUseful() || !worker.id.equals(booked.remove(process.spec.id()))) {
          return Optional.of(process.spec.id() + " is an orphan");
        }
      }
    }
    return booked.isEmpty()
        ? Optional.empty()
        : Optional.of(booked + " is booked but does not run");
  }

  private boolean couldHaveMore(SimulatedApplication application) {
    ApplicationDescription wish = application.description;
    int cores = 0;
    int count = 0;
    boolean room = false;
    for (SimulatedWorker worker : workers) {
      int countBefore = count;
      for (SimulatedProcess process : worker.processes()) {
        if (process.application == application) {
          cores += process.spec.resources().cores();
          count++;
        }
      }
      room |=
          worker.free().meets(wish.smallestExecutor())
              && (count == countBefore || !wish.takesFreeCores());
    }
    return room
        && count < application.wanted()
        && cores + wish.smallestExecutor().cores() <= wish.maxCores().orElseThrow();
  }
}
