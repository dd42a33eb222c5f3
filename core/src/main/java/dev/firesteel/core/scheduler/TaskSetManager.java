package dev.firesteel.core.scheduler;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows the tasks of one {@link TaskSet}. Each goes from pending to sent, and from there to done,
 * or back to pending. Once the set is closed, what its tasks report counts for nothing.
 */
final class TaskSetManager {
  private static final long QUEUE_NANOS = 4_000_000;

  /** Beside a longer task, the round trip for the next is negligible. */
  private static final long SHORT_TASK_NANOS = 200_000_000;

  private static final int MAX_QUEUE_PER_SLOT = 256;

  /** Hears what becomes of the set. It may close it. */
  interface Owner {
    void taskSucceeded(Task task, TaskOutcome outcome, long now);

    void fetchFailed(TaskOutcome.FetchFailed failure, long now);

    /**
     * The task read cached records that no longer stand. It runs again unless the set is closed.
     */
    void readStaleInput(int index, long now);

    void aborted(JobNotice.Failed failure, long now);

    /** Adds a failure to the task's count, which outlives the attempt, and returns the count. */
    int countFailure(int index);
  }

  final StageAttempt stage;
  final Owner owner;
  final PendingTasks pending;

  /** Follows the moves of its input. */
  Order.DefineTaskSet definition;

  /** The executors that have the definition. */
  final Set<String> informed = new LinkedHashSet<>();

  final Set<Task> sent = new LinkedHashSet<>();

  /** Present if the tasks fill a cache. */
  @Nullable EvenSpread spread;

  private final int jobId;
  private final List<StageWork.TaskWork> works;
  private final boolean readsOnlyShuffles;
  private final int[] attempts;
  private final int[] copies;
  private final long[] durations;
  private final BitSet done = new BitSet();
  private final Map<Integer, Set<String>> failedOn = new HashMap<>();
  private final Deque<Task> slow = new ArrayDeque<>();
  private int doneCount;
  private int running;
  private long typicalNanos = Long.MAX_VALUE;
  private boolean closed;

  TaskSetManager(TaskSet taskSet, PendingTasks pending, Owner owner) {
    this.jobId = taskSet.jobId();
    this.stage = taskSet.stage();
    this.definition = taskSet.definition();
    this.works = taskSet.tasks();
    this.pending = pending;
    this.owner = owner;
    this.readsOnlyShuffles = !definition.inputs().isEmpty() && !anyPrefersAPlace(works);
    this.attempts = new int[works.size()];
    this.copies = new int[works.size()];
    this.durations = new long[works.size()];
  }

  private static boolean anyPrefersAPlace(List<StageWork.TaskWork> works) {
    for (StageWork.TaskWork work : works) {
      if (!work.cached().isEmpty() || !work.hosts().isEmpty()) {
        return true;
      }
    }
    return false;
  }

  StageWork.TaskWork work(int index) {
    return works.get(index);
  }

  Map<String, String> properties() {
    return definition.properties();
  }

  boolean precedes(TaskSetManager other) {
    return jobId != other.jobId ? jobId < other.jobId : stage.stageId() < other.stage.stageId();
  }

  int runningTasks() {
    return running;
  }

  /** The tasks and copies that wait for a slot, here or in an executor's queue. */
  int backlog() {
    return pending.size() + slow.size() + sent.size() - running;
  }

  boolean hasWork() {
    return !pending.isEmpty() || !slow.isEmpty();
  }

  boolean isComplete() {
    return doneCount == works.size();
  }

  /** Whether the outcome of this task still matters. */
  boolean needs(Task task) {
    return !closed && !done.get(task.index);
  }

  boolean hasCopyOf(Task ended) {
    return copies[ended.index] > 0;
  }

  /**
   * How many tasks may wait for each slot: a few milliseconds' worth, one if they are short, and
   * none until that is known. On slow links one reducer always may, so that its input can be
   * fetched meanwhile, unless it is better off waiting for a cache or a host.
   */
  int queueDepth(ExecutorSlots executor) {
    int quick = (int) Math.min(MAX_QUEUE_PER_SLOT, QUEUE_NANOS / Math.max(1, typicalNanos));
    boolean oneMayWait =
        typicalNanos < SHORT_TASK_NANOS || (executor.slowLinks && readsOnlyShuffles);
    return oneMayWait ? Math.max(1, quick) : quick;
  }

  @Nullable Task takeForFreeSlot(long taskId, ExecutorSlots executor, long now) {
    int retry = pending.takeRetry(executor.id(), now);
    Task task =
        retry != PendingTasks.NONE
            ? send(taskId, retry, false, executor)
            : takeFresh(taskId, executor, now);
    return task != null ? task : takeCopy(taskId, executor);
  }

  @Nullable Task takeFresh(long taskId, ExecutorSlots executor, long now) {
    if (spread != null
        && doneCount > 0
        && !spread.admits(executor, typicalNanos / 1_000_000, now)) {
      return null;
    }
    int index = pending.takeFresh(executor, now);
    if (index == PendingTasks.NONE) {
      return null;
    }
    if (spread != null) {
      spread.took(executor);
    }
    return send(taskId, index, false, executor);
  }

  private @Nullable Task takeCopy(long taskId, ExecutorSlots executor) {
    for (Iterator<Task> each = slow.iterator(); each.hasNext(); ) {
      Task original = each.next();
      if (!sent.contains(original) || !needs(original)) {
        each.remove();
      } else if (original.executor != executor && !failedOn(original).contains(executor.id())) {
        each.remove();
        return send(taskId, original.index, true, executor);
      }
    }
    return null;
  }

  private Task send(long taskId, int index, boolean speculative, ExecutorSlots executor) {
    Task task = new Task(taskId, this, index, attempts[index], speculative, executor);
    copies[index]++;
    sent.add(task);
    return task;
  }

  void started(Task task) {
    attempts[task.index]++;
    running++;
  }

  void ended(Task task) {
    sent.remove(task);
    copies[task.index]--;
    if (task.started != null) {
      running--;
    }
  }

  void succeeded(Task task, long millis, long runNanos) {
    done.set(task.index);
    durations[doneCount++] = millis;
    typicalNanos = doneCount == 1 ? runNanos : (3 * typicalNanos + runNanos) / 4;
  }

  void failed(Task task) {
    failedOn.computeIfAbsent(task.index, index -> new LinkedHashSet<>()).add(task.executor.id());
  }

  Set<String> failedOn(Task task) {
    return failedOn.isEmpty() ? Set.of() : failedOn.getOrDefault(task.index, Set.of());
  }

  void findSlowTasks(Speculation speculation, long now) {
    long slowAfter = speculation.slowAfter(durations, doneCount);
    slow.clear();
    for (Task task : sent) {
      if (task.started != null
          && now - task.started.launchTime() > slowAfter
          && copies[task.index] == 1
          && needs(task)) {
        slow.add(task);
      }
    }
  }

  void close() {
    closed = true;
  }
}
