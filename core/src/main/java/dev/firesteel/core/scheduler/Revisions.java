package dev.firesteel.core.scheduler;

import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.data.storage.CacheRead;
import dev.firesteel.core.data.storage.CacheUpdate;
import dev.firesteel.core.data.storage.CachedBlockId;
import dev.firesteel.core.data.storage.Fingerprint;
import dev.firesteel.core.plan.lineage.CachedPartitionId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides what is stale. No code is assumed to be deterministic, so what is computed again may come
 * out different, and whatever was made from the earlier records is then <em>stale</em>.
 *
 * <p>A <em>revision</em> is a number that rises with each such change.
 *
 * <ul>
 *   <li>A map's output comes back with another digest: its shuffle gets a new revision, and so do
 *       all the shuffles made from that one, which are emptied. A cached partition has the revision
 *       of the shuffles beneath it in its id, so a stale one is never found.
 *   <li>A cached partition comes back with another fingerprint: the cached partitions made from it
 *       are dropped, and the maps that read it run again. Their digests then decide, as above.
 *       Until they have, the shuffles further on keep their output but cannot be read.
 *   <li>A stage attempt is stale when the revision of its input is no longer the one that it began
 *       with. A task is stale when a cached partition that it read no longer stands.
 * </ul>
 *
 * <p>Where a fingerprint leaves it open whether the records differ, they are assumed to, but only
 * as far as that can fail no job: the maps' output is merely set aside, and stands after all if
 * they cannot run again.
 */
final class Revisions {
  private static final class Node {
    final Set<Integer> parents = new LinkedHashSet<>();
    final Set<Integer> children = new LinkedHashSet<>();
    int revision;
    boolean mayBeStale;
  }

  /**
   * What came of a cached partition's being computed.
   *
   * @param stands whether these are now the partition's records
   * @param madeStale whether anything that was made earlier is stale
   * @param hopeless the jobs in which the partition has changed too often
   */
  record Verdict(boolean stands, boolean madeStale, List<ActiveJob> hopeless) {
    static final Verdict STANDS = new Verdict(true, false, List.of());
    static final Verdict STALE = new Verdict(false, false, List.of());
  }

  private final MapOutputTracker tracker;
  private final CacheDirectory caches;
  private final TaskSchedulerImpl taskScheduler;
  private final int maxChanges;
  private final Map<Integer, Node> shuffles = new HashMap<>();
  private int latest;

  /** {@code maxChanges} is how often one cached partition may change in one job. */
  Revisions(MapOutputTracker tracker, TaskSchedulerImpl taskScheduler, int maxChanges) {
    this.tracker = tracker;
    this.caches = taskScheduler.caches();
    this.taskScheduler = taskScheduler;
    this.maxChanges = maxChanges;
  }

  int latest() {
    return latest;
  }

  /** Notes what a map stage is made from. Its parents have been declared. */
  void declare(StageSpec stage) {
    Node node = shuffles.computeIfAbsent(stage.shuffleId(), id -> new Node());
    for (int parent : stage.parents()) {
      node.parents.add(parent);
      nodeOf(parent).children.add(stage.shuffleId());
    }
  }

  void remove(int shuffleId) {
    Node node = shuffles.remove(shuffleId);
    if (node != null) {
      for (int parent : node.parents) {
        nodeOf(parent).children.remove(shuffleId);
      }
      for (int child : node.children) {
        nodeOf(child).parents.remove(shuffleId);
      }
    }
  }

  int ofShuffle(int shuffleId) {
    return nodeOf(shuffleId).revision;
  }

  int ofInput(JobStage stage) {
    int revision = stage.spec.isResult() ? stage.job.cacheRevision : 0;
    for (int parent : stage.spec.parents()) {
      revision = Math.max(revision, ofShuffle(parent));
    }
    return revision;
  }

  boolean isReadable(int shuffleId) {
    return tracker.isComplete(shuffleId) && !nodeOf(shuffleId).mayBeStale;
  }

  /**
   * Every shuffle that this one is made from is readable, so whatever output it has left stands.
   */
  void confirm(int shuffleId) {
    nodeOf(shuffleId).mayBeStale = false;
  }

  /**
   * Whether an attempt's input has lost output, or is no longer at the revision that it began with.
   */
  boolean isStale(JobStage stage, int revision) {
    for (int parent : stage.spec.parents()) {
      if (!isReadable(parent)) {
        return true;
      }
    }
    return revision != ofInput(stage);
  }

  boolean isStale(CachedBlockId id, Fingerprint fingerprint) {
    CacheDirectory.Block block = caches.find(id);
    return block != null
        && (block.fingerprint == null || block.fingerprint.surelyDiffersFrom(fingerprint));
  }

  void mapOutputChanged(int shuffleId) {
    nodeOf(shuffleId).revision = ++latest;
    for (int stale : descendantsOf(Set.of(shuffleId))) {
      nodeOf(stale).revision = latest;
      tracker.clear(stale);
    }
  }

