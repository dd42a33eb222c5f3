package dev.firesteel.core.executor;

import dev.firesteel.core.data.task.TaskCounters;
import dev.firesteel.core.data.task.TaskScope;
import dev.firesteel.core.env.SparkEnv;
import dev.firesteel.core.env.TaskResources;
import dev.firesteel.core.scheduler.Order;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.executor.InputMetrics;
import org.apache.spark.executor.OutputMetrics;
import org.apache.spark.executor.ShuffleReadMetrics;
import org.apache.spark.executor.ShuffleWriteMetrics;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.resource.ResourceInformation;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskFailureListener;
import org.jspecify.annotations.Nullable;

/** One task attempt, as the program's code and the engine's see it. */
public final class RunningTask extends TaskContext implements TaskScope {
  private static final long serialVersionUID = 1L;
  private static final ThreadLocal<RunningTask> CURRENT = new ThreadLocal<>();

  private final Order.LaunchTask launch;
  private final LoadedTaskSet taskSet;
  private final SparkEnv env;
  private final BroadcastCache broadcasts;
  private final ObjIntConsumer<LoadedTaskSet> afterShuffleFetch;
  private final TaskCounters counters = new TaskCounters();
  private final TaskAccumulators accumulators;
  private final CacheReads cacheReads = new CacheReads();

  // A task's code may start threads of its own, so these are guarded by the task.
  private final Deque<AutoCloseable> onCompletion = new ArrayDeque<>(4);
  private final Deque<TaskFailureListener> onFailure = new ArrayDeque<>(0);
  private @Nullable Thread thread;
  private Map<String, ResourceInformation> resources = Map.of();

  private volatile @Nullable String killReason;
  private final AtomicReference<@Nullable Supplier<RuntimeException>> stopWith =
      new AtomicReference<>();
  private volatile boolean completed;
  private volatile boolean failed;

  RunningTask(
      Order.LaunchTask launch,
      LoadedTaskSet taskSet,
      SparkEnv env,
      BroadcastCache broadcasts,
      ObjIntConsumer<LoadedTaskSet> afterShuffleFetch) {
    this.afterShuffleFetch = afterShuffleFetch;
    this.launch = launch;
    this.taskSet = taskSet;
    this.env = env;
    this.broadcasts = broadcasts;
    this.accumulators = new TaskAccumulators(env.closureSerializer());
  }

  /** The task that this thread is running, if any. */
  public static @Nullable RunningTask current() {
    return CURRENT.get();
  }

  synchronized void enter(Map<String, ResourceInformation> share) {
    resources = share;
    thread = Thread.currentThread();
    CURRENT.set(this);
  }

  synchronized void leave() {
    thread = null;
    CURRENT.remove();
    // A late kill must not hit the thread's next task.
    Thread.interrupted();
  }

  synchronized void kill(String reason, boolean interrupt) {
    killReason = reason;
    stopWith.set(() -> new TaskKilledException(reason));
    if (interrupt && thread != null) {
      thread.interrupt();
    }
  }

