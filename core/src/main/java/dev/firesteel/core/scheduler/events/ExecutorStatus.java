package dev.firesteel.core.scheduler.events;

import dev.firesteel.core.scheduler.SchedulerEvent.BlockUpdated;
import dev.firesteel.core.scheduler.SchedulerEvent.ExecutorAdded;
import dev.firesteel.core.scheduler.SchedulerEvent.ExecutorRemoved;
import java.util.Optional;
import org.apache.spark.SparkExecutorInfo;

/** One executor, live or lost. */
public final class ExecutorStatus {
  private final TaskTotals tally = new TaskTotals();
  private ExecutorAdded added;
  private long memoryUsed;
  private long diskUsed;
  private Optional<ExecutorRemoved> removal = Optional.empty();

  public ExecutorStatus(ExecutorAdded added) {
    this.added = added;
  }

  /** Spark's event logs describe an executor in two steps. */
  void describe(ExecutorAdded again) {
    added = again;
  }

  void blockUpdated(BlockUpdated block) {
    memoryUsed = block.executorMemoryBytes();
    diskUsed = block.executorDiskBytes();
  }

  void remove(ExecutorRemoved removed) {
    removal = Optional.of(removed);
    memoryUsed = 0;
    diskUsed = 0;
  }

  public String id() {
    return added.executorId();
  }

  public String hostPort() {
    return added.host() + ":" + added.port();
  }

  public boolean isActive() {
    return removal.isEmpty();
  }

  public ExecutorAdded added() {
    return added;
  }

  public Optional<ExecutorRemoved> removal() {
    return removal;
  }

  public TaskTotals tally() {
    return tally;
  }

  public long memoryUsed() {
    return memoryUsed;
  }

  public long diskUsed() {
    return diskUsed;
  }

  SparkExecutorInfo snapshot() {
    return new Snapshot(
        added.host(), added.port(), memoryUsed(), (int) tally.active(), added.storageBytes());
  }

  private record Snapshot(
      String host, int port, long cacheSize, int numRunningTasks, long totalOnHeapStorageMemory)
      implements SparkExecutorInfo {
    @Override
    public long usedOnHeapStorageMemory() {
      return cacheSize;
    }

    @Override
    public long usedOffHeapStorageMemory() {
      return 0;
    }

    @Override
    public long totalOffHeapStorageMemory() {
      return 0;
    }
  }
}
