package dev.firesteel.dev.simulation.scheduler;

import dev.firesteel.core.data.shuffle.MapOutput;
import dev.firesteel.core.data.shuffle.OutputMove;
import dev.firesteel.core.data.shuffle.OutputPlace;
import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.data.storage.CacheRead;
import dev.firesteel.core.data.storage.CacheUpdate;
import dev.firesteel.core.data.storage.CachedBlockId;
import dev.firesteel.core.data.storage.Fingerprint;
import dev.firesteel.core.data.task.TaskCounters;
import dev.firesteel.core.scheduler.ExecutorReport;
import dev.firesteel.core.scheduler.Order;
import dev.firesteel.core.scheduler.Parcel;
import dev.firesteel.core.scheduler.StageSpec;
import dev.firesteel.core.scheduler.TaskOutcome;
import dev.firesteel.core.scheduler.TaskUsage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** An executor's slots, queue and stores, and the messages on their way to and from it. */
final class FakeExecutor {
  /** A task that reads its input, a few blocks at a time, and then reports. */
  private static final class Attempt {
    final Order.LaunchTask launch;
    final Order.DefineTaskSet stage;
    final ShuffleReading reading;
    final Map<String, Long> sources = new TreeMap<>();
    final List<CacheRead> cacheReads = new ArrayList<>();
    @Nullable TaskOutcome failure;
    boolean hasRead;

    Attempt(Order.LaunchTask launch, Loaded stage) {
      this.launch = launch;
      this.stage = stage.definition;
      this.reading = new ShuffleReading(stage.inputs, sources, "task " + launch.taskId());
    }
  }

  /** {@code inputs} follow the moves that this executor has heard of. */
  private record Loaded(Order.DefineTaskSet definition, List<Order.ShuffleInput> inputs) {}

  record Cached(CachedBlockId block, Fingerprint fingerprint, Map<String, Long> sources) {}

  final BlockServerId server;
  final int slots;
  final Deque<Order> inbox = new ArrayDeque<>();
  final Deque<ExecutorReport> outbox = new ArrayDeque<>();
  final Set<Long> outputs = new HashSet<>();
  final Set<String> abandoned = new HashSet<>();
  boolean dead;
  boolean frozen;
  boolean draining;
  boolean released;

  private final World world;
  private final Map<Integer, Loaded> stages = new HashMap<>();
  private final List<Attempt> running = new ArrayList<>();
  private final Deque<Attempt> queued = new ArrayDeque<>();
  private final Map<CachedBlockId, Cached> cache = new LinkedHashMap<>();
  private final List<CacheUpdate> cacheUpdates = new ArrayList<>();
  private final List<Runnable> copying = new ArrayList<>();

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

  /** A gentle history freezes it so briefly that the retries of a fetch outlast that. */
  private boolean servesInTheEnd() {
    return !dead && (!frozen || world.gentle);
  }

  boolean isIdle() {
    return running.isEmpty() && copying.isEmpty() && inbox.isEmpty() && outbox.isEmpty();
  }

  boolean hasTasks() {
    return !running.isEmpty() || inbox.stream().anyMatch(Order.LaunchTask.class::isInstance);
  }

  Set<CachedBlockId> cachedBlocks() {
    return cache.keySet();
  }

  boolean holdsStageCode() {
    return !stages.isEmpty();
  }

  void receiveOrder() {
    Order order = inbox.poll();
    if (order instanceof Order.DefineTaskSet stage) {
      if (stages.put(stage.key(), new Loaded(stage, new ArrayList<>(stage.inputs()))) != null) {
        throw new AssertionError("a stage's code was sent twice to executor " + id());
      }
    } else if (order instanceof Order.ForgetTaskSet forget) {
      stages.remove(forget.key());
    } else if (order instanceof Order.LaunchTask launch) {
      Attempt attempt =
          new Attempt(
              launch,
              Objects.requireNonNull(
                  stages.get(launch.taskSetKey()), "a task came without its stage"));
      (running.size() < slots ? running : queued).add(attempt);
    } else if (order instanceof Order.KillTask kill) {
      kill(kill);
    } else if (order instanceof Order.RecallQueue) {
      outbox.add(
          new ExecutorReport.TasksReturned(
              queued.stream().map(attempt -> attempt.launch.taskId()).toList(), true));
      queued.clear();
    } else if (order instanceof Order.RemoveBlock remove) {
      drop(remove.block());
    } else if (order instanceof Order.Replicate replicate) {
      copying.add(() -> replicate(replicate));
    } else if (order instanceof Order.CopyOutput copy) {
      copying.add(() -> copyOutput(copy.move()));
    } else if (order instanceof Order.SaveBlock save) {
      copying.add(() -> save(save));
    } else if (order instanceof Order.InputMoved moved) {
      Objects.requireNonNull(stages.get(moved.taskSetKey()), "a move came without its stage")
          .inputs
          .replaceAll(input -> input.after(moved.move()));
    } else if (order instanceof Order.AbandonPeer peer) {
      abandoned.add(peer.executorId());
    }
  }

