package dev.firesteel.core.scheduler;

import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.data.storage.CacheUpdate;
import dev.firesteel.core.data.storage.CachedBlockId;
import dev.firesteel.core.data.storage.Fingerprint;
import dev.firesteel.core.plan.lineage.CachedPartitionId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Which executors hold which cached partitions. It remembers each partition's fingerprint and what
 * it was made from, even after the last copy has gone. {@link Revisions} judges by those.
 */
final class CacheDirectory {
  /** One partition of a persisted dataset. */
  static final class Block {
    final CachedBlockId id;

    /** Of the records that stand; null if none do. */
    @Nullable Fingerprint fingerprint;

    /** Other records have been turned down, since an executor seemed to hold these still. */
    boolean challenged;

    /** What was made from it has been made again, on the mere assumption that it had changed. */
    boolean assumedChanged;

    /** A copy of the records that stand, in the fallback storage. */
    private @Nullable SavedCopy saved;

    private final Map<String, Copy> copies = new LinkedHashMap<>(2);
    private final Set<Block> sources = new LinkedHashSet<>(0);
    private final Set<Block> dependents = new LinkedHashSet<>(0);

    private Block(CachedBlockId id) {
      this.id = id;
    }

    CachedPartitionId partition() {
      return new CachedPartitionId(id.rddId(), id.partition());
    }

    /** The earliest first. */
    List<BlockServerId> holders() {
      List<BlockServerId> holders = new ArrayList<>(copies.size());
      for (Copy copy : copies.values()) {
        holders.add(copy.holder);
      }
      return holders;
    }

    boolean isSaved() {
      return saved != null;
    }

    void savedAs(String file, FallbackStorage storage) {
      saved = new SavedCopy(file, storage);
    }

    void deleteSaved() {
      if (saved != null) {
        saved.storage.delete(saved.file);
        saved = null;
      }
    }

    boolean isOn(String executorId) {
      return copies.containsKey(executorId);
    }

    void madeFrom(Collection<Block> blocks) {
      for (Block source : sources) {
        source.dependents.remove(this);
      }
      sources.clear();
      for (Block source : blocks) {
        sources.add(source);
        source.dependents.add(this);
      }
    }

    /** The blocks that were made from it, however far on. */
    List<Block> descendants() {
      List<Block> found = new ArrayList<>(dependents);
      Set<Block> seen = new HashSet<>(found);
      for (int next = 0; next < found.size(); next++) {
        for (Block dependent : found.get(next).dependents) {
          if (seen.add(dependent)) {
            found.add(dependent);
          }
        }
      }
      return found;
    }
  }

  private static final class Holding {
    final Map<Integer, Integer> blocksByDataset = new HashMap<>();
    long memoryBytes;
    long diskBytes;
    int blocksAsObjects;
  }

  private record Copy(
      BlockServerId holder, long bytes, boolean isSerialized, boolean onDisk, boolean isReplica) {}

  private record SavedCopy(String file, FallbackStorage storage) {}

  private final Map<Integer, Map<Integer, Block>> datasets = new HashMap<>();
  private final Set<Integer> checkpoints = new HashSet<>();
  private final Map<String, Holding> holdings = new HashMap<>();
  private final Consumer<SchedulerEvent> events;

  CacheDirectory(Consumer<SchedulerEvent> events) {
    this.events = events;
  }

  /** Null if the partition is unknown, or known at another revision. */
  @Nullable Block find(CachedBlockId id) {
    Block block = find(id.rddId(), id.partition());
    return block != null && block.id.revision() == id.revision() ? block : null;
  }

  /** It takes the place of an earlier revision. Null if it cannot. */
  @Nullable Block findOrAdd(CachedBlockId id) {
    Block known = find(id.rddId(), id.partition());
    if (known != null && (known.id.revision() >= id.revision() || isCheckpoint(id.rddId()))) {
      return find(id);
    }
    if (known != null) {
      remove(known);
    }
    Block block = new Block(id);
    datasets.computeIfAbsent(id.rddId(), dataset -> new HashMap<>()).put(id.partition(), block);
    return block;
  }

  Collection<Block> blocksOf(int datasetId) {
    return datasets.getOrDefault(datasetId, Map.of()).values();
  }

  CacheTotals totalsOf(int datasetId) {
    int partitions = 0;
    long memoryBytes = 0;
    long diskBytes = 0;
    for (Block block : blocksOf(datasetId)) {
      partitions += block.copies.isEmpty() ? 0 : 1;
      for (Copy copy : block.copies.values()) {
        memoryBytes += copy.onDisk ? 0 : copy.bytes;
        diskBytes += copy.onDisk ? copy.bytes : 0;
      }
    }
    return new CacheTotals(partitions, memoryBytes, diskBytes);
  }

  void addCopy(Block block, BlockServerId holder, CacheUpdate.Stored news, boolean isReplica) {
    removeCopy(block, holder.executorId());
    Copy copy = new Copy(holder, news.bytes(), news.serialized(), news.onDisk(), isReplica);
    block.copies.put(holder.executorId(), copy);
    announce(block, copy, true);
  }