  /**
   * Runs the completion listeners, the latest first, until one throws. {@link #fail} runs the rest.
   */
  void complete() {
    completed = true;
    try {
      for (AutoCloseable next = pop(onCompletion); next != null; next = pop(onCompletion)) {
        next.close();
      }
    } catch (Exception e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  /** Runs every listener that is left. What they throw is added to {@code failure}. */
  void fail(Throwable failure) {
    failed = true;
    for (TaskFailureListener next = pop(onFailure); next != null; next = pop(onFailure)) {
      TaskFailureListener listener = next;
      closeBeside(failure, () -> listener.onTaskFailure(this, failure));
    }
    completed = true;
    for (AutoCloseable next = pop(onCompletion); next != null; next = pop(onCompletion)) {
      closeBeside(failure, next);
    }
  }

  private static void closeBeside(Throwable failure, AutoCloseable resource) {
    try {
      resource.close();
    } catch (Throwable another) {
      if (another != failure) {
        failure.addSuppressed(another);
      }
    }
  }

  private synchronized <T> @Nullable T pop(Deque<T> stack) {
    return stack.pollLast();
  }

  /** Has the task's copy of an accumulator sent back with its result. */
  public void track(AccumulatorV2<?, ?> accumulator) {
    accumulators.track(accumulator);
  }

  TaskAccumulators accumulators() {
    return accumulators;
  }

  CacheReads cacheReads() {
    return cacheReads;
  }

  public SparkEnv env() {
    return env;
  }

  Order.LaunchTask launch() {
    return launch;
  }

  LoadedTaskSet taskSet() {
    return taskSet;
  }

  BroadcastCache broadcasts() {
    return broadcasts;
  }

  @Nullable String killReason() {
    return killReason;
  }

  @Override
  public long taskId() {
    return launch.taskId();
  }

  @Override
  public void shuffleFetched(int shuffleId, int partition) {
    // Where a task reads the partition of its own number, the next of its set will too.
    if (partition == launch.partition() && env.blockTransfer().hasSlowLink()) {
      afterShuffleFetch.accept(taskSet, shuffleId);
    }
  }

  @Override
  public boolean isRetry() {
    return launch.attemptNumber() > 0;
  }

  @Override
  public TaskCounters counters() {
    return counters;
  }

  @Override
  public void throwIfKilled() {
    // This runs for every record, and an ordered read would stall the loads behind it.
    Supplier<RuntimeException> failure = stopWith.getOpaque();
    if (failure != null) {
      throw failure.get();
    }
  }

  @Override
  public void inputLost(Supplier<RuntimeException> failure) {
    stopWith.set(failure);
  }

  @Override
  public <T extends @Nullable Object> T callDetached(Supplier<T> code) {
    RunningTask before = CURRENT.get();
    CURRENT.remove();
    try {
      return code.get();
    } finally {
      CURRENT.set(before);
    }
  }

  public boolean runsIn(SparkEnv owner) {
    return env == owner;
  }

  @Override
  public synchronized void closeOnCompletion(AutoCloseable resource) {
    onCompletion.addLast(resource);
  }

  @Override
  public synchronized void closedEarly(AutoCloseable resource) {
    onCompletion.removeLastOccurrence(resource);
  }

  @Override
  public TaskContext addTaskCompletionListener(TaskCompletionListener listener) {
    if (completed) {
      listener.onTaskCompletion(this);
    } else {
      closeOnCompletion(() -> listener.onTaskCompletion(this));
    }
    return this;
  }

  @Override
  public synchronized TaskContext addTaskFailureListener(TaskFailureListener listener) {
    onFailure.addLast(listener);
    return this;
  }

  @Override
  public void killTaskIfInterrupted() {
    throwIfKilled();
  }

  @Override
  public TaskMetrics taskMetrics() {
    return new TaskMetrics(
        0,
        0,
        counters.memorySpilledBytes,
        counters.diskSpilledBytes,
        new InputMetrics(counters),
        new OutputMetrics(counters),
        new ShuffleReadMetrics(counters.shuffleReadBytes, counters.shuffleReadRecords),
        new ShuffleWriteMetrics(counters.shuffleWriteBytes, counters.shuffleWriteRecords));
  }

  @Override
  public boolean isCompleted() {
    return completed;
  }

  @Override
  public boolean isFailed() {
    return failed;
  }

  @Override
  public boolean isInterrupted() {
    return killReason != null;
  }

  @Override
  public int stageId() {
    return taskSet.definition.stageId();
  }

  @Override
  public int stageAttemptNumber() {
    return taskSet.definition.attemptNumber();
  }

  @Override
  public int partitionId() {
    return launch.partition();
  }

  @Override
  public int numPartitions() {
    return taskSet.definition.numPartitions();
  }

  @Override
  public int attemptNumber() {
    return launch.attemptNumber();
  }

  @Override
  public long taskAttemptId() {
    return launch.taskId();
  }

  @Override
  public @Nullable String getLocalProperty(String key) {
    return taskSet.definition.properties().get(key);
  }

  @Override
  public int cpus() {
    return (int) Math.ceil(env.settings().get(TaskResources.TASK_CPUS));
  }

  @Override
  public synchronized Map<String, ResourceInformation> resourcesJMap() {
    return resources;
  }
}
