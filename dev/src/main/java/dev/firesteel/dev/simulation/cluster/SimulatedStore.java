package dev.firesteel.dev.simulation.cluster;

import dev.firesteel.deploy.master.Stored;
import dev.firesteel.deploy.master.Stored.ApplicationEntry;
import dev.firesteel.deploy.master.Stored.DriverEntry;
import dev.firesteel.deploy.master.Stored.ExecutorEntry;
import dev.firesteel.deploy.master.Stored.WorkerEntry;
import dev.firesteel.deploy.protocol.Demand;
import dev.firesteel.deploy.protocol.DriverState;
import dev.firesteel.deploy.protocol.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The recovery store. Since a leader may die after any write, it has to be sound after each. */
final class SimulatedStore {
  private final Map<String, Stored> entries = new TreeMap<>();
  private long term;

  long beginTerm() {
    return ++term;
  }

  long term() {
    return term;
  }

  List<Stored> entries() {
    return List.copyOf(entries.values());
  }

  void put(String key, Stored entry) {
    entries.put(key, entry);
    check();
  }

  void remove(String key) {
    entries.remove(key);
    check();
  }

  private void check() {
    Map<String, Resources> free = new HashMap<>();
    for (Stored stored : entries.values()) {
      if (stored instanceof ApplicationEntry application) {
        for (ExecutorEntry executor : application.executors()) {
          allot(executor.workerId(), executor.resources(), free);
        }
      } else if (stored instanceof DriverEntry driver && driver.state() == DriverState.RUNNING) {
        Demand demand = driver.demand();
        allot(
            Objects.requireNonNull(driver.worker()).id(),
            new Resources(demand.cores(), demand.memoryMiB(), driver.addresses()),
            free);
      }
    }
  }

  private void allot(String workerId, Resources resources, Map<String, Resources> free) {
    if (!(entries.get(workerId) instanceof WorkerEntry worker)) {
      throw new AssertionError("the stored state uses " + workerId + ", which it does not hold");
    }
    Resources left = free.getOrDefault(workerId, worker.offered());
    if (!left.covers(resources)) {
      throw new AssertionError(
          "the stored state uses " + workerId + " past its " + worker.offered());
    }
    free.put(workerId, left.minus(resources));
  }
}
