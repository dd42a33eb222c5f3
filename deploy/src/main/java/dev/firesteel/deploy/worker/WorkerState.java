package dev.firesteel.deploy.worker;

import dev.firesteel.common.Settings;
import dev.firesteel.deploy.protocol.ExecutorExit;
import dev.firesteel.deploy.protocol.ExecutorId;
import dev.firesteel.deploy.protocol.ExecutorSpec;
import dev.firesteel.deploy.protocol.MasterMessage.WorkerHeartbeat;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.deploy.protocol.Timeouts;
import dev.firesteel.deploy.protocol.WorkerMessage.Assignment;
import dev.firesteel.deploy.worker.WorkerCommand.Kill;
import dev.firesteel.deploy.worker.WorkerCommand.Launch;
import dev.firesteel.deploy.worker.WorkerCommand.Reconnect;
import dev.firesteel.deploy.worker.WorkerCommand.TellMaster;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A Worker's books: an event and the time go in, commands come out. It makes its processes match
 * the newest assignment, and keeps them running while it has no Master.
 *
 * <ul>
 *   <li>An assigned executor is launched once, as soon as its resources are really free.
 *   <li>One that exits is reported in every heartbeat, until an assignment leaves it out.
 *   <li>One that an assignment leaves out is killed, and holds its resources until it has exited.
 * </ul>
 */
public final class WorkerState {
  private final String id;
  private final Resources offered;
  private final long masterTimeout;
  private final Map<ExecutorId, ExecutorSpec> assigned = new TreeMap<>();
  private final Map<ExecutorId, Resources> running = new TreeMap<>();
  private final Set<ExecutorId> killed = new TreeSet<>();
  private final Map<ExecutorId, ExecutorExit> exits = new TreeMap<>();
  private Resources free;
  private boolean connected;
  private int connection;
  private long revision;
  private long lastHeard;
  private long lastSent;

  public WorkerState(String id, Resources offered, Settings settings) {
    this.id = id;
    this.offered = offered;
    this.free = offered;
    this.masterTimeout = settings.get(Timeouts.WORKER_TIMEOUT).toMillis();
  }

  /** From now on, only assignments that arrive over this connection may be passed in. */
  public List<WorkerCommand> connected(long now) {
    connected = true;
    connection++;
    // This may be another Master, which counts from the start.
    revision = 0;
    lastHeard = now;
    return List.of(heartbeat(now));
  }

  public void disconnected() {
    connected = false;
  }

  public List<WorkerCommand> tick(long now) {
    if (connected && now - lastHeard > masterTimeout) {
      connected = false;
      return List.of(new Reconnect());
    }
    return connected && now - lastSent >= Timeouts.heartbeatInterval(masterTimeout)
        ? List.of(heartbeat(now))
        : List.of();
  }

  public List<WorkerCommand> receive(Assignment assignment, long now) {
    lastHeard = now;
    if (assignment.revision() <= revision) {
      return List.of();
    }
    revision = assignment.revision();
    assigned.clear();
    for (ExecutorSpec executor : assignment.executors()) {
      assigned.put(executor.id(), executor);
    }
    exits.keySet().retainAll(assigned.keySet());
    List<WorkerCommand> commands = new ArrayList<>();
    for (ExecutorId executor : running.keySet()) {
      if (!assigned.containsKey(executor) && killed.add(executor)) {
        commands.add(new Kill(executor));
      }
    }
    launchWhatFits(commands);
    return commands;
  }

  public List<WorkerCommand> exited(ExecutorExit exit, long now) {
    Resources held = running.remove(exit.id());
    if (held == null) {
      return List.of();
    }
    free = free.plus(held);
    killed.remove(exit.id());
    List<WorkerCommand> commands = new ArrayList<>();
    if (assigned.containsKey(exit.id())) {
      exits.put(exit.id(), exit);
      if (connected) {
        commands.add(heartbeat(now));
      }
    }
    launchWhatFits(commands);
    return commands;
  }

  private void launchWhatFits(List<WorkerCommand> commands) {
    for (ExecutorSpec executor : assigned.values()) {
      boolean launched = running.containsKey(executor.id()) || exits.containsKey(executor.id());
      if (!launched && free.covers(executor.resources())) {
        free = free.minus(executor.resources());
        running.put(executor.id(), executor.resources());
        commands.add(new Launch(executor));
      }
    }
  }

  private TellMaster heartbeat(long now) {
    lastSent = now;
    return new TellMaster(
        new WorkerHeartbeat(id, connection, offered, new ArrayList<>(exits.values())));
  }
}