  Verdict partitionComputed(CacheUpdate.Computed news, Collection<ActiveJob> jobs) {
    CacheDirectory.Block block = caches.findOrAdd(news.block());
    List<CacheDirectory.Block> sources = sourcesOf(news);
    if (block == null || sources == null) {
      return Verdict.STALE;
    }
    Fingerprint earlier = block.fingerprint;
    boolean sure = earlier != null && earlier.surelyDiffersFrom(news.fingerprint());
    if (caches.isCheckpoint(block.id.rddId())) {
      return sure ? Verdict.STALE : Verdict.STANDS;
    }
    // A second challenge suggests that the holder has evicted its copy and not said so yet.
    if (sure && !block.holders().isEmpty() && !block.challenged) {
      block.challenged = true;
      return Verdict.STALE;
    }
    Verdict verdict =
        earlier != null && earlier.mayDifferFrom(news.fingerprint())
            ? partitionChanged(block, sure, jobs)
            : Verdict.STANDS;
    if (sure || verdict.madeStale) {
      drop(block);
    }
    block.fingerprint = news.fingerprint();
    block.madeFrom(sources);
    return verdict;
  }

  /** Null if one of them is stale. */
  private @Nullable List<CacheDirectory.Block> sourcesOf(CacheUpdate.Computed news) {
    List<CacheDirectory.Block> sources = new ArrayList<>();
    for (CacheRead read : news.sources()) {
      if (isStale(read.block(), read.fingerprint())) {
        return null;
      }
      CacheDirectory.Block source = caches.find(read.block());
      if (source != null) {
        sources.add(source);
      }
    }
    return sources;
  }

  private Verdict partitionChanged(
      CacheDirectory.Block block, boolean sure, Collection<ActiveJob> active) {
    List<ActiveJob> jobs = new ArrayList<>(active);
    jobs.removeIf(job -> !job.restsOn(block.id.rddId()));
    if (!sure && !mayAssumeChange(block, jobs)) {
      return Verdict.STANDS;
    }
    List<CacheDirectory.Block> descendants = block.descendants();
    descendants.removeIf(descendant -> descendant.fingerprint == null);
    Set<CachedPartitionId> partitions = new HashSet<>(Set.of(block.partition()));
    descendants.forEach(descendant -> partitions.add(descendant.partition()));
    Map<Integer, List<Integer>> maps = tracker.readersOf(partitions);
    List<ActiveJob> withStaleResults = new ArrayList<>(jobs);
    withStaleResults.removeIf(job -> !job.hasResultSharing(partitions));
    if (descendants.isEmpty() && maps.isEmpty() && withStaleResults.isEmpty()) {
      return Verdict.STANDS;
    }

    List<ActiveJob> overLimit = new ArrayList<>(jobs);
    overLimit.removeIf(job -> job.countChange(block.partition()) <= maxChanges);
    // While no revision has come of them, the changes lie in something that the job does not use.
    if (!overLimit.isEmpty()
        && (!sure || overLimit.stream().allMatch(job -> job.firstRevision == latest))) {
      return Verdict.STANDS;
    }
    block.assumedChanged |= !sure;
    descendants.forEach(this::drop);
    runAgain(maps, sure);
    for (ActiveJob job : withStaleResults) {
      job.cacheRevision = ++latest;
    }
    return new Verdict(true, true, overLimit);
  }

  /** Once for a partition is enough, until something has proved not to be deterministic. */
  private boolean mayAssumeChange(CacheDirectory.Block block, List<ActiveJob> jobs) {
    return (!block.assumedChanged || latest > 0)
        && jobs.stream().noneMatch(job -> job.spec.hasOutsideEffects());
  }

  private void runAgain(Map<Integer, List<Integer>> mapsByShuffle, boolean sure) {
    for (Map.Entry<Integer, List<Integer>> maps : mapsByShuffle.entrySet()) {
      for (int map : maps.getValue()) {
        if (sure) {
          tracker.unregister(maps.getKey(), map);
        } else {
          tracker.setAside(maps.getKey(), map);
        }
      }
    }
    for (int further : descendantsOf(mapsByShuffle.keySet())) {
      nodeOf(further).mayBeStale = true;
    }
  }

  private void drop(CacheDirectory.Block block) {
    for (BlockServerId holder : block.holders()) {
      caches.removeCopy(block, holder.executorId());
      taskScheduler.backend().send(holder.executorId(), new Order.RemoveBlock(block.id));
    }
    block.deleteSaved();
    block.fingerprint = null;
    block.challenged = false;
  }

  private Set<Integer> descendantsOf(Set<Integer> shuffleIds) {
    Set<Integer> found = new LinkedHashSet<>();
    Deque<Integer> unvisited = new ArrayDeque<>(shuffleIds);
    while (!unvisited.isEmpty()) {
      for (int child : nodeOf(unvisited.remove()).children) {
        if (found.add(child)) {
          unvisited.add(child);
        }
      }
    }
    return found;
  }

  private Node nodeOf(int shuffleId) {
    return Objects.requireNonNull(shuffles.get(shuffleId), "unknown shuffle");
  }
}
