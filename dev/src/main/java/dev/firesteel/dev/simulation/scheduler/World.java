package dev.firesteel.dev.simulation.scheduler;

import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.scheduler.AccumulatorSink;
import dev.firesteel.core.scheduler.ExecutorChannel;
import dev.firesteel.core.scheduler.Order;
import dev.firesteel.core.scheduler.Parcel;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.StageSpec;
import dev.firesteel.core.scheduler.StageWork;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * What the parts of a simulation share, and the channel through which the scheduler reaches them.
 */
final class World implements ExecutorChannel, AccumulatorSink {
  /** Among a content's sources: it was made from two versions of a cached partition. */
  static final String MIXED = "mixed";

  final SplittableRandom random;
  final Workload workload;
  final long taskNanos;
  final List<FakeExecutor> executors = new ArrayList<>();
  final Set<String> codeParcels = new HashSet<>();

  /** The map tasks and cached partitions whose accumulator updates the driver has been given. */
  final Set<String> withUpdates = new HashSet<>();

  final FakeFallback fallback = new FakeFallback();

  /**
   * Executors only drain, idle, and lose their links for a moment, and no timeout lets data go. So
   * nothing may be computed twice.
   */
  final boolean gentle;

  final Set<Long> acceptedTasks = new HashSet<>();

  int awaitingReplicas;
  long now;
  boolean calm;
  boolean allocating;

  private final Map<Long, Content> contents = new HashMap<>();
  private final Map<String, Set<Long>> bookedTasks = new HashMap<>();
  private int nextParcel;

  World(long seed) {
    random = new SplittableRandom(seed);
    gentle = random.nextInt(3) == 0;
    workload = new Workload(random, gentle);
    // Quick tasks get queued on executors, and slow ones do not.
    taskNanos = random.nextBoolean() ? 500_000 : 50_000_000;
  }

  /** Whether a fault that loses work happens now. */
  boolean harms(int odds) {
    return !gentle && strikes(odds);
  }

  /** Whether a fault happens now: once in {@code odds} times, until the calm. */
  boolean strikes(int odds) {
    return !calm && random.nextInt(odds) == 0;
  }

  FakeExecutor executor(String id) {
    return executors.get(Integer.parseInt(id));
  }

  void produced(long taskId, Content content) {
    contents.put(taskId, content);
  }

  Content contentOf(long taskId) {
    return Objects.requireNonNull(contents.get(taskId));
  }

  StageWork prepare(StageSpec stage) {
    String name = "code " + nextParcel++;
    codeParcels.add(name);
    return Workload.workOf(
        stage,
        new Parcel.Stored(new BlockServerId("driver", "driver", 1), name, 1),
        workload.cachedPartitions(),
        () -> random.nextBoolean() ? List.of() : List.of(Workload.randomHost(random)));
  }

  @Override
  public void send(String executorId, Order order) {
    if (order instanceof Order.LaunchTask && executor(executorId).draining) {
      throw new AssertionError("a task was sent to the draining executor " + executorId);
    }
    executor(executorId).inbox.add(order);
  }

  @Override
  public void discard(Parcel parcel) {
    if (parcel instanceof Parcel.Stored stored) {
      codeParcels.remove(stored.name());
    }
  }

  @Override
  public void mapFinished(int shuffleId, int map, byte[] updates) {
    if (!withUpdates.add("map " + shuffleId + "/" + map) && gentle) {
      throw new AssertionError(
          "map " + shuffleId + "/" + map + " ran again, though nothing was lost");
    }
  }

  @Override
  public void partitionComputed(int datasetId, int partition, byte[] updates) {
    withUpdates.add("cached " + datasetId + "/" + partition);
  }

  /** Checks that no core is booked twice, and that releasing an executor disturbs no stage. */
  void observe(SchedulerEvent event) {
    if (allocating && !(event instanceof SchedulerEvent.ExecutorRemoved)) {
      throw new AssertionError("releasing an executor led to " + event);
    }
    if (gentle
        && event instanceof SchedulerEvent.TaskEnded ended
        && ended.ending() == SchedulerEvent.Ending.FETCH_FAILED) {
      throw new AssertionError("a task did not follow a move: " + ended.reason());
    }
    if (event instanceof SchedulerEvent.TaskEnded ended
        && ended.ending() == SchedulerEvent.Ending.SUCCESS) {
      acceptedTasks.add(ended.task().taskId());
    }
    if (event instanceof SchedulerEvent.TaskStarted started) {
      String id = started.task().executorId();
      Set<Long> booked = bookedTasks.computeIfAbsent(id, first -> new HashSet<>());
      if (!booked.add(started.task().taskId()) || booked.size() > executor(id).slots) {
        throw new AssertionError("a core of executor " + id + " is booked twice: " + booked);
      }
    } else if (event instanceof SchedulerEvent.TaskEnded ended
        && !bookedTasks
            .getOrDefault(ended.task().executorId(), new HashSet<>())
            .remove(ended.task().taskId())) {
      throw new AssertionError(
          "task " + ended.task().taskId() + " ended twice, or without starting");
    }
  }

  boolean hasBookedCores() {
    return bookedTasks.values().stream().anyMatch(tasks -> !tasks.isEmpty());
  }
}
