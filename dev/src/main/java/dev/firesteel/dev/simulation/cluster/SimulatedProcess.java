package dev.firesteel.dev.simulation.cluster;

import dev.firesteel.deploy.protocol.ProcessSpec;
import org.jspecify.annotations.Nullable;

/**
 * One executor or cluster-mode driver. An executor outlives its application, so only its Worker can
 * keep it from being left.
 */
final class SimulatedProcess {
  private static final long DRIVERS_PATIENCE_MILLIS = 3_000;

  final ProcessSpec spec;

  /** Null for a driver. */
  final @Nullable SimulatedApplication application;

  private final SimulatedWorker worker;
  private final World world;
  private boolean connected;
  private boolean frozen;
  private boolean exited;

  SimulatedProcess(
      ProcessSpec spec, SimulatedWorker worker, @Nullable SimulatedApplication application) {
    this.spec = spec;
    this.worker = worker;
    this.application = application;
    this.world = worker.world;
  }

  void start() {
    world.after(world.between(10, 2_000), world.mishap(15) ? () -> exit(1) : this::connect);
  }

  void freeze() {
    frozen = application != null;
    if (application != null && connected) {
      SimulatedApplication owner = application;
      world.after(DRIVERS_PATIENCE_MILLIS, () -> owner.abandon(spec.id().number()));
    }
  }

  void exit(int code) {
    if (!exited) {
      exited = true;
      if (application != null && connected) {
        application.executorDisconnected(spec.id().number());
      }
      worker.reap(this, code);
    }
  }

  boolean isUseful() {
    return application == null || (!frozen && application.uses(spec.id().number()));
  }

  private void connect() {
    if (application != null && !exited && !frozen) {
      connected = true;
      application.executorConnected(spec.id().number());
    }
  }
}
