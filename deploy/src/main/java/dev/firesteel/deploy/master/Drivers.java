package dev.firesteel.deploy.master;

import dev.firesteel.common.LogTail;
import dev.firesteel.core.cluster.ApplicationOutcome;
import dev.firesteel.core.cluster.ApplicationOutcome.Kind;
import dev.firesteel.deploy.master.Stored.DriverEntry;
import dev.firesteel.deploy.protocol.DriverDescription;
import dev.firesteel.deploy.protocol.DriverSettings;
import dev.firesteel.deploy.protocol.DriverState;
import dev.firesteel.deploy.protocol.MasterMessage.Outcome;
import dev.firesteel.deploy.protocol.MasterSnapshot.DriverSummary;
import dev.firesteel.deploy.protocol.ProcessExit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The Master's state of cluster-mode drivers.
 *
 * <ul>
 *   <li>A driver is SUBMITTED until a Worker has room, and then RUNNING. Drivers go before
 *       executors, in the order they came, but one that does not fit holds up no other.
 *   <li>It ends FINISHED or FAILED by its exit code, KILLED on request, and in ERROR if it cannot
 *       start or its Worker is lost.
 *   <li>A supervised one that fails or loses its Worker is RELAUNCHING instead, under the same id.
 * </ul>
 */
final class Drivers<L> {
  private final ClusterState<L> cluster;
  private final Applications<L> applications;
  private final Map<String, DriverInfo<L>> active = new LinkedHashMap<>();
  private final Map<String, DriverInfo<L>> completed = new LinkedHashMap<>();

  Drivers(ClusterState<L> cluster, Applications<L> applications) {
    this.cluster = cluster;
    this.applications = applications;
  }

  void restore(DriverEntry entry) {
    DriverInfo<L> driver = new DriverInfo<>(entry);
    if (entry.state().hasEnded()) {
      retire(driver);
      return;
    }
    active.put(driver.id, driver);
    if (entry.description() == null) {
      end(
          driver,
          DriverState.ERROR,
          Optional.empty(),
          "It was stored under another secret. Submit it again.");
    } else if (entry.state() == DriverState.RUNNING) {
      WorkerInfo<L> worker = cluster.workers.get(Objects.requireNonNull(entry.worker()).id());
      if (worker != null) {
        driver.occupy(worker);
      } else {
        strand(driver, "Its Worker is not in the store", 0);
      }
    }
  }

  Outcome submit(DriverDescription description, long now) {
    DriverSettings settings;
    try {
      settings = DriverSettings.of(description);
    } catch (Exception e) {
      return new Outcome(true, false, String.valueOf(e.getMessage()), Optional.empty());
    }
    DriverInfo<L> driver =
        new DriverInfo<>(
            new DriverEntry(
                cluster.newDriverId(now),
                description.mainClass(),
                cluster.startEpochMillis + now,
                settings.demand(),
                settings.supervised(),
                DriverState.SUBMITTED,
                0,
                null,
                Map.of(),
                null,
                "",
                description));
    active.put(driver.id, driver);
    cluster.changed(driver);
    cluster.inform("Accepted " + driver.id + ": " + description.mainClass());
    return success("Driver successfully submitted as " + driver.id, driver);
  }

  void runs(String id, String applicationId) {
    DriverInfo<L> driver = active.get(id);
    if (driver != null && driver.worker() != null) {
      driver.runs(applicationId);
    }
  }

  Outcome status(String id) {
    DriverInfo<L> driver = active.getOrDefault(id, completed.get(id));
    return driver != null
        ? success("", driver)
        : new Outcome(true, false, "Driver " + id + " does not exist", Optional.empty());
  }

  Outcome kill(String id) {
    DriverInfo<L> driver = active.get(id);
    if (driver == null) {
      return new Outcome(
          true,
          false,
          "Driver " + id + " has already finished or does not exist",
          Optional.empty());
    }
    end(driver, DriverState.KILLED, Optional.empty(), "");
    return success("Kill request for " + id + " submitted", driver);
  }

  Outcome killAll() {
    for (String id : new ArrayList<>(active.keySet())) {
      kill(id);
    }
    return new Outcome(true, true, "Kill request for all drivers submitted", Optional.empty());
  }

  void clearCompleted() {
    for (DriverInfo<L> driver : completed.values()) {
      cluster.erase(driver);
    }
    completed.clear();
  }