  void moveToDisk(CachedBlockId id, String executorId, long bytes) {
    Block block = find(id);
    Copy before = block == null ? null : block.copies.get(executorId);
    if (block != null && before != null) {
      Copy after = new Copy(before.holder, bytes, true, true, before.isReplica);
      block.copies.put(executorId, after);
      announce(block, before, false);
      announce(block, after, true);
    }
  }

  void removeCopy(Block block, String executorId) {
    Copy copy = block.copies.remove(executorId);
    if (copy != null) {
      announce(block, copy, false);
    }
  }

  /**
   * From now on the dataset has no lineage. Returns false, instead, if a partition has too few
   * copies.
   */
  boolean keepAsCheckpoint(int datasetId, int numPartitions, int copies) {
    Collection<Block> blocks = blocksOf(datasetId);
    if (blocks.size() < numPartitions
        || blocks.stream().anyMatch(block -> block.copies.size() < copies)) {
      return false;
    }
    checkpoints.add(datasetId);
    for (Block block : blocks) {
      block.madeFrom(List.of());
    }
    return true;
  }

  boolean isCheckpoint(int datasetId) {
    return checkpoints.contains(datasetId);
  }

  /**
   * The holders of the first of these partitions that is cached anywhere. A replica has to be
   * decoded, so it is second best.
   */
  List<BlockServerId> bestHolders(List<CachedPartitionId> partitions) {
    for (CachedPartitionId partition : partitions) {
      Block block = find(partition.datasetId(), partition.partition());
      if (block != null && !block.copies.isEmpty()) {
        List<BlockServerId> originals = new ArrayList<>(1);
        for (Copy copy : block.copies.values()) {
          if (!copy.isReplica) {
            originals.add(copy.holder);
          }
        }
        return originals.isEmpty() ? block.holders() : originals;
      }
    }
    return List.of();
  }

  /** An executor on its way out is named only as a last resort, since that keeps it from going. */
  List<Order.CacheHint> hintsFor(
      List<CachedPartitionId> partitions, BlockServerId reader, ExecutorRoster roster) {
    if (partitions.isEmpty()) {
      return List.of();
    }
    List<Order.CacheHint> hints = new ArrayList<>();
    for (CachedPartitionId partition : partitions) {
      Block block = find(partition.datasetId(), partition.partition());
      if (block != null && block.fingerprint != null) {
        List<BlockServerId> holders = block.holders();
        if (block.isSaved()
            || holders.stream().anyMatch(holder -> roster.isWorking(holder.executorId()))) {
          holders.removeIf(holder -> !roster.isWorking(holder.executorId()));
        }
        holders.remove(reader);
        Optional<String> file = Optional.ofNullable(block.saved).map(SavedCopy::file);
        if (!holders.isEmpty() || file.isPresent()) {
          hints.add(new Order.CacheHint(partition, holders, file, block.fingerprint));
        }
      }
    }
    return hints;
  }

  void forget(int datasetId) {
    for (Block block : blocksOf(datasetId)) {
      remove(block);
    }
    datasets.remove(datasetId);
    checkpoints.remove(datasetId);
    events.accept(new SchedulerEvent.DatasetUnpersisted(datasetId));
  }

  /** The datasets of which the executor holds a partition. */
  Set<Integer> datasetsOn(String executorId) {
    Holding holding = holdings.get(executorId);
    return holding == null ? Set.of() : holding.blocksByDataset.keySet();
  }

  boolean hasObjectsOn(String executorId) {
    Holding holding = holdings.get(executorId);
    return holding != null && holding.blocksAsObjects > 0;
  }

  void executorLost(String executorId) {
    holdings.remove(executorId);
    for (Map<Integer, Block> blocks : datasets.values()) {
      for (Block block : blocks.values()) {
        block.copies.remove(executorId);
      }
    }
  }

  private @Nullable Block find(int datasetId, int partition) {
    return datasets.getOrDefault(datasetId, Map.of()).get(partition);
  }

  /** What was made from the block still rests on that block's own sources. */
  private void remove(Block block) {
    block.deleteSaved();
    for (Copy copy : block.copies.values()) {
      announce(block, copy, false);
    }
    for (Block dependent : List.copyOf(block.dependents)) {
      Set<Block> sources = new LinkedHashSet<>(dependent.sources);
      sources.remove(block);
      sources.addAll(block.sources);
      dependent.madeFrom(sources);
    }
    block.madeFrom(List.of());
  }

  private void announce(Block block, Copy copy, boolean present) {
    String executorId = copy.holder.executorId();
    Holding holding = holdings.computeIfAbsent(executorId, first -> new Holding());
    holding.blocksByDataset.merge(
        block.id.rddId(), present ? 1 : -1, (had, more) -> had + more == 0 ? null : had + more);
    if (!copy.isSerialized) {
      holding.blocksAsObjects += present ? 1 : -1;
    }
    long change = present ? copy.bytes : -copy.bytes;
    holding.memoryBytes += copy.onDisk ? 0 : change;
    holding.diskBytes += copy.onDisk ? change : 0;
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
            copy.onDisk,
            holding.memoryBytes,
            holding.diskBytes));
  }
}
