package dev.firesteel.dev.simulation.cluster;

import dev.firesteel.deploy.protocol.ExecutorId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Checks that ids are used once, and that no executor starts before its driver would let it in. */
final class Admissions {
  private final Map<String, SimulatedDriver> drivers = new HashMap<>();
  private final Set<ExecutorId> launched = new HashSet<>();

  void admit(String applicationId, SimulatedDriver driver) {
    if (drivers.put(applicationId, driver) != null) {
      throw new AssertionError(applicationId + " was given out twice");
    }
  }

  SimulatedDriver launch(ExecutorId executor) {
    if (!launched.add(executor)) {
      throw new AssertionError("executor " + executor + " was launched twice");
    }
    SimulatedDriver driver = drivers.get(executor.applicationId());
    if (driver == null) {
      throw new AssertionError("executor " + executor + " was launched before it was admitted");
    }
    return driver;
  }
}
