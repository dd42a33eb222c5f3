package dev.firesteel.dev.simulation.cluster;

import dev.firesteel.common.Settings;
import dev.firesteel.deploy.protocol.ExecutorExit;
import dev.firesteel.deploy.protocol.ExecutorId;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.deploy.protocol.WorkerMessage.Assignment;
import dev.firesteel.deploy.worker.WorkerCommand;
import dev.firesteel.deploy.worker.WorkerCommand.Kill;
import dev.firesteel.deploy.worker.WorkerCommand.Launch;
import dev.firesteel.deploy.worker.WorkerCommand.TellMaster;
import dev.firesteel.deploy.worker.WorkerState;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One Worker process and its children. */
final class SimulatedWorker implements Client {
  final String id;
  final Resources offered;
  private final World world;
  private final Admissions admissions;
  private final WorkerState state;
  private final Map<ExecutorId, SimulatedExecutor> processes = new TreeMap<>();
  private @Nullable Link link;
  private boolean alive = true;

  SimulatedWorker(
      String id, Resources offered, World world, Admissions admissions, Settings settings) {
    this.id = id;
    this.offered = offered;
    this.world = world;
    this.admissions = admissions;
    this.state = new WorkerState(id, offered, settings);
  }

  void tick(SimulatedMaster master) {
    carryOut(state.tick(world.now()));
    if (link == null && master.isAlive()) {
      link = master.accept(this);
      carryOut(state.connected(world.now()));
    }
  }

  @Override
  public void receive(Object message, Link from) {
    if (from == link) {
      carryOut(state.receive((Assignment) message, world.now()));
    }
  }

  @Override
  public void disconnected(Link from) {
    if (from == link) {
      link = null;
      state.disconnected();
    }
  }

  void reap(SimulatedExecutor executor) {
    processes.remove(executor.spec.id());
    if (alive) {
      carryOut(state.exited(new ExecutorExit(executor.spec.id(), "exited"), world.now()));
    }
  }

  /** Its executors go with it, as they see their stdin close. */
  void crash() {
    alive = false;
    hangUp();
    List.copyOf(processes.values()).forEach(SimulatedExecutor::exit);
  }

  boolean isAlive() {
    return alive;
  }

  Collection<SimulatedExecutor> processes() {
    return processes.values();
  }

  Resources free() {
    Resources free = offered;
    for (SimulatedExecutor executor : processes.values()) {
      free = free.minus(executor.spec.resources());
    }
    return free;
  }

  private void carryOut(List<WorkerCommand> commands) {
    for (WorkerCommand command : commands) {
      if (command instanceof Launch launch) {
        ExecutorId executor = launch.executor().id();
        SimulatedDriver driver = admissions.launch(executor);
        processes.put(executor, SimulatedExecutor.start(launch.executor(), this, driver, world));
      } else if (command instanceof Kill kill) {
        SimulatedExecutor executor = processes.get(kill.executor());
        if (executor == null) {
          throw new AssertionError(id + " killed " + kill.executor() + ", which it does not run");
        }
        world.after(world.between(1, world.mishap(30) ? 5_000 : 50), executor::exit);
      } else if (!(command instanceof TellMaster tell)) {
        hangUp();
      } else if (link != null) {
        link.toMaster(tell.message());
      }
    }
  }

  private void hangUp() {
    if (link != null) {
      link.cut();
      link = null;
    }
  }
}
