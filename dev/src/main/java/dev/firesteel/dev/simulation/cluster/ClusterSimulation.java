package dev.firesteel.dev.simulation.cluster;

import dev.firesteel.common.Settings;
import dev.firesteel.deploy.protocol.ApplicationDescription;
import dev.firesteel.deploy.protocol.LaunchOptions;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.rpc.RpcAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A minute in which processes crash and freeze and messages go astray, and then a calm in which the
 * cluster has to come to rest and stay there. Whatever crashes is started again.
 */
public final class ClusterSimulation {
  private static final long SECOND = 1_000;
  private static final int STORMY_SECONDS = 60;

  /** Longer than a message can be late plus the longest timeout, so nothing is still pending. */
  private static final int SECONDS_AT_REST = 25;

  private static final int MOST_CALM_SECONDS = 180;
  private static final Settings TIMEOUTS =
      Settings.of(
          Map.of(
              "spark.worker.timeout", "8s",
              "spark.firesteel.deploy.applicationTimeout", "12s",
              "spark.firesteel.deploy.launchTimeout", "10s",
              "spark.firesteel.deploy.workerWait", "10s"));
  private static final LaunchOptions LAUNCH =
      new LaunchOptions(new RpcAddress("driver", 1), "netty", List.of(), List.of(), "", Map.of());

  private final World world;
  private final Settings settings;
  private final Admissions admissions = new Admissions();
  private final List<SimulatedWorker> workers = new ArrayList<>();
  private final List<SimulatedDriver> drivers = new ArrayList<>();
  private SimulatedMaster master;
  private int workersStarted;
  private String lastEnding = "";

  private ClusterSimulation(long seed) {
    world = new World(seed);
    settings = TIMEOUTS.with("spark.deploy.spreadOutApps", Boolean.toString(world.coin()));
    master = new SimulatedMaster(world, settings);
  }

  /** Throws an {@link AssertionError} that names the seed if a rule is broken. */
  public static void run(long seed) {
    ClusterSimulation simulation = new ClusterSimulation(seed);
    try {
      simulation.populate();
      simulation.storm();
      simulation.calm();
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError(
          "Cluster simulation, seed " + seed + ", at " + simulation.world.now() + " ms: " + e, e);
    }
  }

  private void populate() {
    for (int left = world.between(1, 4); left > 0; left--) {
      workers.add(newWorker(new Resources(world.between(2, 6), 1024 * world.between(2, 6))));
    }
    for (int left = world.between(1, 3); left > 0; left--) {
      drivers.add(newDriver());
    }
  }

  private void storm() {
    int faultPercent = world.between(5, 50);
    for (int second = 0; second < STORMY_SECONDS; second++) {
      passOneSecond();
      if (world.mishap(faultPercent)) {
        breakSomething();
      }
    }
  }

  private void calm() {
    world.calm();
    int secondsAtRest = 0;
    String lastUnrest = "";
    for (int second = 0; secondsAtRest < SECONDS_AT_REST; second++) {
      if (second == MOST_CALM_SECONDS) {
        throw new AssertionError(
            "no rest: " + lastUnrest + " (the last driver to end: " + lastEnding + ")");
      }
      passOneSecond();
      Optional<String> unrest = inspector().unrest();
      secondsAtRest = unrest.isPresent() ? 0 : secondsAtRest + 1;
      lastUnrest = unrest.orElse(lastUnrest);
    }
  }

  private void passOneSecond() {
    Inspector inspector = inspector();
    world.after(world.between(0, 500), master::tick);
    for (SimulatedWorker worker : workers) {
      if (worker.isAlive()) {
        world.after(world.between(0, 500), () -> worker.tick(master));
      }
    }
    for (SimulatedDriver driver : drivers) {
      world.after(world.between(0, 500), driver::tick);
    }
    world.run(SECOND, inspector::checkBookings);
    restartTheDead();
  }

  private void restartTheDead() {
    if (!master.isAlive() && !world.mishap(70)) {
      master = new SimulatedMaster(world, settings);
    }
    workers.replaceAll(old -> old.isAlive() || world.mishap(70) ? old : newWorker(old.offered));
    for (int i = 0; i < drivers.size(); i++) {
      if (!drivers.get(i).isAlive() && master.isAlive()) {
        lastEnding = drivers.set(i, newDriver()).ending();
      }
    }
  }

  private void breakSomething() {
    List<Link> links = master.openLinks();
    List<SimulatedExecutor> executors = List.copyOf(world.oneOf(workers).processes());
    int fault = world.between(0, 19);
    if (fault < 1) {
      master.crash();
    } else if (fault < 3) {
      world.oneOf(workers).crash();
    } else if (fault < 4) {
      world.oneOf(drivers).end("crashed");
    } else if (fault < 6) {
      world.oneOf(drivers).finish();
    } else if (fault < 8 && !links.isEmpty()) {
      world.oneOf(links).cut();
    } else if (fault < 11 && !links.isEmpty()) {
      world.oneOf(links).mute(world.between(1, 15) * SECOND);
    } else if (fault < 14 && !executors.isEmpty()) {
      world.oneOf(executors).freeze();
    } else if (!executors.isEmpty()) {
      world.oneOf(executors).exit();
    }
  }

  private SimulatedWorker newWorker(Resources offered) {
    return new SimulatedWorker("worker-" + workersStarted++, offered, world, admissions, settings);
  }

  private SimulatedDriver newDriver() {
    Resources smallest = new Resources(world.between(1, 2), 512 * world.between(1, 4));
    Optional<Integer> maxCores = Optional.of(world.between(2, 8));
    ApplicationDescription description =
        new ApplicationDescription("simulated", smallest, world.coin(), maxCores, LAUNCH);
    return new SimulatedDriver(description, master, world, admissions, settings);
  }

  private Inspector inspector() {
    return new Inspector(master, workers, drivers);
  }
}
