package dev.firesteel.core.scheduler;

import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.data.storage.CachedBlockId;
import dev.firesteel.core.data.storage.Fingerprint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps as many copies of cached partitions as their datasets ask for, on other hosts where it can.
 * A copy is ordered when a partition is stored, and when an executor comes or goes. One on an
 * executor that is leaving does not count. No executor is asked twice to copy one from the same
 * holder, so a partition that cannot be copied holds nothing up.
 */
final class Replicator {
  private record Errand(String from, String to) {}

  private static final class Wish {
    int copies;
    final Map<Integer, Set<Errand>> askedByPartition = new HashMap<>();
    final Map<Integer, Set<String>> copyingByPartition = new HashMap<>();
    final List<Runnable> waiting = new ArrayList<>();
  }

  private final TaskSchedulerImpl taskScheduler;
  private final Map<Integer, Wish> wishes = new LinkedHashMap<>();
  private final Map<String, Integer> ordersByExecutor = new HashMap<>();

  Replicator(TaskSchedulerImpl taskScheduler) {
    this.taskScheduler = taskScheduler;
  }

  void want(int datasetId, int copies) {
    Wish wish = wishes.computeIfAbsent(datasetId, id -> new Wish());
    if (copies > wish.copies) {
      wish.copies = copies;
      orderCopies(datasetId, wish);
    }
  }

  /** Gives what a leaving executor holds at least one copy elsewhere. */
  void evacuate(String executorId) {
    for (int datasetId : taskScheduler.caches().datasetsOn(executorId)) {
      want(datasetId, 1);
    }
  }

  void stored(CacheDirectory.Block block, int replication) {
    if (replication > 1) {
      want(block.id.rddId(), replication);
    }
    Wish wish = wishes.get(block.id.rddId());
    if (wish != null) {
      if (block.holders().size() == 1) {
        wish.askedByPartition.remove(block.id.partition());
      }
      orderCopies(block, wish);
    }
  }

  void ended(String executorId, CachedBlockId id) {
    Wish wish = wishes.get(id.rddId());
    Set<String> copying = wish == null ? null : wish.copyingByPartition.get(id.partition());
    if (wish != null && copying != null && copying.remove(executorId)) {
      if (copying.isEmpty()) {
        wish.copyingByPartition.remove(id.partition());
      }
      CacheDirectory.Block block = taskScheduler.caches().find(id);
      if (block != null) {
        orderCopies(block, wish);
      }
      wakeIfDone(wish);
    }
  }

  void executorsChanged() {
    ordersByExecutor.keySet().removeIf(this::isGone);
    wishes.forEach(
        (datasetId, wish) -> {
          wish.copyingByPartition.values().forEach(copying -> copying.removeIf(this::isGone));
          wish.copyingByPartition.values().removeIf(Set::isEmpty);
          orderCopies(datasetId, wish);
          wakeIfDone(wish);
        });
  }

  void forget(int datasetId) {
    Wish wish = wishes.remove(datasetId);
    if (wish != null) {
      wish.waiting.forEach(Runnable::run);
    }
  }

  /** Runs {@code then} when none of a wanted dataset's partitions is being copied. */
  void await(int datasetId, Runnable then) {
    Wish wish = Objects.requireNonNull(wishes.get(datasetId));
    wish.waiting.add(then);
    wakeIfDone(wish);
  }

  private boolean isGone(String executorId) {
    return taskScheduler.executor(executorId) == null;
  }

  private static void wakeIfDone(Wish wish) {
    if (wish.copyingByPartition.isEmpty()) {
      wish.waiting.forEach(Runnable::run);
      wish.waiting.clear();
    }
  }

  private void orderCopies(int datasetId, Wish wish) {
    for (CacheDirectory.Block block : taskScheduler.caches().blocksOf(datasetId)) {
      orderCopies(block, wish);
    }
  }