  private void kill(Order.KillTask kill) {
    if (queued.removeIf(attempt -> attempt.launch.taskId() == kill.taskId())) {
      outbox.add(new ExecutorReport.TasksReturned(List.of(kill.taskId()), false));
    }
    for (Attempt attempt : running) {
      // Some tasks finish before they notice.
      if (attempt.launch.taskId() == kill.taskId() && world.random.nextBoolean()) {
        attempt.failure = new TaskOutcome.Killed(kill.reason());
      }
    }
  }

  /** Makes a copy, and lets one task read on, or finish. */
  void work() {
    if (!copying.isEmpty() && world.random.nextBoolean()) {
      copying.remove(world.random.nextInt(copying.size())).run();
    }
    if (running.isEmpty()) {
      return;
    }
    Attempt attempt = running.get(world.random.nextInt(running.size()));
    if (!attempt.hasRead && attempt.failure == null) {
      attempt.failure = attempt.reading.readOn(world, this);
      if (attempt.failure == null && attempt.reading.hasEnded()) {
        attempt.hasRead = true;
        attempt.failure = readCached(attempt);
      }
      return;
    }
    running.remove(attempt);
    if (!queued.isEmpty()) {
      running.add(queued.remove());
    }
    TaskOutcome outcome = attempt.failure != null ? attempt.failure : produce(attempt);
    TaskUsage usage = TaskUsage.of(world.taskNanos, 0, new TaskCounters());
    outbox.add(
        new ExecutorReport.TaskFinished(
            attempt.launch.taskId(),
            outcome,
            usage,
            List.copyOf(cacheUpdates),
            attempt.cacheReads));
    cacheUpdates.clear();
  }

  private @Nullable TaskOutcome readCached(Attempt attempt) {
    byte[] route = ((Parcel.Inline) attempt.launch.route()).bytes();
    if (route.length > 0) {
      int partition = attempt.launch.partition() % world.workload.cachedPartitions();
      Map<String, Long> cached = readCache(route, 0, partition, attempt).sources;
      if (!Content.agree(attempt.sources, cached)) {
        // Only the driver can know, once it hears of the new block. It must not accept this task.
        attempt.sources.put(World.MIXED, attempt.launch.taskId());
      }
      attempt.sources.putAll(cached);
    }
    return world.harms(40) ? new TaskOutcome.Failed("a passing fault", false) : null;
  }

  private Cached readCache(byte[] route, int step, int partition, Attempt attempt) {
    CachedBlockId block = new CachedBlockId(route[step], partition, 0);
    Cached found = cache.get(block);
    for (Order.CacheHint hint : attempt.launch.cached()) {
      if (found == null && hint.partition().datasetId() == block.rddId()) {
        found = fetchOrLoad(block, hint);
        if (found == null && world.gentle) {
          throw new AssertionError(block + " left " + hint.holders() + " before a task fetched it");
        }
      }
    }
    if (found == null) {
      found =
          compute(
              block,
              step + 1 < route.length ? readCache(route, step + 1, partition, attempt) : null,
              attempt);
    }
    attempt.cacheReads.add(new CacheRead(block, found.fingerprint));
    return found;
  }

