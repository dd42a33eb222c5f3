package dev.firesteel.dev.simulation.cluster;

import dev.firesteel.deploy.protocol.ExecutorSpec;

/** One executor process. It outlives its driver, so only its Worker can keep it from being left. */
final class SimulatedExecutor {
  private static final long DRIVERS_PATIENCE_MILLIS = 3_000;

  final ExecutorSpec spec;
  final SimulatedDriver driver;
  private final SimulatedWorker worker;
  private final World world;
  private boolean connected;
  private boolean frozen;
  private boolean exited;

  private SimulatedExecutor(
      ExecutorSpec spec, SimulatedWorker worker, SimulatedDriver driver, World world) {
    this.spec = spec;
    this.worker = worker;
    this.driver = driver;
    this.world = world;
  }

  static SimulatedExecutor start(
      ExecutorSpec spec, SimulatedWorker worker, SimulatedDriver driver, World world) {
    SimulatedExecutor executor = new SimulatedExecutor(spec, worker, driver, world);
    world.after(world.between(10, 2_000), world.mishap(15) ? executor::exit : executor::connect);
    return executor;
  }

  void freeze() {
    frozen = true;
    if (connected) {
      world.after(DRIVERS_PATIENCE_MILLIS, () -> driver.abandon(spec.id().number()));
    }
  }

  void exit() {
    if (!exited) {
      exited = true;
      if (connected) {
        driver.executorDisconnected(spec.id().number());
      }
      worker.reap(this);
    }
  }

  boolean isUseful() {
    return !frozen && driver.uses(spec.id().number());
  }

  private void connect() {
    if (!exited && !frozen) {
      connected = true;
      driver.executorConnected(spec.id().number());
    }
  }
}