  private void orderCopies(CacheDirectory.Block block, Wish wish) {
    BlockServerId source = bestSource(block);
    Fingerprint fingerprint = block.fingerprint;
    if (source == null || fingerprint == null) {
      return;
    }
    int partition = block.id.partition();
    Set<String> keepers = new HashSet<>(wish.copyingByPartition.getOrDefault(partition, Set.of()));
    for (BlockServerId holder : block.holders()) {
      keepers.add(holder.executorId());
    }
    keepers.removeIf(this::isLeaving);
    while (keepers.size() < wish.copies) {
      Set<Errand> asked =
          wish.askedByPartition.computeIfAbsent(partition, first -> new HashSet<>());
      ExecutorSlots target = bestTarget(source, keepers, asked);
      if (target == null) {
        return;
      }
      keepers.add(target.id());
      asked.add(new Errand(source.executorId(), target.id()));
      wish.copyingByPartition.computeIfAbsent(partition, first -> new HashSet<>()).add(target.id());
      ordersByExecutor.merge(target.id(), 1, Integer::sum);
      taskScheduler.backend().send(target.id(), new Order.Replicate(block.id, source, fingerprint));
    }
  }

  private boolean isLeaving(String executorId) {
    ExecutorSlots executor = taskScheduler.executor(executorId);
    return executor == null || !executor.isStaying();
  }

  /** A holder that stays, or else one that can still be reached. */
  private @Nullable BlockServerId bestSource(CacheDirectory.Block block) {
    BlockServerId leaving = null;
    for (BlockServerId holder : block.holders()) {
      ExecutorSlots executor = taskScheduler.executor(holder.executorId());
      if (executor != null && executor.isStaying()) {
        return holder;
      } else if (leaving == null && executor != null && !executor.unreachable) {
        leaving = holder;
      }
    }
    return leaving;
  }

  private @Nullable ExecutorSlots bestTarget(
      BlockServerId holder, Set<String> keepers, Set<Errand> asked) {
    ExecutorSlots best = null;
    long leastCost = Long.MAX_VALUE;
    for (ExecutorSlots executor : taskScheduler.executors()) {
      long cost =
          (executor.server.host().equals(holder.host()) ? 1L << Integer.SIZE : 0)
              + ordersByExecutor.getOrDefault(executor.id(), 0);
      if (cost < leastCost
          && executor.isStaying()
          && !keepers.contains(executor.id())
          && !asked.contains(new Errand(holder.executorId(), executor.id()))) {
        best = executor;
        leastCost = cost;
      }
    }
    return best;
  }

  boolean isCopyingTo(String executorId, CachedBlockId id) {
    Wish wish = wishes.get(id.rddId());
    return wish != null
        && wish.copyingByPartition.getOrDefault(id.partition(), Set.of()).contains(executorId);
  }

  /** Whether a partition that the executor holds is being copied, perhaps from there. */
  boolean isCopyingAnyOf(String executorId) {
    for (int datasetId : taskScheduler.caches().datasetsOn(executorId)) {
      Wish wish = wishes.get(datasetId);
      if (wish != null && !wish.copyingByPartition.isEmpty()) {
        for (CacheDirectory.Block block : taskScheduler.caches().blocksOf(datasetId)) {
          if (block.isOn(executorId) && wish.copyingByPartition.containsKey(block.id.partition())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  int copiesWanted(int datasetId) {
    Wish wish = wishes.get(datasetId);
    return wish == null ? 1 : wish.copies;
  }

  /**
   * The partitions on a leaving executor that are not in the fallback storage, and of which fewer
   * copies stay than are wanted, or than {@code enough}.
   */
  List<CacheDirectory.Block> shortWithout(String executorId, int enough) {
    List<CacheDirectory.Block> blocks = new ArrayList<>();
    for (int datasetId : taskScheduler.caches().datasetsOn(executorId)) {
      int copies = Math.min(enough, copiesWanted(datasetId));
      for (CacheDirectory.Block block : taskScheduler.caches().blocksOf(datasetId)) {
        if (block.isOn(executorId)
            && !block.isSaved()
            && block.holders().stream().filter(holder -> !isLeaving(holder.executorId())).count()
                < copies) {
          blocks.add(block);
        }
      }
    }
    return blocks;
  }
}
