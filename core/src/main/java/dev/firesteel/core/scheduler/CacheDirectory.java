package dev.firesteel.core.scheduler;

import dev.firesteel.core.lineage.CachedPartition;
import dev.firesteel.core.storage.BlockServerId;
import dev.firesteel.core.storage.CacheUpdate;
import dev.firesteel.core.storage.CachedBlockId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Which executors hold which cached partitions. It remembers each partition's number of records,
 * even after the block has gone, so as to notice when computing it again gives something else.
 */
final class CacheDirectory {
  /** What to make of a newly stored block. */
  enum Verdict {
    CONSISTENT,
    /** It differs from a copy that another executor still holds, and that one stands. */
    REJECTED,
    /**
     * It differs from the earlier one, and takes its place. What was made from that one is stale.
     */
    REPLACED
  }

  private static final class Block {
    final CachedBlockId id;

    final Map<String, Copy> copies = new LinkedHashMap<>(2);
    long records;
    boolean defended;

    Block(CachedBlockId id, long records) {
      this.id = id;
      this.records = records;
    }
  }

  private static final class Holding {
    final Map<Integer, Integer> blocksByDataset = new HashMap<>();
    long bytes;
  }

  private record Copy(BlockServerId holder, long bytes) {}

  private final Map<Integer, Map<Integer, Block>> datasets = new HashMap<>();
  private final Map<String, Holding> holdings = new HashMap<>();
  private final Consumer<SchedulerEvent> events;

  CacheDirectory(Consumer<SchedulerEvent> events) {
    this.events = events;
  }

  /** The failure of a task that may have read a rejected block. */
  static Outcome.Failed conflict() {
    return new Outcome.Failed(
        "Two executors computed different records for one partition of a persisted RDD. "
            + "Make its functions deterministic, or run an action on it before stages share it.",
        false);
  }

  Verdict record(BlockServerId holder, CacheUpdate update) {
    CachedBlockId id = update.block();
    Block block = find(id.rddId(), id.partition());
    if (block != null && block.id.revision() == id.revision()) {
      release(block, block.copies.remove(holder.executorId()));
    }
    if (!update.present() || (block != null && block.id.revision() > id.revision())) {
      return Verdict.CONSISTENT;
    }
    if (block == null || block.id.revision() < id.revision()) {
      block = new Block(id, update.records());
      releaseAll(
          datasets
              .computeIfAbsent(id.rddId(), dataset -> new HashMap<>())
              .put(id.partition(), block));
    }
    boolean differs = block.records != update.records();
    // A second conflict suggests that the holder has evicted its copy and not said so yet.
    if (differs && !block.copies.isEmpty() && !block.defended) {
      block.defended = true;
      return Verdict.REJECTED;
    }
    if (differs) {
      releaseAll(block);
      block.copies.clear();
      block.defended = false;
    }
    block.records = update.records();
    Copy copy = new Copy(holder, update.bytes());
    block.copies.put(holder.executorId(), copy);
    announce(block, copy, true);
    return differs ? Verdict.REPLACED : Verdict.CONSISTENT;
  }

  /** The holders of the first of these partitions that is cached anywhere. */
  List<BlockServerId> bestHolders(List<CachedPartition> partitions) {
    for (CachedPartition partition : partitions) {
      List<BlockServerId> holders = holdersOf(partition, null);
      if (!holders.isEmpty()) {
        return holders;
      }
    }
    return List.of();
  }

  List<Order.CacheHint> hintsFor(List<CachedPartition> partitions, String reader) {
    if (partitions.isEmpty()) {
      return List.of();
    }
    List<Order.CacheHint> hints = new ArrayList<>();
    for (CachedPartition partition : partitions) {
      List<BlockServerId> holders = holdersOf(partition, reader);
      if (!holders.isEmpty()) {
        long records =
            Objects.requireNonNull(find(partition.datasetId(), partition.partition())).records;
        hints.add(new Order.CacheHint(partition, holders, records));
      }
    }
    return hints;
  }

  void forget(int datasetId) {
    Map<Integer, Block> blocks = datasets.remove(datasetId);
    if (blocks != null) {
      blocks.values().forEach(this::releaseAll);
    }
    events.accept(new SchedulerEvent.DatasetUnpersisted(datasetId));
  }

  Set<String> holdersOfAny(Set<Integer> datasetIds) {
    Set<String> holders = new HashSet<>();
    holdings.forEach(
        (executorId, holding) -> {
          if (!Collections.disjoint(datasetIds, holding.blocksByDataset.keySet())) {
            holders.add(executorId);
          }
        });
    return holders;
  }

  boolean hasBlocksOn(String executorId) {
    return holdings.containsKey(executorId);
  }

  void executorLost(String executorId) {
    holdings.remove(executorId);
    for (Map<Integer, Block> blocks : datasets.values()) {
      for (Block block : blocks.values()) {
        block.copies.remove(executorId);
      }
    }
  }

  private List<BlockServerId> holdersOf(CachedPartition partition, @Nullable String except) {
    Block block = find(partition.datasetId(), partition.partition());
    List<BlockServerId> holders = new ArrayList<>();
    if (block != null) {
      for (Copy copy : block.copies.values()) {
        if (!copy.holder.executorId().equals(except)) {
          holders.add(copy.holder);
        }
      }
    }
    return holders;
  }

  private @Nullable Block find(int datasetId, int partition) {
    return datasets.getOrDefault(datasetId, Map.of()).get(partition);
  }

  private void releaseAll(@Nullable Block block) {
    if (block != null) {
      block.copies.values().forEach(copy -> release(block, copy));
    }
  }

  private void release(Block block, @Nullable Copy copy) {
    if (copy != null) {
      announce(block, copy, false);
    }
  }

  private void announce(Block block, Copy copy, boolean present) {
    String executorId = copy.holder.executorId();
    Holding holding = holdings.computeIfAbsent(executorId, first -> new Holding());
    holding.blocksByDataset.merge(
        block.id.rddId(),
        present ? 1 : -1,
        (had, change) -> had + change == 0 ? null : had + change);
    holding.bytes += present ? copy.bytes : -copy.bytes;
    if (holding.blocksByDataset.isEmpty()) {
      holdings.remove(executorId);
    }
    events.accept(
        new SchedulerEvent.BlockUpdated(
            executorId,
            block.id.rddId(),
            block.id.partition(),
            present,
            copy.bytes,
            holding.bytes));
  }
}
