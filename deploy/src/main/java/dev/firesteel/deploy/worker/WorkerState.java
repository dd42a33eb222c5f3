package dev.firesteel.deploy.worker;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.protocol.DriverSpec;
import dev.firesteel.deploy.protocol.Leader;
import dev.firesteel.deploy.protocol.MasterMessage.WorkerHeartbeat;
import dev.firesteel.deploy.protocol.ProcessExit;
import dev.firesteel.deploy.protocol.ProcessId;
import dev.firesteel.deploy.protocol.ProcessSpec;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.deploy.protocol.Timeouts;
import dev.firesteel.deploy.protocol.WorkerDescription;
import dev.firesteel.deploy.protocol.WorkerMessage.Assignment;
import dev.firesteel.deploy.protocol.WorkerSnapshot;
import dev.firesteel.deploy.protocol.WorkerSnapshot.ProcessSummary;
import dev.firesteel.deploy.worker.WorkerCommand.Drained;
import dev.firesteel.deploy.worker.WorkerCommand.Kill;
import dev.firesteel.deploy.worker.WorkerCommand.Launch;
import dev.firesteel.deploy.worker.WorkerCommand.Reconnect;
import dev.firesteel.deploy.worker.WorkerCommand.TellMaster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A Worker's state: an event and the time go in, commands come out. It makes its processes match
 * the newest assignment, and keeps them running while it has no Master.
 *
 * <ul>
 *   <li>An assigned process is launched once, as soon as its resources are really free.
 *   <li>One that exits is reported in every heartbeat, until an assignment leaves it out.
 *   <li>One that an assignment leaves out is killed, and holds its resources until it has exited.
 *   <li>A supervised driver is killed when the Worker has been cut off for twice the timeout, since
 *       by then a leader has started it elsewhere.
 *   <li>Draining ends when nothing is left to run, or at its deadline.
 * </ul>
 */
public final class WorkerState {
  static final Setting<Duration> DRAIN_TIMEOUT =
      Setting.duration("spark.firesteel.worker.drainTimeout", "60s", SECONDS)
          .atLeast(0)
          .describedAs("How long a Worker that has got SIGTERM lets its tasks and drivers go on.");

  private final long masterTimeout;
  private final long drainTimeout;
  private final Leader leader = new Leader();
  private final ProcessHistory history;
  private final Map<ProcessId, ProcessSpec> launchable = new TreeMap<>();
  private final Set<ProcessId> assigned = new TreeSet<>();
  private final Map<ProcessId, ProcessSpec> running = new TreeMap<>();
  private final Set<ProcessId> killed = new TreeSet<>();
  private final Map<ProcessId, ProcessExit> exits = new TreeMap<>();
  private WorkerDescription description;
  private Optional<String> masterWebUiUrl = Optional.empty();
  private Resources free;
  private int connection;
  private long revision;
  private long patientSince;
  private long lastInTouch;
  private long lastSent;
  private boolean draining;
  private boolean assignmentIsLast;
  private long drainDeadline;

  public WorkerState(WorkerDescription description, Settings settings) {
    this.description = description;
    this.free = description.offered();
    this.masterTimeout = settings.get(Timeouts.WORKER_TIMEOUT).toMillis();
    this.drainTimeout = settings.get(DRAIN_TIMEOUT).toMillis();
    this.history = new ProcessHistory(settings);
  }

  /** There is a new connection to a Master. Nothing may be passed in from one that has ended. */
  public List<WorkerCommand> connected(long now) {
    connection++;
    if (leader.master().isEmpty()) {
      patientSince = now;
    }
    return List.of(heartbeat(now));
  }

  public void disconnected(int master) {
    leader.disconnected(master);
  }

  /**
   * Every Master's host says that no Master runs there, so no driver is being started elsewhere.
   */
  public void noMasterRuns(long now) {
    lastInTouch = now;
    patientSince = now;
  }

  public List<WorkerCommand> servingWebUiAt(String url, long now) {
    description =
        new WorkerDescription(
            description.id(), description.address(), Optional.of(url), description.offered());
    return List.of(heartbeat(now));
  }

  public List<WorkerCommand> drain(long now) {
    if (!draining) {
      draining = true;
      drainDeadline = now + drainTimeout;
    }
    return List.of(heartbeat(now));
  }

