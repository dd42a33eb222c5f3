package dev.firesteel.dev.simulation.cluster;

import dev.firesteel.common.Settings;
import dev.firesteel.deploy.protocol.ApplicationDescription;
import dev.firesteel.deploy.protocol.Demand;
import dev.firesteel.deploy.protocol.LaunchOptions;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.rpc.RpcAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A minute in which processes crash, freeze and drain, leaders are deposed and messages go astray,
 * and then a calm in which the cluster has to come to rest and stay there. Whatever crashes is
 * started again. With recovery, a change of leader in the calm must then cost nothing.
 */
public final class ClusterSimulation {
  private static final long SECOND = 1_000;
  private static final int STORMY_SECONDS = 60;

  /** Longer than a message can be late plus the longest timeout, so nothing is still pending. */
  private static final int SECONDS_AT_REST = 25;

  private static final int MOST_CALM_SECONDS = 240;
  private static final Settings TIMEOUTS =
      Settings.of(
          Map.of(
              "spark.worker.timeout", "8s",
              "spark.firesteel.worker.drainTimeout", "10s",
              "spark.firesteel.deploy.applicationTimeout", "12s",
              "spark.firesteel.deploy.launchTimeout", "10s",
              "spark.firesteel.deploy.workerWait", "10s"));
  private static final LaunchOptions LAUNCH =
      new LaunchOptions(new RpcAddress("driver", 1), "netty", List.of(), List.of(), "", Map.of());

  private final World world;
  private final Settings settings;
  private final boolean recovery;
  private final Operator operator;
  private final SimulatedStore store = new SimulatedStore();
  private final Admissions admissions = new Admissions();
  private final List<SimulatedMaster> masters = new ArrayList<>();
  private final List<SimulatedWorker> workers = new ArrayList<>();
  private final List<SimulatedApplication> applications = new ArrayList<>();
  private final Inspector inspector = new Inspector(workers, applications);
  private int workersStarted;
  private String lastEnding = "";

  private ClusterSimulation(long seed) {
    world = new World(seed);
    settings = TIMEOUTS.with("spark.deploy.spreadOutApps", Boolean.toString(world.coin()));
    recovery = world.between(0, 3) > 0;
    operator = new Operator(world);
  }

  /** Throws an {@link AssertionError} that names the seed if a rule is broken. */
  public static void run(long seed) {
    ClusterSimulation simulation = new ClusterSimulation(seed);
    try {
      simulation.populate();
      simulation.storm();
      simulation.calm();
      if (simulation.recovery) {
        simulation.changeLeaderAtNoCost();
      }
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError(
          "Cluster simulation, seed " + seed + ", at " + simulation.world.now() + " ms: " + e, e);
    }
  }

  private void populate() {
    for (int left = recovery ? world.between(1, 2) : 1; left > 0; left--) {
      masters.add(newMaster());
    }
    for (int left = world.between(1, 4); left > 0; left--) {
      // The first has a GPU, so that every application can be served.
      List<String> gpus =
          List.of("0", "1", "2").subList(0, world.between(workers.isEmpty() ? 1 : 0, 3));
      workers.add(
          newWorker(
              new Resources(world.between(2, 6), 1024 * world.between(2, 6), Map.of("gpu", gpus))));
    }
    for (int left = world.between(1, 3); left > 0; left--) {
      applications.add(newApplication());
    }
  }

  private void storm() {
    int faultPercent = world.between(5, 50);
    for (int second = 0; second < STORMY_SECONDS; second++) {
      passOneSecond();
      if (world.mishap(faultPercent)) {
        breakSomething();
      }
      if (world.mishap(15)) {
        operate();
      }
    }
  }

  private void calm() {
    world.calm();
    // One that wants no executor would never notice that a Master without recovery is gone.
    applications.forEach(application -> application.want(Math.max(1, application.wanted())));
    int secondsAtRest = 0;
    String lastUnrest = "";
    for (int second = 0; secondsAtRest < SECONDS_AT_REST; second++) {
      if (second == MOST_CALM_SECONDS) {
        throw new AssertionError(
            "no rest: " + lastUnrest + " (the last application to end: " + lastEnding + ")");
      }
      passOneSecond();
      Optional<String> unrest = inspector.unrest(leader().snapshot());
      secondsAtRest = unrest.isPresent() ? 0 : secondsAtRest + 1;
      lastUnrest = unrest.orElse(lastUnrest);
    }
  }

