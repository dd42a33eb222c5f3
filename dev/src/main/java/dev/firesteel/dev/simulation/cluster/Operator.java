package dev.firesteel.dev.simulation.cluster;

import dev.firesteel.deploy.protocol.DriverDescription;
import dev.firesteel.deploy.protocol.DriverState;
import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.deploy.protocol.MasterMessage.KillDriver;
import dev.firesteel.deploy.protocol.MasterMessage.Outcome;
import dev.firesteel.deploy.protocol.MasterMessage.SubmitDriver;
import dev.firesteel.deploy.protocol.MasterSnapshot;
import dev.firesteel.deploy.protocol.MasterSnapshot.DriverSummary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Submits and kills cluster-mode drivers, and remembers what Masters have promised. */
final class Operator extends Client {
  private final List<String> submitted = new ArrayList<>();
  private final Set<String> killed = new HashSet<>();

  Operator(World world) {
    super(world);
  }

  void submit(SimulatedMaster master) {
    Map<String, String> settings =
        Map.of(
            "spark.driver.memory",
            "512m",
            "spark.driver.supervise",
            Boolean.toString(world.between(0, 3) > 0),
            "spark.driver.resource.gpu.amount",
            world.between(0, 3) == 0 ? "1" : "0");
    ask(
            master,
            new SubmitDriver(new DriverDescription("a.jar", "Main", List.of(), settings, Map.of())))
        .ifPresent(submitted::add);
  }

  void kill(SimulatedMaster master) {
    if (!submitted.isEmpty()) {
      ask(master, new KillDriver(world.oneOf(submitted))).ifPresent(killed::add);
    }
  }

  /** For a cluster with recovery: no driver is forgotten, and none that was killed is back. */
  void checkPromises(MasterSnapshot snapshot) {
    Map<String, DriverState> states = new HashMap<>();
    snapshot.activeDrivers().forEach(driver -> states.put(driver.id(), driver.state()));
    snapshot.completedDrivers().forEach(driver -> states.put(driver.id(), driver.state()));
    for (String id : submitted) {
      if (!states.containsKey(id)
          || (killed.contains(id) && states.get(id) != DriverState.KILLED)) {
        throw new AssertionError(id + " was acknowledged, and is now " + states.get(id));
      }
    }
  }

  @Override
  void onConnected() {}

  @Override
  void onMessage(Object message, int master) {
    throw new AssertionError("an operator was sent " + message);
  }

  @Override
  void onDisconnected(int master) {}

  private Optional<String> ask(SimulatedMaster master, MasterMessage action) {
    return master
        .receive(action, new Link(world, this, master, 0))
        .filter(Outcome::success)
        .flatMap(Outcome::driver)
        .map(DriverSummary::id);
  }
}
