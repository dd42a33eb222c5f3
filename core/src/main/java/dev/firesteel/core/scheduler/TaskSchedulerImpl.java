package dev.firesteel.core.scheduler;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.shuffle.OutputMove;
import dev.firesteel.core.data.storage.BlockServerId;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs task sets on executors: orders them by pool, retries the tasks that fail, and tells each
 * set's owner of its successes. Events only change its state; {@link #schedule} then launches
 * whatever they have made possible, so that a burst of events costs one round of orders.
 */
public final class TaskSchedulerImpl {
  public static final Setting<Integer> MAX_FAILURES =
      Setting.integer("spark.task.maxFailures", 4)
          .atLeast(1)
          .describedAs(
              "How many attempts a task gets on a cluster. In local mode the master URL says: local[N,F].");
  public static final Setting<SchedulingMode> MODE =
      Setting.choice("spark.scheduler.mode", SchedulingMode.FIFO)
          .describedAs("How an application's jobs share its cores: FIFO, or FAIR among pools.");
  static final Setting<Duration> LOCALITY_WAIT =
      Setting.duration("spark.locality.wait", "3s", TimeUnit.MILLISECONDS)
          .atLeast(0)
          .describedAs(
              "How long a task waits for an executor that has its input cached or on its host, and a retry for one where it has not failed.");

  private final int maxFailures;
  private final long localityWaitMillis;
  private final RootPool rootPool;
  private final ExecutorRoster roster;
  private final Speculation speculation;
  private final CacheDirectory caches;
  private final Consumer<SchedulerEvent> events;
  private @Nullable ExecutorChannel backend;
  private @Nullable TaskLauncher launcher;
  private Order.@Nullable SetLogLevel logLevel;

  public TaskSchedulerImpl(
      Settings settings, int maxFailures, List<PoolSpec> pools, Consumer<SchedulerEvent> events) {
    this.maxFailures = maxFailures;
    this.localityWaitMillis = settings.get(LOCALITY_WAIT).toMillis();
    this.rootPool = new RootPool(settings.get(MODE), pools);
    this.roster = new ExecutorRoster(settings);
    this.speculation = new Speculation(settings);
    this.caches = new CacheDirectory(events);
    this.events = events;
  }

  /** Connects the root pool to the backend. It comes before any event. */
  public void initialize(ExecutorChannel backend) {
    this.backend = backend;
    this.launcher = new TaskLauncher(backend, roster, rootPool, caches, events);
  }

  public void executorAdded(ExecutorOffer offer, long now) {
    BlockServerId server = offer.server();
    ExecutorSlots executor = new ExecutorSlots(offer, now);
    roster.add(executor);
    if (logLevel != null) {
      backend().send(executor.id(), logLevel);
    }
    launcher().executorAdded(executor);
    events.accept(
        new SchedulerEvent.ExecutorAdded(
            server.executorId(),
            server.host(),
            server.port(),
            offer.cores(),
            offer.slots(),
            offer.storageBytes(),
            offer.resources(),
            offer.logUrls(),
            now));
  }

  /** The executor is on its way out. It gets no more tasks, and none waits for it. */
  void executorSuspended(String executorId) {
    ExecutorSlots executor = roster.find(executorId);
    if (executor != null) {
      suspend(executor);
      launcher().recallQueues();
    }
  }

  private void suspend(ExecutorSlots executor) {
    roster.suspend(executor);
    for (TaskSetManager set : rootPool.inOrder()) {
      set.pending.stopWaitingFor(executor);
    }
  }

  public void schedule(long now) {
    if (speculation.beginLook(now)) {
      for (TaskSetManager set : rootPool.inOrder()) {
        set.findSlowTasks(speculation, now);
      }
    }
    launcher().launch(now);
  }

  /** Whether the mere passing of time can give {@link #schedule} something to do. */
  public boolean hasTaskSets() {
    return !rootPool.isEmpty();
  }

  /** A log level is also told to the executors that come later. */
  public void tellAll(Order order) {
    if (order instanceof Order.SetLogLevel level) {
      logLevel = level;
    }
    for (ExecutorSlots executor : roster.all()) {
      backend().send(executor.id(), order);
    }
  }

