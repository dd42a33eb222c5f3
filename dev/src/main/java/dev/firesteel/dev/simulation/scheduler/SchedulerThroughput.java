package dev.firesteel.dev.simulation.scheduler;

import dev.firesteel.common.Settings;
import dev.firesteel.common.Sizes;
import dev.firesteel.core.data.shuffle.MapOutput;
import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.data.task.TaskCounters;
import dev.firesteel.core.scheduler.AccumulatorSink;
import dev.firesteel.core.scheduler.DAGScheduler;
import dev.firesteel.core.scheduler.ExecutorChannel;
import dev.firesteel.core.scheduler.ExecutorOffer;
import dev.firesteel.core.scheduler.ExecutorReport;
import dev.firesteel.core.scheduler.JobNotice;
import dev.firesteel.core.scheduler.JobSpec;
import dev.firesteel.core.scheduler.MapOutputTracker;
import dev.firesteel.core.scheduler.Order;
import dev.firesteel.core.scheduler.Parcel;
import dev.firesteel.core.scheduler.StageSpec;
import dev.firesteel.core.scheduler.TaskOutcome;
import dev.firesteel.core.scheduler.TaskSchedulerImpl;
import dev.firesteel.core.scheduler.TaskUsage;
import dev.firesteel.core.scheduler.events.LiveListenerBus;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * Times the real schedulers and listener bus against 1,000 executors that answer at once, and
 * weighs the metadata of a 10,000 x 10,000 shuffle.
 */
public final class SchedulerThroughput implements ExecutorChannel, AccumulatorSink {
  private static final int EXECUTORS = 1_000;
  private static final int ROUNDS = 9;

  /** The driver handles this many reports between two rounds of launches. */
  private static final int BATCH = 64;

  private static final byte[] NOTHING = new byte[0];
  private static final Parcel EMPTY = new Parcel.Inline(NOTHING);
  private static final TaskUsage USAGE = TaskUsage.of(100_000_000, 0, new TaskCounters());

  private record Reply(String executorId, ExecutorReport report) {}

  private final TaskSchedulerImpl tasks;
  private final DAGScheduler stages;
  private final Map<Integer, Integer> shuffleOfStage = new HashMap<>();
  private final Deque<Reply> replies = new ArrayDeque<>();
  private final Deque<JobNotice> notices = new ArrayDeque<>();

  private SchedulerThroughput() {
    LiveListenerBus bus = new LiveListenerBus(Settings.empty());
    tasks = new TaskSchedulerImpl(Settings.empty(), 4, List.of(), bus::post);
    tasks.initialize(this);
    stages = new DAGScheduler(Settings.empty(), tasks, new MapOutputTracker(), this, bus::post);
    for (int i = 0; i < EXECUTORS; i++) {
      tasks.executorAdded(
          ExecutorOffer.ofSlots(new BlockServerId(Integer.toString(i), "host-" + i, 1), 4), 0);
    }
  }

  public static void main(String[] arguments) {
    double small = medianSeconds(100_000);
    double large = medianSeconds(1_000_000);
    System.out.printf(
        Locale.ROOT, "100,000 tasks: %.3f s, %,.0f a second%n", small, 100_000 / small);
    System.out.printf(
        Locale.ROOT, "1,000,000 tasks: %.3f s, %.1f times as long%n", large, large / small);

    long before = liveBytes();
    SchedulerThroughput driver = new SchedulerThroughput();
    driver.run(List.of(stage(0, 10_000, List.of()), stage(StageSpec.RESULT, 10_000, List.of(0))));
    System.out.printf(
        Locale.ROOT,
        "10,000 x 10,000 shuffle: %s live, executors and job included, in a heap of %s%n",
        Sizes.format(liveBytes() - before),
        Sizes.format(Runtime.getRuntime().maxMemory()));
    Reference.reachabilityFence(driver);
  }

  private static double medianSeconds(int taskCount) {
    double[] seconds = new double[ROUNDS];
    // The rounds below zero warm the JIT.
    for (int round = -3; round < ROUNDS; round++) {
      SchedulerThroughput driver = new SchedulerThroughput();
      System.gc();
      long start = System.nanoTime();
      driver.run(List.of(stage(StageSpec.RESULT, taskCount, List.of())));
      seconds[Math.max(0, round)] = (System.nanoTime() - start) / 1e9;
    }
    Arrays.sort(seconds);
    return seconds[ROUNDS / 2];
  }

  private static long liveBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  private static StageSpec stage(int shuffleId, int taskCount, List<Integer> parents) {
    return new StageSpec(shuffleId, "benchmark", taskCount, parents, List.of());
  }

  private void run(List<StageSpec> specs) {
    StageSpec last = specs.get(specs.size() - 1);
    stages.submitJob(
        new JobSpec(
            0, specs, Workload.workOf(last, EMPTY, 1, List::of), Map.of(), false, notices::add),
        0);
    for (int results = 0; results < last.numTasks(); ) {
      for (int i = 0; i < BATCH && !replies.isEmpty(); i++) {
        Reply reply = replies.remove();
        stages.reported(reply.executorId, reply.report, 0);
      }
      for (JobNotice notice = notices.poll(); notice != null; notice = notices.poll()) {
        if (notice instanceof JobNotice.PrepareStage prepare) {
          stages.stagePrepared(
              0,
              prepare.shuffleId(),
              Workload.workOf(specs.get(prepare.shuffleId()), EMPTY, 1, List::of),
              0);
        } else if (notice instanceof JobNotice.Result) {
          results++;
        } else {
          throw new AssertionError("unexpected " + notice);
        }
      }
      tasks.schedule(0);
    }
  }

  @Override
  public void send(String executorId, Order order) {
    if (order instanceof Order.DefineTaskSet stage) {
      shuffleOfStage.put(stage.key(), stage.shuffleId());
    } else if (order instanceof Order.LaunchTask task) {
      TaskOutcome outcome =
          Objects.requireNonNull(shuffleOfStage.get(task.taskSetKey())) == StageSpec.RESULT
              ? new TaskOutcome.Result(EMPTY, NOTHING)
              : new TaskOutcome.MapWritten(new MapOutput(task.taskId(), 10_000, 0), NOTHING);
      replies.add(
          new Reply(
              executorId,
              new ExecutorReport.TaskFinished(
                  task.taskId(), outcome, USAGE, List.of(), List.of())));
    }
  }

  @Override
  public void discard(Parcel parcel) {
    // Every parcel here is inline.
  }

  @Override
  public void mapFinished(int shuffleId, int map, byte[] updates) {
    // No task here has an accumulator.
  }

  @Override
  public void partitionComputed(int datasetId, int partition, byte[] updates) {
    // Nothing here is cached.
  }
}