  public List<WorkerCommand> tick(long now) {
    List<WorkerCommand> commands = new ArrayList<>();
    if (now - lastInTouch > 2 * masterTimeout) {
      for (ProcessSpec process : running.values()) {
        if (process instanceof DriverSpec driver
            && driver.supervised()
            && killed.add(driver.id())) {
          commands.add(new Kill(driver.id()));
        }
      }
    }
    if (now - patientSince > masterTimeout) {
      patientSince = now;
      leader.forget();
      commands.add(new Reconnect());
    } else if (now - lastSent >= Timeouts.heartbeatInterval(masterTimeout)) {
      commands.add(heartbeat(now));
    }
    boolean nothingToCome = leader.master().isEmpty() || (assignmentIsLast && assigned.isEmpty());
    if (draining && (now >= drainDeadline || (running.isEmpty() && nothingToCome))) {
      commands.add(new Drained());
    }
    return commands;
  }

  public List<WorkerCommand> receive(Assignment assignment, int sender, long now) {
    // Another Master counts from the start, and without recovery the term does not tell them apart.
    boolean newLeader =
        assignment.term() != leader.term() || (assignment.term() == 0 && leader.master().isEmpty());
    if (!leader.accept(sender, assignment.term())) {
      return List.of();
    }
    patientSince = now;
    lastInTouch = now;
    if (!newLeader && assignment.revision() <= revision) {
      return List.of();
    }
    adopt(assignment);
    List<WorkerCommand> commands = new ArrayList<>();
    for (ProcessId process : running.keySet()) {
      if (!assigned.contains(process) && killed.add(process)) {
        commands.add(new Kill(process));
      }
    }
    launchWhatFits(commands);
    return commands;
  }

  public List<WorkerCommand> exited(ProcessExit exit, long now) {
    ProcessSpec process = running.remove(exit.id());
    if (process == null) {
      return List.of();
    }
    free = free.plus(process.resources());
    history.add(process, exit, killed.remove(exit.id()));
    List<WorkerCommand> commands = new ArrayList<>();
    if (assigned.contains(exit.id())) {
      exits.put(exit.id(), exit);
      commands.add(heartbeat(now));
    }
    launchWhatFits(commands);
    return commands;
  }

  /** The leader's place in the URL. */
  public OptionalInt master() {
    return leader.master();
  }

  /** The applications and drivers whose folders are in use. */
  public Set<String> busyOwners() {
    Set<String> owners = new TreeSet<>();
    for (ProcessId process : running.keySet()) {
      owners.add(process.ownerId());
    }
    return owners;
  }

  public WorkerSnapshot snapshot(Optional<String> masterUrl) {
    List<ProcessSummary> executors = new ArrayList<>();
    List<ProcessSummary> drivers = new ArrayList<>();
    for (ProcessSpec process : running.values()) {
      (process instanceof DriverSpec ? drivers : executors)
          .add(ProcessHistory.summarize(process, "RUNNING", ""));
    }
    return new WorkerSnapshot(
        description,
        masterUrl,
        masterWebUiUrl,
        draining,
        description.offered().minus(free),
        executors,
        history.executors(),
        drivers,
        history.drivers());
  }

  private void adopt(Assignment assignment) {
    revision = assignment.revision();
    assignmentIsLast = assignment.last();
    masterWebUiUrl = assignment.masterWebUiUrl();
    launchable.clear();
    for (ProcessSpec process : assignment.processes()) {
      launchable.put(process.id(), process);
    }
    assigned.clear();
    assigned.addAll(launchable.keySet());
    assigned.addAll(assignment.kept());
    exits.keySet().retainAll(assigned);
  }

  private void launchWhatFits(List<WorkerCommand> commands) {
    for (ProcessSpec process : launchable.values()) {
      boolean launched = running.containsKey(process.id()) || exits.containsKey(process.id());
      if (!launched && free.covers(process.resources())) {
        free = free.minus(process.resources());
        running.put(process.id(), process);
        commands.add(new Launch(process));
      }
    }
  }

  private TellMaster heartbeat(long now) {
    lastSent = now;
    return new TellMaster(
        leader.audience(),
        new WorkerHeartbeat(description, connection, draining, new ArrayList<>(exits.values())));
  }
}
