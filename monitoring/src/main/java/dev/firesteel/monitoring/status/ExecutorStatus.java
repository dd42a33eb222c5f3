package dev.firesteel.monitoring.status;

import dev.firesteel.core.scheduler.SchedulerEvent.ExecutorAdded;
import dev.firesteel.core.scheduler.SchedulerEvent.ExecutorRemoved;
import dev.firesteel.core.scheduler.TaskAttempt;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** One executor, live or lost. */
public final class ExecutorStatus {
  /** Ids are numbers as text. */
  public static final Comparator<String> ID_ORDER =
      Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

  private final ExecutorAdded added;
  private final Set<Long> runningTasks = new HashSet<>();
  private Tally tally = Tally.NONE;
  private long cachedBytes;
  private Optional<ExecutorRemoved> removal = Optional.empty();

  public ExecutorStatus(ExecutorAdded added) {
    this.added = added;
  }

  void taskStarted(TaskAttempt task) {
    runningTasks.add(task.taskId());
    tally = tally.plus(Tally.STARTED);
  }

  void taskEnded(TaskStatus task) {
    tally = tally.plus(Tally.of(task, runningTasks.remove(task.attempt().taskId())));
  }

  void cacheResized(long bytes) {
    cachedBytes = bytes;
  }

  void remove(ExecutorRemoved removed) {
    removal = Optional.of(removed);
    cachedBytes = 0;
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

  public Tally tally() {
    return tally;
  }

  public long cachedBytes() {
    return cachedBytes;
  }

  /** Executors report one total, so what exceeds their memory is taken to be on disk. */
  public long memoryUsed() {
    return Math.min(cachedBytes, added.storageBytes());
  }

  public long diskUsed() {
    return cachedBytes - memoryUsed();
  }
}
