package dev.firesteel.core.executor;

import dev.firesteel.common.Threads;
import dev.firesteel.core.data.shuffle.OutputCopy;
import dev.firesteel.core.data.shuffle.OutputMove;
import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.data.storage.CacheUpdate;
import dev.firesteel.core.env.CustomResources;
import dev.firesteel.core.env.LogLevels;
import dev.firesteel.core.env.SparkEnv;
import dev.firesteel.core.env.TaskResources;
import dev.firesteel.core.scheduler.ExecutorOffer;
import dev.firesteel.core.scheduler.ExecutorReport;
import dev.firesteel.core.scheduler.Order;
import dev.firesteel.core.scheduler.TaskOutcome;
import dev.firesteel.core.scheduler.TaskUsage;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.apache.spark.resource.ResourceInformation;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries out a driver's orders on a fixed number of slots. The driver mirrors the slots and the
 * queue from the reports, so every change to them and its report happen under one lock.
 */
public final class Executor implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Executor.class);

  /**
   * Steps over whole partitions nest their iterators. The stack is only touched as far as it is
   * used.
   */
  private static final long STACK_BYTES = 64L << 20;

  private static final long STOP_WAIT_MILLIS = 2_000;
  private static final int COPYING_THREADS = 2;

  private final SparkEnv env;
  private final int slots;
  private final Map<String, List<String>> resources;
  private final Consumer<ExecutorReport> driver;
  private final Consumer<Throwable> onCrash;
  private final TaskRunner runner;

  private final Map<Integer, LoadedTaskSet> taskSets = new HashMap<>();
  private final Map<Long, RunningTask> inSlots = new HashMap<>();
  private final Deque<RunningTask> awaitingThread = new ArrayDeque<>();
  private final Deque<RunningTask> queued = new ArrayDeque<>();
  private final NextFetcher nextFetcher = new NextFetcher();
  private final List<Thread> threads = new ArrayList<>();
  private @Nullable ExecutorService copiers;
  private boolean closed;

  /**
   * @param driverBlocks where the application's jars and files are
   * @param driver takes each report without blocking
   * @param onCrash hears of a failure that could not be reported as a task's
   */
  public Executor(
      SparkEnv env,
      BlockServerId driverBlocks,
      ExecutorOffer offer,
      Consumer<ExecutorReport> driver,
      Consumer<Throwable> onCrash) {
    this.env = env;
    this.slots = offer.slots();
    this.resources = offer.resources();
    this.driver = driver;
    this.onCrash = onCrash;
    this.runner = new TaskRunner(env, driverBlocks);
  }

  /** What this process offers. It discovers the custom resources that it was not {@code given}. */
  public static ExecutorOffer offerOf(
      SparkEnv env, int cores, Map<String, List<String>> given, Map<String, String> logUrls) {
    return new ExecutorOffer(
        env.blockTransfer().id(),
        cores,
        TaskResources.slots(env.settings(), cores),
        env.memoryManager().capacity(),
        CustomResources.complete(env.settings(), CustomResources.Component.EXECUTOR, given),
        logUrls,
        env.blockTransfer().hasSlowLink());
  }

  public void carryOut(Order order) {
    if (order instanceof Order.LaunchTask launch) {
      launch(launch);
    } else if (order instanceof Order.DefineTaskSet definition) {
      taskSets.put(definition.key(), new LoadedTaskSet(definition));
    } else if (order instanceof Order.ForgetTaskSet forget) {
      taskSets.remove(forget.key());
    } else if (order instanceof Order.KillTask kill) {
      kill(kill);
    } else if (order instanceof Order.RecallQueue) {
      recall();
    } else if (order instanceof Order.ReportProgress) {
      reportProgress();
    } else if (order instanceof Order.Replicate replicate) {
      inBackground(() -> replicate(replicate));
    } else if (order instanceof Order.CopyOutput copy) {
      OutputCopy prepared = env.shuffleManager().prepareCopy(copy.move());
      inBackground(() -> copyOutput(copy.move(), prepared));
    } else if (order instanceof Order.SaveBlock save) {
      inBackground(() -> saveBlock(save));
    } else if (order instanceof Order.InputMoved moved) {
      Objects.requireNonNull(taskSets.get(moved.taskSetKey())).follow(moved.move());
    } else {
      keepHouse(order);
    }
  }

  private void keepHouse(Order order) {
    if (order instanceof Order.AbandonPeer peer) {
      env.shuffleManager().abandonFetchesFrom(peer.executorId());
    } else if (order instanceof Order.RemoveShuffle remove) {
      env.shuffleManager().removeShuffle(remove.shuffleId());
    } else if (order instanceof Order.RemoveCached remove) {
      env.blockManager().removeRdd(remove.datasetId());
    } else if (order instanceof Order.RemoveBlock remove) {
      env.blockManager().removeBlock(remove.block());
    } else if (order instanceof Order.RemoveBlob remove) {
      env.blockManager().removeBlob(remove.name());
    } else if (order instanceof Order.RemoveBroadcast remove) {
      runner.broadcasts().remove(remove.name());
    } else if (order instanceof Order.SetLogLevel log) {
      LogLevels.set(log.level());
    } else {
      throw new IllegalArgumentException("Nothing carries out " + order);
    }
  }

  private synchronized void launch(Order.LaunchTask launch) {
    RunningTask task =
        new RunningTask(
            launch,
            Objects.requireNonNull(taskSets.get(launch.taskSetKey())),
            env,
            runner.broadcasts(),
            nextFetcher);
    if (inSlots.size() == slots) {
      queued.addLast(task);
    } else if (!closed) {
      giveSlot(task);
      if (threads.size() < inSlots.size()) {
        // Each thread has addresses of its own, so tasks that run together never share one.
        Map<String, ResourceInformation> share =
            TaskResources.shareOf(env.settings(), resources, threads.size());
        Thread thread =
            new Thread(null, () -> work(share), "firesteel-task-" + threads.size(), STACK_BYTES);
        thread.setDaemon(true);
        threads.add(thread);
        thread.start();
      } else {
        notify();
      }
    }
  }

  private void giveSlot(RunningTask task) {
    inSlots.put(task.taskId(), task);
    awaitingThread.addLast(task);
  }

  private synchronized void kill(Order.KillTask kill) {
    RunningTask task = inSlots.get(kill.taskId());
    if (task != null) {
      task.kill(kill.reason(), kill.interrupt());
      return;
    }
    for (RunningTask waiting : queued) {
      if (waiting.taskId() == kill.taskId()) {
        queued.remove(waiting);
        giveBack(List.of(waiting), false);
        return;
      }
    }
  }

  /**
   * The counters belong to the tasks' threads. For display, a value that is a little old will do.
   */
  private synchronized void reportProgress() {
    for (RunningTask task : inSlots.values()) {
      driver.accept(
          new ExecutorReport.TaskProgressed(task.taskId(), TaskUsage.of(0, 0, task.counters())));
    }
  }

  private synchronized void recall() {
    List<RunningTask> all = List.copyOf(queued);
    queued.clear();
    giveBack(all, true);
  }

  private void giveBack(List<RunningTask> unstarted, boolean recalled) {
    List<Long> taskIds = new ArrayList<>();
    for (RunningTask task : unstarted) {
      // Drops what was fetched for it.
      task.complete();
      taskIds.add(task.taskId());
    }
    driver.accept(new ExecutorReport.TasksReturned(taskIds, recalled));
  }

  private void work(Map<String, ResourceInformation> share) {
    try {
      while (runNext(share)) {
        // Each task runs in a frame of its own, so an idle thread holds on to nothing.
      }
    } catch (Throwable crash) {
      onCrash.accept(crash);
    }
  }

  private boolean runNext(Map<String, ResourceInformation> share) {
    RunningTask task = awaitTask();
    if (task != null) {
      finish(task, runner.run(task, share));
    }
    return task != null;
  }

  private synchronized @Nullable RunningTask awaitTask() {
    while (awaitingThread.isEmpty() && !closed) {
      try {
        wait();
      } catch (InterruptedException stray) {
        LOG.debug("Something interrupted an idle task thread.", stray);
      }
    }
    return closed ? null : awaitingThread.removeFirst();
  }

  private synchronized void finish(RunningTask task, TaskRunner.Ending ending) {
    inSlots.remove(task.taskId());
    if (!queued.isEmpty()) {
      giveSlot(queued.removeFirst());
    }
    List<CacheUpdate> cacheUpdates = env.blockManager().drainUpdates();
    try {
      driver.accept(
          new ExecutorReport.TaskFinished(
              task.taskId(),
              ending.outcome(),
              ending.usage(),
              cacheUpdates,
              task.cacheReads().all()));
    } catch (IllegalArgumentException tooLarge) {
      TaskOutcome failure =
          new TaskOutcome.Failed(
              "The task's accumulator updates or its exception could not be sent: "
                  + tooLarge.getMessage(),
              true);
      driver.accept(
          new ExecutorReport.TaskFinished(
              task.taskId(), failure, ending.usage(), cacheUpdates, task.cacheReads().all()));
    }
  }

  private synchronized void inBackground(Runnable copying) {
    if (copiers == null) {
      copiers = Executors.newFixedThreadPool(COPYING_THREADS, Threads.factory("firesteel-copies"));
    }
    if (!closed) {
      copiers.execute(
          () -> {
            try {
              copying.run();
            } catch (Throwable crash) {
              onCrash.accept(crash);
            }
          });
    }
  }

  private void replicate(Order.Replicate order) {
    try {
      env.blockManager().replicate(order.block(), order.holder(), order.fingerprint());
    } catch (IOException e) {
      LOG.warn("Could not copy {} from {}: {}", order.block(), order.holder(), e.getMessage());
    }
    synchronized (this) {
      driver.accept(
          new ExecutorReport.ReplicationEnded(order.block(), env.blockManager().drainUpdates()));
    }
  }

  private void copyOutput(OutputMove move, OutputCopy copy) {
    boolean succeeded = false;
    try {
      copy.make();
      succeeded = true;
    } catch (IOException | RuntimeException e) {
      LOG.warn(
          "Could not move output of shuffle {} from {} to {}: {}",
          move.shuffleId(),
          move.from(),
          move.to(),
          e.toString());
    }
    driver.accept(new ExecutorReport.OutputCopied(move.id(), succeeded));
  }

  private void saveBlock(Order.SaveBlock order) {
    boolean succeeded = false;
    try {
      env.blockManager().save(order.block(), order.fingerprint(), env.fallbackFile(order.file()));
      succeeded = true;
    } catch (IOException | RuntimeException e) {
      LOG.warn("Could not save {} as {}: {}", order.block(), order.file(), e.toString());
    }
    driver.accept(new ExecutorReport.BlockSaved(order.file(), succeeded));
  }

  /** Interrupts the running tasks. One that ignores this is left behind on its daemon thread. */
  @Override
  public void close() {
    List<Thread> started;
    synchronized (this) {
      closed = true;
      queued.clear();
      if (copiers != null) {
        copiers.shutdownNow();
      }
      for (RunningTask task : inSlots.values()) {
        task.kill("the executor is stopping", true);
      }
      started = List.copyOf(threads);
      notifyAll();
    }
    runner.close();
    long deadline = System.currentTimeMillis() + STOP_WAIT_MILLIS;
    try {
      for (Thread thread : started) {
        thread.join(Math.max(1, deadline - System.currentTimeMillis()));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Keeps the link busy for a queued task while a running one works on what it has fetched. */
  private final class NextFetcher implements ObjIntConsumer<LoadedTaskSet> {
    @Override
    public void accept(LoadedTaskSet set, int shuffleId) {
      synchronized (Executor.this) {
        // One task may end an input many times, so only those that start next get a window.
        Iterator<RunningTask> waiting = queued.iterator();
        for (int place = 0; place < slots && waiting.hasNext(); place++) {
          RunningTask next = waiting.next();
          if (next.taskSet() == set
              && env.shuffleManager()
                  .fetchAhead(set.locationsOf(shuffleId), next.launch().partition(), next)) {
            return;
          }
        }
      }
    }
  }
}
