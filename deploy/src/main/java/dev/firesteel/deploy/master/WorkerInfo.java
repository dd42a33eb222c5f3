package dev.firesteel.deploy.master;

import dev.firesteel.deploy.master.Stored.WorkerEntry;
import dev.firesteel.deploy.protocol.Demand;
import dev.firesteel.deploy.protocol.DriverSpec;
import dev.firesteel.deploy.protocol.ExecutorSpec;
import dev.firesteel.deploy.protocol.MasterMessage.WorkerHeartbeat;
import dev.firesteel.deploy.protocol.MasterSnapshot.WorkerStatus;
import dev.firesteel.deploy.protocol.MasterSnapshot.WorkerSummary;
import dev.firesteel.deploy.protocol.ProcessId;
import dev.firesteel.deploy.protocol.ProcessSpec;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.deploy.protocol.WorkerDescription;
import dev.firesteel.deploy.protocol.WorkerMessage.Assignment;
import dev.firesteel.rpc.RpcAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The Master's view of one Worker. One that comes from the store has no link until it reports. */
final class WorkerInfo<L> {
  final String id;
  final Resources offered;
  private final Map<ProcessId, ExecutorInfo<L>> executors = new TreeMap<>();
  private final Map<ProcessId, DriverSpec> drivers = new TreeMap<>();
  private WorkerDescription description;
  private Resources free;
  private @Nullable L link;
  private int connection;
  private long lastHeard;
  private boolean draining;

  WorkerInfo(WorkerDescription description) {
    this.description = description;
    this.id = description.id();
    this.offered = description.offered();
    this.free = offered;
  }

  static WorkerEntry entryOf(WorkerDescription worker) {
    return new WorkerEntry(
        worker.id(), worker.address().host(), worker.address().port(), worker.offered());
  }

  static WorkerDescription descriptionOf(WorkerEntry entry) {
    return new WorkerDescription(
        entry.id(), new RpcAddress(entry.host(), entry.port()), Optional.empty(), entry.offered());
  }

  /** False for a straggler from a connection that the Worker has left. */
  boolean heardFrom(WorkerHeartbeat heartbeat, L sender, long now) {
    if (heartbeat.connection() < connection) {
      return false;
    }
    connection = heartbeat.connection();
    description = heartbeat.worker();
    link = sender;
    lastHeard = now;
    return true;
  }

  void drain() {
    draining = true;
  }

  void reserve(ExecutorInfo<L> executor) {
    executors.put(executor.id, executor);
    free = free.minus(executor.resources);
  }

  void reserve(DriverSpec driver) {
    drivers.put(driver.id(), driver);
    free = free.minus(driver.resources());
  }

  void release(ExecutorInfo<L> executor) {
    executors.remove(executor.id);
    free = free.plus(executor.resources);
  }

  void releaseDriver(ProcessId attempt) {
    free = free.plus(Objects.requireNonNull(drivers.remove(attempt)).resources());
  }

  @Nullable ExecutorInfo<L> executor(ProcessId executorId) {
    return executors.get(executorId);
  }

  List<ExecutorInfo<L>> executors() {
    return new ArrayList<>(executors.values());
  }

  Assignment assignment(long term, long revision, Optional<String> masterWebUiUrl) {
    List<ProcessSpec> specs = new ArrayList<>(drivers.values());
    List<ProcessId> kept = new ArrayList<>();
    for (ExecutorInfo<L> executor : executors.values()) {
      ExecutorSpec spec = executor.application.specOf(executor);
      if (spec == null) {
        kept.add(executor.id);
      } else {
        specs.add(spec);
      }
    }
    return new Assignment(term, revision, specs, kept, draining, masterWebUiUrl);
  }

  WorkerSummary summary(long startEpochMillis) {
    WorkerStatus state =
        link == null
            ? WorkerStatus.UNKNOWN
            : draining ? WorkerStatus.DECOMMISSIONED : WorkerStatus.ALIVE;
    return new WorkerSummary(
        description, state, offered.minus(free), startEpochMillis + lastHeard, Optional.empty());
  }

  WorkerSummary obituary(long startEpochMillis, Optional<String> loss) {
    return new WorkerSummary(
        description, WorkerStatus.DEAD, offered.minus(offered), startEpochMillis + lastHeard, loss);
  }

  boolean hasRoomFor(Demand demand) {
    return link != null && !draining && free.meets(demand);
  }

  boolean runsExecutorOf(ApplicationInfo<L> application) {
    for (ExecutorInfo<L> executor : executors.values()) {
      if (executor.application == application) {
        return true;
      }
    }
    return false;
  }

  boolean isDraining() {
    return draining;
  }

  WorkerDescription description() {
    return description;
  }

  Resources free() {
    return free;
  }

  @Nullable L link() {
    return link;
  }

  long lastHeard() {
    return lastHeard;
  }
}
