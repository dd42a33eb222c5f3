package dev.firesteel.deploy.master;

import dev.firesteel.deploy.master.MasterCommand.Erase;
import dev.firesteel.deploy.master.MasterCommand.Log;
import dev.firesteel.deploy.master.MasterCommand.Store;
import dev.firesteel.deploy.master.MasterCommand.TellApplication;
import dev.firesteel.deploy.master.MasterCommand.TellWorker;
import dev.firesteel.deploy.master.Stored.Counters;
import dev.firesteel.deploy.protocol.Timestamps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the parts of {@link MasterState} share: the rules, the Workers, the counters, and what has
 * yet to be stored and told.
 *
 * <p>Writes are ordered so that the store is sound after each one: a Worker is stored before
 * anything is placed on it and erased after all has left it, and what frees resources is stored
 * before what takes them.
 */
final class ClusterState<L> {
  private static final String COUNTERS_KEY = "counters";

  final MasterRules rules;
  final long term;
  final long startEpochMillis;
  final Map<String, WorkerInfo<L>> workers = new LinkedHashMap<>();
  private final List<MasterCommand<L>> writes = new ArrayList<>();
  private final List<MasterCommand<L>> afterWrites = new ArrayList<>();
  private final Set<ApplicationInfo<L>> applicationsToStore = new LinkedHashSet<>();
  private final Set<DriverInfo<L>> driversToStore = new LinkedHashSet<>();
  private final List<String> keysToEraseLast = new ArrayList<>();
  private final Set<WorkerInfo<L>> workersToTell = new LinkedHashSet<>();
  private final Set<ApplicationInfo<L>> applicationsToTell = new LinkedHashSet<>();
  private int applicationCount;
  private int driverCount;
  private long revision;
  private boolean placementDue;

  ClusterState(MasterRules rules, long term, Counters counters, long startEpochMillis) {
    this.rules = rules;
    this.term = term;
    this.applicationCount = counters.applications();
    this.driverCount = counters.drivers();
    this.startEpochMillis = startEpochMillis;
  }

  String newApplicationId(long now) {
    return newId("app-", applicationCount++, now);
  }

  String newDriverId(long now) {
    return newId("driver-", driverCount++, now);
  }

  void add(WorkerInfo<L> worker) {
    workers.put(worker.id, worker);
    writes.add(new Store<>(worker.id, WorkerInfo.entryOf(worker.description())));
    placeSoon();
  }

  void changed(ApplicationInfo<L> application) {
    applicationsToStore.add(application);
    placeSoon();
  }

  void changed(DriverInfo<L> driver) {
    driversToStore.add(driver);
    placeSoon();
  }

  void erase(WorkerInfo<L> worker) {
    workers.remove(worker.id);
    workersToTell.remove(worker);
    keysToEraseLast.add(worker.id);
  }

  void erase(ApplicationInfo<L> application) {
    applicationsToStore.remove(application);
    applicationsToTell.remove(application);
    writes.add(new Erase<>(application.id));
  }

  void erase(DriverInfo<L> driver) {
    driversToStore.remove(driver);
    writes.add(new Erase<>(driver.id));
  }

  void tell(WorkerInfo<L> worker) {
    workersToTell.add(worker);
  }

  void tell(ApplicationInfo<L> application) {
    applicationsToTell.add(application);
  }

  void issue(MasterCommand<L> command) {
    afterWrites.add(command);
  }

  void inform(String text) {
    issue(new Log<>(false, text));
  }

  void warn(String text) {
    issue(new Log<>(true, text));
  }

  void placeSoon() {
    placementDue = true;
  }

  /** Runs the placement if one is due, and hands over all that is to be done. */
  List<MasterCommand<L>> settle(Runnable placement, Optional<String> webUiUrl) {
    storeChanges();
    if (placementDue) {
      placement.run();
      placementDue = false;
      storeChanges();
    }
    List<MasterCommand<L>> commands = new ArrayList<>(writes);
    commands.addAll(afterWrites);
    for (WorkerInfo<L> worker : workersToTell) {
      L link = worker.link();
      if (link != null) {
        commands.add(new TellWorker<>(link, worker.assignment(term, ++revision, webUiUrl)));
      }
    }
    for (ApplicationInfo<L> application : applicationsToTell) {
      L link = application.link();
      if (link != null) {
        commands.add(new TellApplication<>(link, application.status(term)));
      }
    }
    writes.clear();
    afterWrites.clear();
    workersToTell.clear();
    applicationsToTell.clear();
    return commands;
  }

  private void storeChanges() {
    for (ApplicationInfo<L> application : applicationsToStore) {
      writes.add(new Store<>(application.id, application.entry()));
    }
    for (DriverInfo<L> driver : driversToStore) {
      writes.add(new Store<>(driver.id, driver.entry()));
    }
    for (String key : keysToEraseLast) {
      writes.add(new Erase<>(key));
    }
    applicationsToStore.clear();
    driversToStore.clear();
    keysToEraseLast.clear();
  }

  private String newId(String prefix, int count, long now) {
    writes.add(new Store<>(COUNTERS_KEY, new Counters(applicationCount, driverCount)));
    String number = Integer.toString(count);
    String padding = "0".repeat(Math.max(0, 4 - number.length()));
    return prefix + Timestamps.compact(startEpochMillis + now) + "-" + padding + number;
  }
}
