package dev.firesteel.dev.simulation.cluster;

import dev.firesteel.common.Settings;
import dev.firesteel.deploy.protocol.ExecutorSpec;
import dev.firesteel.deploy.protocol.ProcessExit;
import dev.firesteel.deploy.protocol.ProcessId;
import dev.firesteel.deploy.protocol.ProcessSpec;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.deploy.protocol.WorkerDescription;
import dev.firesteel.deploy.protocol.WorkerMessage.Assignment;
import dev.firesteel.deploy.worker.WorkerCommand;
import dev.firesteel.deploy.worker.WorkerCommand.Drained;
import dev.firesteel.deploy.worker.WorkerCommand.Kill;
import dev.firesteel.deploy.worker.WorkerCommand.Launch;
import dev.firesteel.deploy.worker.WorkerCommand.TellMaster;
import dev.firesteel.deploy.worker.WorkerState;
import dev.firesteel.rpc.RpcAddress;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** One Worker process and its children. */
final class SimulatedWorker extends Client {
  private static final int KILLED = 137;

  final String id;
  final Resources offered;
  private final Admissions admissions;
  private final WorkerState state;
  private final Map<ProcessId, SimulatedProcess> processes = new TreeMap<>();
  private Resources free;
  private long latestTerm;
  private boolean draining;
  private boolean alive = true;

  SimulatedWorker(
      String id, Resources offered, World world, Admissions admissions, Settings settings) {
    super(world);
    this.id = id;
    this.offered = offered;
    this.free = offered;
    this.admissions = admissions;
    this.state =
        new WorkerState(
            new WorkerDescription(id, new RpcAddress(id, 1), Optional.empty(), offered), settings);
  }

  void tick(List<SimulatedMaster> masters) {
    if (alive) {
      dial(masters);
      carryOut(state.tick(world.now()));
    }
  }

  @Override
  void onConnected() {
    carryOut(state.connected(world.now()));
  }

  @Override
  void onMessage(Object message, int master) {
    Assignment assignment = (Assignment) message;
    List<WorkerCommand> commands = state.receive(assignment, master, world.now());
    if (assignment.term() < latestTerm && !commands.isEmpty()) {
      throw new AssertionError(id + " obeyed a deposed leader");
    }
    latestTerm = Math.max(latestTerm, assignment.term());
    carryOut(commands);
  }

  @Override
  void onDisconnected(int master) {
    state.disconnected(master);
  }

  void reap(SimulatedProcess process, int code) {
    processes.remove(process.spec.id());
    free = free.plus(process.spec.resources());
    if (alive) {
      carryOut(
          state.exited(
              new ProcessExit(process.spec.id(), Optional.of(code), "exited"), world.now()));
    }
  }

  void drain() {
    draining = true;
    admissions.draining(id);
    carryOut(state.drain(world.now()));
  }

  /** Its children go with it, as they see their stdin close. */
  void crash() {
    alive = false;
    hangUp();
    List.copyOf(processes.values()).forEach(process -> process.exit(KILLED));
  }

  boolean isAlive() {
    return alive;
  }

  boolean isDraining() {
    return draining;
  }

  Collection<SimulatedProcess> processes() {
    return processes.values();
  }

  Resources free() {
    return free;
  }

  private void carryOut(List<WorkerCommand> commands) {
    for (WorkerCommand command : commands) {
      if (command instanceof Launch launch) {
        launch(launch.process());
      } else if (command instanceof Kill kill) {
        SimulatedProcess process = processes.get(kill.process());
        if (process == null) {
          throw new AssertionError(id + " killed " + kill.process() + ", which it does not run");
        }
        world.noteLoss();
        world.after(world.between(1, world.mishap(30) ? 5_000 : 50), () -> process.exit(KILLED));
      } else if (command instanceof TellMaster tell) {
        send(tell.master(), tell.message());
      } else if (command instanceof Drained) {
        crash();
      } else {
        hangUp();
      }
    }
  }

  private void launch(ProcessSpec spec) {
    admissions.launch(spec);
    if (!free.covers(spec.resources())) {
      throw new AssertionError(id + " runs more than its " + offered);
    }
    free = free.minus(spec.resources());
    SimulatedProcess process =
        new SimulatedProcess(
            spec, this, spec instanceof ExecutorSpec ? admissions.applicationOf(spec.id()) : null);
    processes.put(spec.id(), process);
    process.start();
  }
}