  /** Tells the tasks that read the output, and those that will, of its new place. */
  void inputMoved(OutputMove move) {
    for (TaskSetManager set : rootPool.inOrder()) {
      List<Order.ShuffleInput> inputs = set.definition.inputs();
      if (inputs.stream().anyMatch(input -> input.locations().shuffleId() == move.shuffleId())) {
        set.definition =
            set.definition.withInputs(inputs.stream().map(input -> input.after(move)).toList());
        tellInformed(set, new Order.InputMoved(set.definition.key(), move));
      }
    }
  }

  private void tellInformed(TaskSetManager set, Order order) {
    for (String executorId : set.informed) {
      if (roster.find(executorId) != null) {
        backend().send(executorId, order);
      }
    }
  }

  boolean anyTaskMayFetchCachedFrom(ExecutorSlots holder) {
    return launcher().anyTaskMayFetchCachedFrom(holder.server);
  }

  TaskSetManager submitTasks(TaskSet taskSet, TaskSetManager.Owner owner) {
    List<StageWork.TaskWork> works = taskSet.tasks();
    PendingTasks pending = new PendingTasks(roster, localityWaitMillis);
    for (int index = works.size() - 1; index >= 0; index--) {
      addPending(pending, index, works.get(index));
    }
    TaskSetManager set = new TaskSetManager(taskSet, pending, owner);
    if (fillsCache(works)) {
      set.spread = new EvenSpread(roster, works.size(), localityWaitMillis);
    }
    rootPool.add(set);
    launcher().recallQueues();
    return set;
  }

  private boolean fillsCache(List<StageWork.TaskWork> works) {
    for (StageWork.TaskWork work : works) {
      if (work.cached().isEmpty() || !caches.bestHolders(work.cached()).isEmpty()) {
        return false;
      }
    }
    return true;
  }

  private void addPending(PendingTasks pending, int index, StageWork.TaskWork work) {
    pending.add(index, caches.bestHolders(work.cached()), work.hosts());
  }

  /** Launches no more of the set, and kills what is left of it. */
  void close(TaskSetManager set, String reason) {
    set.close();
    rootPool.remove(set);
    // Queued tasks go first, or each would start in the slot of one that was killed.
    for (Task task : set.sent) {
      if (task.started == null) {
        kill(task, false, reason);
      }
    }
    boolean interrupt =
        Boolean.parseBoolean(set.properties().get(JobProperties.INTERRUPT_ON_CANCEL));
    for (Task task : set.sent) {
      kill(task, interrupt, reason);
    }
    tellInformed(set, new Order.ForgetTaskSet(set.definition.key()));
  }

  /** Kills one attempt, whose task then runs again. Returns false if it is not on an executor. */
  public boolean killAttempt(long taskId, boolean interrupt, String reason) {
    Task task = launcher().find(taskId);
    if (task != null) {
      backend().send(task.executor.id(), new Order.KillTask(taskId, interrupt, reason));
    }
    return task != null;
  }

  private void kill(Task task, boolean interrupt, String reason) {
    if (!task.killed) {
      task.killed = true;
      backend().send(task.executor.id(), new Order.KillTask(task.id, interrupt, reason));
    }
  }

  void tasksReturned(ExecutorSlots executor, ExecutorReport.TasksReturned report, long now) {
    executor.recallPending &= !report.recalled();
    for (int i = report.taskIds().size() - 1; i >= 0; i--) {
      Task task = launcher().find(report.taskIds().get(i));
      if (task != null) {
        launcher().release(task, now);
        if (task.set.needs(task)) {
          addPending(task.set.pending, task.index, task.work());
        }
      }
    }
  }

  /** {@code stale} says that the task read cached records that no longer stand. */
  void taskFinished(ExecutorReport.TaskFinished report, boolean stale, long now) {
    Task task = launcher().find(report.taskId());
    if (task == null) {
      return;
    }
    TaskOutcome outcome = accepted(task, report.outcome(), stale);
    events.accept(task.end(outcome, report.usage(), now));
    launcher().release(task, now);
    if (outcome instanceof TaskOutcome.Failed failed) {
      failed(task, failed, now);
    } else if (outcome instanceof TaskOutcome.FetchFailed failed) {
      task.set.owner.fetchFailed(failed, now);
    } else if (outcome instanceof TaskOutcome.Killed) {
      if (stale && task.set.needs(task)) {
        task.set.owner.readStaleInput(task.index, now);
      }
      retry(task, now);
    } else {
      succeeded(task, outcome, report.usage(), now);
    }
  }