  private @Nullable Cached fetchOrLoad(CachedBlockId block, Order.CacheHint hint) {
    Cached copy =
        hint.holders().isEmpty() ? null : fetch(block, hint.holders().get(0), hint.fingerprint());
    if (copy == null && hint.file().isPresent() && !world.harms(10)) {
      copy = world.fallback.partitionIn(hint.file().get());
      if (copy != null && copy.fingerprint.surelyDiffersFrom(hint.fingerprint())) {
        throw new AssertionError("a task was sent to a stale file of " + block);
      } else if (copy != null) {
        store(block, copy, true, world.workload.replicationOf(block.rddId()));
      }
    }
    return copy;
  }

  private void save(Order.SaveBlock order) {
    Cached own = world.harms(10) ? null : fetch(order.block(), server, order.fingerprint());
    if (own != null) {
      world.fallback.save(order.file(), own);
    }
    outbox.add(new ExecutorReport.BlockSaved(order.file(), own != null));
  }

  private @Nullable Cached fetch(CachedBlockId block, BlockServerId from, Fingerprint expected) {
    FakeExecutor holder = world.executor(from.executorId());
    Cached copy = holder.servesInTheEnd() ? holder.cache.get(block) : null;
    return copy == null || copy.fingerprint.surelyDiffersFrom(expected) ? null : copy;
  }

  private Cached compute(CachedBlockId block, @Nullable Cached source, Attempt attempt) {
    Workload workload = world.workload;
    long version =
        workload.isErraticDataset(block.rddId()) ? 1 + world.random.nextLong(1L << 40) : 1;
    Map<String, Long> sources = new TreeMap<>();
    if (source != null) {
      version += source.fingerprint.data();
      sources.putAll(source.sources);
    }
    sources.put("cached " + block.rddId() + "/" + block.partition(), version);
    long rest = workload.isUnreadable(block.rddId()) ? world.random.nextLong() : 0;
    Cached computed = new Cached(block, new Fingerprint(1, version, rest), sources);
    cacheUpdates.add(
        new CacheUpdate.Computed(
            block, computed.fingerprint, List.copyOf(attempt.cacheReads), new byte[] {1}));
    // Now and then there is no room.
    if (!world.harms(10)) {
      store(
          block,
          computed,
          world.gentle || block.rddId() % 2 == 0,
          workload.replicationOf(block.rddId()));
    }
    return computed;
  }

  private void replicate(Order.Replicate order) {
    Cached copy = fetch(order.block(), order.holder(), order.fingerprint());
    if (copy != null && !cache.containsKey(order.block())) {
      store(order.block(), copy, true, 1);
    }
    outbox.add(new ExecutorReport.ReplicationEnded(order.block(), List.copyOf(cacheUpdates)));
    cacheUpdates.clear();
  }

  private void copyOutput(OutputMove move) {
    FakeExecutor source = world.executor(move.from().executorId());
    Set<Long> tasks = LongStream.of(move.tasks()).boxed().collect(Collectors.toSet());
    if (!source.outputs.containsAll(tasks)) {
      throw new AssertionError("output was to move from " + source.id() + ", which never had it");
    }
    boolean succeeded = source.servesInTheEnd() && !world.harms(10);
    if (move.to() instanceof OutputPlace.InFile file) {
      world.fallback.write(file.path(), succeeded ? tasks : Set.of());
    } else if (succeeded) {
      outputs.addAll(tasks);
    }
    outbox.add(new ExecutorReport.OutputCopied(move.id(), succeeded));
  }

  private void store(CachedBlockId block, Cached content, boolean serialized, int replication) {
    cache.put(block, content);
    cacheUpdates.add(
        new CacheUpdate.Stored(block, content.fingerprint, 1, serialized, false, replication));
  }

  private void drop(CachedBlockId block) {
    if (cache.remove(block) != null) {
      cacheUpdates.add(new CacheUpdate.Dropped(block));
    }
  }

  private TaskOutcome produce(Attempt attempt) {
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
    if (shuffleId != StageSpec.RESULT) {
      outputs.add(taskId);
    }
    byte[] accumulators = {1};
    return shuffleId == StageSpec.RESULT
        ? new TaskOutcome.Result(new Parcel.Stored(server, "result " + taskId, 1), accumulators)
        : new TaskOutcome.MapWritten(new MapOutput(taskId, 1, digest), accumulators);
  }

  void evict() {
    if (!cache.isEmpty()) {
      drop(cache.keySet().iterator().next());
    }
  }
}