  private void changeLeaderAtNoCost() {
    int lossesBefore = world.losses();
    if (world.coin()) {
      leader().crash();
    } else {
      elect(world.oneOf(masters));
    }
    for (int second = 0; second < 12; second++) {
      passOneSecond();
    }
    Optional<String> unrest = inspector.unrest(leader().snapshot());
    if (world.losses() > lossesBefore || unrest.isPresent()) {
      throw new AssertionError(
          "a change of leader had a cost: " + unrest.orElse("a process was lost"));
    }
    operator.checkPromises(leader().snapshot());
  }

  private void passOneSecond() {
    for (SimulatedMaster master : masters) {
      world.after(world.between(0, 500), master::tick);
    }
    for (SimulatedWorker worker : workers) {
      world.after(world.between(0, 500), () -> worker.tick(masters));
    }
    for (SimulatedApplication application : applications) {
      world.after(world.between(0, 500), () -> application.tick(masters));
    }
    world.run(SECOND);
    inspector.checkThatNoDriverRunsTwiceForLong();
    restartTheDead();
  }

  private void restartTheDead() {
    masters.replaceAll(old -> old.isAlive() || world.mishap(70) ? old : newMaster());
    if (recovery && masters.stream().noneMatch(SimulatedMaster::leads) && !world.mishap(50)) {
      elect(world.oneOf(masters));
    }
    workers.replaceAll(old -> old.isAlive() || world.mishap(70) ? old : newWorker(old.offered));
    for (int i = 0; i < applications.size(); i++) {
      if (!applications.get(i).isAlive()) {
        lastEnding = applications.set(i, newApplication()).ending();
      }
    }
  }

  private void elect(SimulatedMaster winner) {
    if (winner.isAlive()) {
      winner.elect();
      for (SimulatedMaster master : masters) {
        world.after(world.between(0, 10_000), master::stepDownIfDeposed);
      }
    }
  }

  private void operate() {
    int action = world.between(0, 5);
    if (action < 2) {
      operator.submit(world.oneOf(masters));
    } else if (action < 3) {
      operator.kill(world.oneOf(masters));
    } else if (action < 4) {
      world.oneOf(workers).drain();
    } else {
      world.oneOf(applications).want(world.between(0, 4));
    }
  }

  private void breakSomething() {
    List<Link> links = world.oneOf(masters).openLinks();
    List<SimulatedProcess> processes = List.copyOf(world.oneOf(workers).processes());
    int fault = world.between(0, 23);
    if (fault < 1) {
      world.oneOf(masters).crash();
    } else if (fault < 4 && recovery) {
      elect(world.oneOf(masters));
    } else if (fault < 6) {
      world.oneOf(workers).crash();
    } else if (fault < 7) {
      world.oneOf(workers).isolate(world.between(1, 80) * SECOND);
    } else if (fault < 8) {
      world.oneOf(applications).end("crashed");
    } else if (fault < 10) {
      world.oneOf(applications).finish();
    } else if (fault < 12 && !links.isEmpty()) {
      world.oneOf(links).cut();
    } else if (fault < 15 && !links.isEmpty()) {
      world.oneOf(links).mute(world.between(1, 15) * SECOND);
    } else if (fault < 18 && !processes.isEmpty()) {
      world.oneOf(processes).freeze();
    } else if (!processes.isEmpty()) {
      world.oneOf(processes).exit(world.between(0, 2));
    }
  }

  private SimulatedMaster leader() {
    return masters.stream().filter(SimulatedMaster::leads).findAny().orElseThrow();
  }

  private SimulatedMaster newMaster() {
    SimulatedMaster master = new SimulatedMaster(world, settings, store, admissions);
    if (!recovery) {
      master.leadAlone();
    }
    return master;
  }

  private SimulatedWorker newWorker(Resources offered) {
    return new SimulatedWorker("worker-" + workersStarted++, offered, world, admissions, settings);
  }

  private SimulatedApplication newApplication() {
    Demand smallest =
        new Demand(
            world.between(1, 2),
            512 * world.between(1, 4),
            world.between(0, 2) == 0 ? Map.of("gpu", 1) : Map.of());
    ApplicationDescription description =
        new ApplicationDescription(
            "simulated", "user", smallest, world.coin(), Optional.of(world.between(2, 8)), LAUNCH);
    return new SimulatedApplication(description, world, admissions, settings);
  }
}