  void taskProgressed(ExecutorReport.TaskProgressed report) {
    events.accept(new SchedulerEvent.TaskProgressed(report.taskId(), report.usage()));
  }

  /** The reported outcome, or what stands in for it if it cannot be used. */
  private TaskOutcome accepted(Task task, TaskOutcome reported, boolean stale) {
    if (task.set.needs(task) && !stale) {
      return reported;
    }
    if (reported instanceof TaskOutcome.Result result) {
      backend().discard(result.records());
    }
    return new TaskOutcome.Killed(
        task.set.needs(task)
            ? "it read a stale cached partition"
            : "its output is no longer needed");
  }

  /**
   * Fails the executor's running tasks, counting it against them if they may be {@code atFault}.
   */
  void executorLost(ExecutorSlots executor, String reason, boolean atFault, long now) {
    suspend(executor);
    roster.remove(executor.id());
    caches.executorLost(executor.id());
    tellAll(new Order.AbandonPeer(executor.id()));

    String description = "ExecutorLostFailure (executor " + executor.id() + " was lost): " + reason;
    for (Task task : launcher().executorLost(executor)) {
      if (task.started != null) {
        events.accept(
            task.end(SchedulerEvent.Ending.EXECUTOR_LOST, description, TaskUsage.NONE, now));
      }
      if (task.started != null && atFault && !executor.draining && task.set.needs(task)) {
        failed(task, new TaskOutcome.Failed(description, false), now);
      } else {
        retry(task, now);
      }
    }
    events.accept(new SchedulerEvent.ExecutorRemoved(executor.id(), reason, now));
  }

  private void succeeded(Task task, TaskOutcome outcome, TaskUsage usage, long now) {
    TaskSetManager set = task.set;
    set.succeeded(task, now - Objects.requireNonNull(task.started).launchTime(), usage.runNanos());
    for (String suspect : set.failedOn(task)) {
      if (!suspect.equals(task.executor.id())) {
        roster.blame(suspect, now);
      }
    }
    if (set.hasCopyOf(task)) {
      for (Task copy : set.sent) {
        if (copy.index == task.index) {
          kill(copy, true, "another attempt succeeded");
        }
      }
    }
    set.owner.taskSucceeded(task, outcome, now);
  }

  private void failed(Task task, TaskOutcome.Failed failure, long now) {
    TaskSetManager set = task.set;
    int failures = set.owner.countFailure(task.index);
    if (!failure.permanent() && failures < maxFailures) {
      set.failed(task);
      retry(task, now);
      return;
    }
    String message =
        failure.description()
            + "\nJob aborted due to stage failure: Task "
            + task.work().partition()
            + " in stage "
            + set.stage.stageId()
            + "."
            + set.stage.attemptNumber()
            + " ("
            + set.stage.name()
            + ") failed "
            + (failures == 1 ? "once, on" : failures + " times, most recently on")
            + " executor "
            + task.executor.id()
            + " ("
            + task.executor.server.host()
            + ").";
    set.owner.aborted(new JobNotice.Failed(message, failure.exception()), now);
  }

  private static void retry(Task task, long now) {
    if (task.set.needs(task) && !task.set.hasCopyOf(task)) {
      task.set.pending.addRetry(task.index, task.set.failedOn(task), now);
    }
  }

  @Nullable ExecutorSlots executor(String executorId) {
    return roster.find(executorId);
  }

  Collection<ExecutorSlots> executors() {
    return roster.all();
  }

  List<TaskSetManager> taskSets() {
    return rootPool.inOrder();
  }

  int maxFailures() {
    return maxFailures;
  }

  CacheDirectory caches() {
    return caches;
  }

  ExecutorChannel backend() {
    return Objects.requireNonNull(backend, "initialize(backend) has not been called");
  }

  private TaskLauncher launcher() {
    return Objects.requireNonNull(launcher, "initialize(backend) has not been called");
  }
}
