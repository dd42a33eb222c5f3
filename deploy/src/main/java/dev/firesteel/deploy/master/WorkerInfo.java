package dev.firesteel.deploy.master;

import dev.firesteel.deploy.protocol.ExecutorId;
import dev.firesteel.deploy.protocol.ExecutorSpec;
import dev.firesteel.deploy.protocol.MasterMessage.WorkerHeartbeat;
import dev.firesteel.deploy.protocol.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The Master's view of one live Worker. */
final class WorkerInfo<L> {
  final String id;
  final Resources offered;
  private final Map<ExecutorId, ExecutorInfo<L>> executors = new TreeMap<>();
  private Resources free;
  private L link;
  private int connection;
  private long lastHeard;

  WorkerInfo(WorkerHeartbeat first, L link) {
    this.id = first.workerId();
    this.offered = first.offered();
    this.free = offered;
    this.link = link;
  }

  /** False for a straggler from a connection that the Worker has left. */
  boolean heardFrom(int connectionNumber, L sender, long now) {
    if (connectionNumber < connection) {
      return false;
    }
    connection = connectionNumber;
    link = sender;
    lastHeard = now;
    return true;
  }

  void book(ExecutorInfo<L> executor) {
    executors.put(executor.spec.id(), executor);
    free = free.minus(executor.spec.resources());
  }

  void release(ExecutorInfo<L> executor) {
    executors.remove(executor.spec.id());
    free = free.plus(executor.spec.resources());
  }

  @Nullable ExecutorInfo<L> executor(ExecutorId executorId) {
    return executors.get(executorId);
  }

  List<ExecutorInfo<L>> executors() {
    return new ArrayList<>(executors.values());
  }

  List<ExecutorSpec> specs() {
    List<ExecutorSpec> specs = new ArrayList<>();
    for (ExecutorInfo<L> executor : executors.values()) {
      specs.add(executor.spec);
    }
    return specs;
  }

  boolean runsExecutorOf(ApplicationInfo<L> application) {
    for (ExecutorInfo<L> executor : executors.values()) {
      if (executor.application == application) {
        return true;
      }
    }
    return false;
  }

  Resources free() {
    return free;
  }

  L link() {
    return link;
  }

  long lastHeard() {
    return lastHeard;
  }
}