  void exited(WorkerInfo<L> worker, ProcessExit exit, long now) {
    DriverInfo<L> driver = active.get(exit.id().ownerId());
    if (driver == null || driver.worker() != worker || !driver.attempt().equals(exit.id())) {
      return;
    }
    boolean started = exit.code().isPresent();
    if (started && exit.code().get() == 0) {
      end(driver, DriverState.FINISHED, exit.code(), "");
    } else if (driver.supervised && (started || exit.id().number() > 0)) {
      // A jar that is missing at the first attempt is a mistake, and at a later one an accident.
      relaunch(driver, exit.code(), exit.reason(), now);
    } else {
      end(driver, started ? DriverState.FAILED : DriverState.ERROR, exit.code(), exit.reason());
    }
  }

  void workerLost(WorkerInfo<L> worker, String reason, long now) {
    for (DriverInfo<L> driver : new ArrayList<>(active.values())) {
      if (driver.worker() == worker) {
        strand(driver, reason, now);
      }
    }
  }

  void place(long now) {
    int running = 0;
    for (DriverInfo<L> driver : active.values()) {
      running += driver.worker() == null ? 0 : 1;
    }
    for (DriverInfo<L> driver : active.values()) {
      if (driver.isDue(now) && running >= cluster.rules.maxDrivers()) {
        driver.explainWait("As many drivers run as spark.deploy.maxDrivers allows.");
      } else if (driver.isDue(now) && tryToLaunch(driver, now)) {
        running++;
      }
    }
  }

  List<DriverSummary> activeSummaries() {
    return active.values().stream().map(driver -> driver.summary(cluster.workers)).toList();
  }

  List<DriverSummary> completedSummaries() {
    return completed.values().stream().map(driver -> driver.summary(cluster.workers)).toList();
  }

  private boolean tryToLaunch(DriverInfo<L> driver, long now) {
    int preference = cluster.rules.spreadOutDrivers() ? 1 : -1;
    WorkerInfo<L> best = null;
    for (WorkerInfo<L> worker : cluster.workers.values()) {
      if (worker.hasRoomFor(driver.demand)
          && (best == null || preference * (worker.free().cores() - best.free().cores()) > 0)) {
        best = worker;
      }
    }
    if (best == null) {
      driver.explainWait("No Worker has " + driver.demand + " free.");
      return false;
    }
    driver.launch(best, now);
    cluster.changed(driver);
    cluster.tell(best);
    cluster.inform("Placed " + driver.id + " on " + best.id + ".");
    return true;
  }

  private void strand(DriverInfo<L> driver, String reason, long now) {
    if (driver.supervised) {
      relaunch(driver, Optional.empty(), reason, now);
    } else {
      end(driver, DriverState.ERROR, Optional.empty(), reason);
    }
  }

  private void relaunch(DriverInfo<L> driver, Optional<Integer> code, String reason, long now) {
    noteDeparture(driver, DriverState.FAILED, reason);
    long pause = driver.awaitRelaunch(code, reason, now);
    cluster.warn(driver.id + " has failed, and starts again in " + pause / 1000 + " s.");
  }

  private void end(DriverInfo<L> driver, DriverState state, Optional<Integer> code, String reason) {
    noteDeparture(driver, state, reason);
    driver.end(state, code, reason);
    active.remove(driver.id);
    retire(driver);
    // A failure's reason quotes the program's output, which does not belong in this log.
    cluster.inform(driver.id + " is " + state + (state == DriverState.ERROR ? ": " + reason : "."));
  }

  private void noteDeparture(DriverInfo<L> driver, DriverState state, String reason) {
    driver
        .takeApplication()
        .ifPresent(id -> applications.correct(id, own -> outcomeOf(own, state, reason)));
    cluster.changed(driver);
    WorkerInfo<L> worker = driver.worker();
    if (worker != null) {
      cluster.tell(worker);
    }
  }

  /** An exit code knows more than a context, which the program may have stopped long before. */
  private static ApplicationOutcome outcomeOf(
      ApplicationOutcome own, DriverState driver, String reason) {
    if (driver == DriverState.KILLED) {
      return ApplicationOutcome.killed("Its driver was killed.");
    } else if (driver == DriverState.FINISHED) {
      return own.kind() == Kind.UNKNOWN ? new ApplicationOutcome(Kind.FINISHED, "") : own;
    }
    boolean explained = own.kind() == Kind.FAILED || own.equals(Applications.KILLED_BY_OPERATOR);
    return explained
        ? own
        : ApplicationOutcome.failed("Its driver failed. " + LogTail.removeFrom(reason));
  }

  private void retire(DriverInfo<L> driver) {
    completed.put(driver.id, driver);
    if (completed.size() > cluster.rules.retainedDrivers()) {
      DriverInfo<L> oldest = completed.values().iterator().next();
      completed.remove(oldest.id);
      cluster.erase(oldest);
    }
  }

  private Outcome success(String message, DriverInfo<L> driver) {
    return new Outcome(true, true, message, Optional.of(driver.summary(cluster.workers)));
  }
}
