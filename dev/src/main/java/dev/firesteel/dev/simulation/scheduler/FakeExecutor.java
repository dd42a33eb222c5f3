package dev.firesteel.dev.simulation.scheduler;

import dev.firesteel.core.scheduler.Order;
import dev.firesteel.core.scheduler.Outcome;
import dev.firesteel.core.scheduler.Parcel;
import dev.firesteel.core.scheduler.Report;
import dev.firesteel.core.scheduler.StageSpec;
import dev.firesteel.core.scheduler.TaskUsage;
import dev.firesteel.core.shuffle.MapLocations;
import dev.firesteel.core.shuffle.MapOutput;
import dev.firesteel.core.storage.BlockServerId;
import dev.firesteel.core.storage.CacheUpdate;
import dev.firesteel.core.storage.CachedBlockId;
import dev.firesteel.core.task.TaskCounters;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An executor's slots, queue and stores, and the messages on their way to and from it. */
final class FakeExecutor {
  /** A task that has read its input, or failed to, and has yet to report. */
  private static final class Attempt {
    final Order.LaunchTask launch;
    final Order.DefineStage stage;
    final Map<String, Long> sources = new TreeMap<>();
    @Nullable Outcome failure;
    boolean hasRead;

    Attempt(Order.LaunchTask launch, Order.DefineStage stage) {
      this.launch = launch;
      this.stage = stage;
    }
  }

  final BlockServerId server;
  final int slots;
  final Deque<Order> inbox = new ArrayDeque<>();
  final Deque<Report> outbox = new ArrayDeque<>();
  boolean dead;
  boolean frozen;
  boolean draining;
  boolean released;

  private final World world;
  private final Map<Integer, Order.DefineStage> stages = new HashMap<>();
  private final List<Attempt> running = new ArrayList<>();
  private final Deque<Attempt> queued = new ArrayDeque<>();
  private final Map<CachedBlockId, Long> cache = new LinkedHashMap<>();
  private final List<CacheUpdate> cacheUpdates = new ArrayList<>();

  FakeExecutor(World world, String id, int slots) {
    this.world = world;
    this.server = new BlockServerId(id, Workload.randomHost(world.random), 1);
    this.slots = slots;
  }

  String id() {
    return server.executorId();
  }

  boolean isResponsive() {
    return !dead && !frozen;
  }

  boolean isIdle() {
    return running.isEmpty() && inbox.isEmpty() && outbox.isEmpty();
  }

  boolean hasTasks() {
    return !running.isEmpty() || inbox.stream().anyMatch(Order.LaunchTask.class::isInstance);
  }

  boolean holdsStageCode() {
    return !stages.isEmpty();
  }

  void receiveOrder() {
    Order order = inbox.poll();
    if (order instanceof Order.DefineStage stage) {
      if (stages.put(stage.key(), stage) != null) {
        throw new AssertionError("a stage's code was sent twice to executor " + id());
      }
    } else if (order instanceof Order.ForgetStage forget) {
      stages.remove(forget.key());
    } else if (order instanceof Order.LaunchTask launch) {
      Attempt attempt =
          new Attempt(
              launch,
              Objects.requireNonNull(
                  stages.get(launch.stageKey()), "a task came without its stage"));
      (running.size() < slots ? running : queued).add(attempt);
    } else if (order instanceof Order.KillTask kill) {
      kill(kill);
    } else if (order instanceof Order.RecallQueue) {
      outbox.add(
          new Report.TasksReturned(
              queued.stream().map(attempt -> attempt.launch.taskId()).toList(), true));
      queued.clear();
    } else if (order instanceof Order.RemoveBlock remove) {
      cache.remove(remove.block());
    }
  }

  private void kill(Order.KillTask kill) {
    if (queued.removeIf(attempt -> attempt.launch.taskId() == kill.taskId())) {
      outbox.add(new Report.TasksReturned(List.of(kill.taskId()), false));
    }
    for (Attempt attempt : running) {
      // Some tasks finish before they notice.
      if (attempt.launch.taskId() == kill.taskId() && world.random.nextBoolean()) {
        attempt.failure = new Outcome.Killed(kill.reason());
      }
    }
  }

  /** Lets one task read its input, or finish. */
  void work() {
    if (running.isEmpty()) {
      return;
    }
    Attempt attempt = running.get(world.random.nextInt(running.size()));
    if (!attempt.hasRead && attempt.failure == null) {
      attempt.hasRead = true;
      attempt.failure = read(attempt);
      return;
    }
    running.remove(attempt);
    if (!queued.isEmpty()) {
      running.add(queued.remove());
    }
    Outcome outcome = attempt.failure != null ? attempt.failure : produce(attempt);
    TaskUsage usage = TaskUsage.of(world.taskNanos, 0, new TaskCounters());
    outbox.add(
        new Report.TaskFinished(
            attempt.launch.taskId(), outcome, usage, List.copyOf(cacheUpdates)));
    cacheUpdates.clear();
  }

  private @Nullable Outcome read(Attempt attempt) {
    for (Order.ShuffleInput input : attempt.stage.inputs()) {
      MapLocations locations = input.locations();
      long version = 0;
      for (int map = 0; map < locations.taskOfMap().length; map++) {
        String holder = locations.servers().get(locations.serverOfMap()[map]).executorId();
        if (!world.executor(holder).isResponsive() || world.strikes(300)) {
          return new Outcome.FetchFailed(locations.shuffleId(), holder, "no answer from " + holder);
        }
        Content content = world.contentOf(locations.taskOfMap()[map]);
        Content.requireSameVersions(
            attempt.sources, content.sources(), "task " + attempt.launch.taskId());
        version = version * 31 + content.digest();
      }
      Content.requireSameVersions(
          attempt.sources,
          Map.of("shuffle " + locations.shuffleId(), version),
          "task " + attempt.launch.taskId());
    }
    byte[] route = ((Parcel.Inline) attempt.launch.route()).bytes();
    if (route.length > 0) {
      Map<String, Long> cached =
          Map.of(
              "cached " + route[0] + "/" + attempt.launch.partition(),
              readCache(route[0], attempt.launch));
      if (!Content.agree(attempt.sources, cached)) {
        // Only the driver can know, once it hears of the new block. It must not accept this task.
        attempt.sources.put(World.MIXED, attempt.launch.taskId());
      }
      attempt.sources.putAll(cached);
    }
    return world.strikes(40) ? new Outcome.Failed("a passing fault", false) : null;
  }

  private long readCache(int datasetId, Order.LaunchTask launch) {
    CachedBlockId block = new CachedBlockId(datasetId, launch.partition(), 0);
    Long records = cache.get(block);
    for (Order.CacheHint hint : launch.cached()) {
      FakeExecutor holder = world.executor(hint.holders().get(0).executorId());
      if (records == null
          && holder.isResponsive()
          && Objects.equals(holder.cache.get(block), hint.records())) {
        records = hint.records();
      }
    }
    if (records == null) {
      records = world.workload.isErraticDataset(datasetId) ? world.random.nextLong(1L << 40) : 1;
      cache.put(block, records);
      cacheUpdates.add(new CacheUpdate(block, true, records, 1));
    }
    return records;
  }

  private Outcome produce(Attempt attempt) {
    long taskId = attempt.launch.taskId();
    int shuffleId = attempt.stage.shuffleId();
    long digest =
        world.workload.isErraticShuffle(shuffleId)
            ? world.random.nextLong()
            : attempt.launch.partition();
    for (long version : attempt.sources.values()) {
      digest = new SplittableRandom(digest ^ version).nextLong();
    }
    world.produced(taskId, new Content(digest, attempt.sources));
    byte[] accumulators = {1};
    return shuffleId == StageSpec.RESULT
        ? new Outcome.Result(new Parcel.Stored(server, "result " + taskId, 1), accumulators)
        : new Outcome.MapWritten(new MapOutput(taskId, 1, digest), accumulators);
  }

  void evict() {
    if (!cache.isEmpty()) {
      CachedBlockId block = cache.keySet().iterator().next();
      cacheUpdates.add(
          new CacheUpdate(block, false, Objects.requireNonNull(cache.remove(block)), 0));
    }
  }
}
