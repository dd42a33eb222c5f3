package dev.firesteel.core.scheduler;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Decides when an executor that is drained or idle may go. Either first hands over what it holds.
 *
 * <ul>
 *   <li>A drained executor goes once its tasks and moves have ended. If something is left that a
 *       running job needs, it stays for that job. With no other executor, it waits a while for one.
 *   <li>An idle executor goes only if nothing is lost that a running job needs, or whose timeout
 *       has not passed. Enough executors stay to take what the others hold.
 *   <li>Idleness ends none that holds a local checkpoint, or a running job's cached blocks or
 *       results, and cached objects stay where they are until their timeout.
 * </ul>
 */
final class Departures {
  /** A manager may start no replacement until the drained executor has gone, so every wait ends. */
  private static final int LONGER_FOR_A_JOB = 4;

  private static final int EVERY_REPLICA = Integer.MAX_VALUE;

  private record Drain(String reason, long since) {}

  private final AllocationRules rules;
  private final DecommissionRules handOver;
  private final TaskSchedulerImpl taskScheduler;
  private final DAGScheduler dagScheduler;
  private final CacheDirectory caches;
  private final Migrator migrator;
  private final Replicator replicator;
  private final BlockSaver blockSaver;
  private final ExecutorSupply supply;
  private final Map<ExecutorSlots, Drain> drains = new LinkedHashMap<>();
  private long lastSeenWorking;

  Departures(
      AllocationRules rules,
      TaskSchedulerImpl taskScheduler,
      DAGScheduler dagScheduler,
      ExecutorSupply supply) {
    this.rules = rules;
    this.handOver = rules.decommission();
    this.taskScheduler = taskScheduler;
    this.dagScheduler = dagScheduler;
    this.caches = taskScheduler.caches();
    this.migrator = dagScheduler.migrator();
    this.replicator = dagScheduler.replicator();
    this.blockSaver = dagScheduler.blockSaver();
    this.supply = supply;
  }

  void drain(ExecutorSlots executor, String reason, long now) {
    if (drains.putIfAbsent(executor, new Drain(reason, now)) == null) {
      executor.draining = true;
      taskScheduler.executorSuspended(executor.id());
      replicator.executorsChanged();
    }
  }

  boolean isAnyDraining() {
    drains.keySet().removeIf(executor -> taskScheduler.executor(executor.id()) == null);
    return !drains.isEmpty();
  }

  /** Whether a draining executor has data that only another executor can take. */
  boolean needsPeer() {
    for (ExecutorSlots executor : drains.keySet()) {
      if ((handOver.movesOutput() && hasOutput(executor) && !migrator.hasFallbackFor(executor))
          || (handOver.movesBlocks()
              && hasBlocks(executor)
              && !blockSaver.hasFallbackFor(executor.id()))) {
        return true;
      }
    }
    return false;
  }

  void releaseDrained(long now) {
    boolean isAnyWorking =
        taskScheduler.executors().stream().anyMatch(executor -> !executor.suspended);
    if (isAnyWorking) {
      lastSeenWorking = now;
    }
    for (ExecutorSlots executor : List.copyOf(drains.keySet())) {
      Drain drain = Objects.requireNonNull(drains.get(executor));
      long waited = now - Math.max(lastSeenWorking, Math.max(drain.since, executor.lastBusy));
      if (handOver(executor)
          && executor.isIdle()
          && !taskScheduler.anyTaskMayFetchCachedFrom(executor)
          && mayTakeTheRestAlong(executor, isAnyWorking, waited)) {
        drains.remove(executor);
        release(executor, drain.reason, now);
      }
    }
  }

  /** Starts whatever moves are possible, and returns whether none is under way. */
  private boolean handOver(ExecutorSlots executor) {
    if (handOver.movesOutput()) {
      migrator.evacuate(executor);
    }
    String id = executor.id();
    if (handOver.movesBlocks()) {
      replicator.evacuate(id);
      if (blockSaver.hasFallbackFor(id) && !isCopyingBlocks(id)) {
        blockSaver.save(id, replicator.shortWithout(id, EVERY_REPLICA));
      }
    }
    return !migrator.isMovingFrom(executor) && !isCopyingBlocks(id);
  }

  private boolean isCopyingBlocks(String executorId) {
    return replicator.isCopyingAnyOf(executorId) || blockSaver.isSavingFrom(executorId);
  }

  private boolean mayTakeTheRestAlong(ExecutorSlots executor, boolean isAnyWorking, long waited) {
    Set<Integer> withLastCopies = new HashSet<>();
    replicator
        .shortWithout(executor.id(), 1)
        .forEach(block -> withLastCopies.add(block.id.rddId()));
    JobNeeds needs = dagScheduler.needs();
    if (hasOutputIn(needs, executor)
        || !Collections.disjoint(needs.datasetIds(), withLastCopies)
        || needs.resultHolders().contains(executor.id())) {
      return !isAnyWorking && waited / LONGER_FOR_A_JOB >= handOver.peerWaitMillis();
    }
    boolean isWorthWaiting =
        (handOver.movesOutput() && hasOutput(executor))
            || (handOver.movesBlocks() && !withLastCopies.isEmpty());
    return !isWorthWaiting || isAnyWorking || waited >= handOver.peerWaitMillis();
  }

  /** Those that have been idle for long enough, and hold nothing that has to stay where it is. */
  List<ExecutorSlots> expiredAmong(List<ExecutorSlots> working, long now) {
    List<ExecutorSlots> expired = new ArrayList<>(working);
    expired.removeIf(
        executor -> !executor.isIdle() || now - executor.lastBusy < rules.idleMillis());
    if (!expired.isEmpty()) {
      JobNeeds needs = dagScheduler.needs();
      expired.removeIf(executor -> isPinned(executor, needs, now));
    }
    return expired;
  }

  private boolean isPinned(ExecutorSlots executor, JobNeeds needs, long now) {
    Set<Integer> datasetIds = caches.datasetsOn(executor.id());
    return needs.resultHolders().contains(executor.id())
        || !Collections.disjoint(needs.datasetIds(), datasetIds)
        || datasetIds.stream().anyMatch(caches::isCheckpoint)
        || (mustSaveOutput(executor, needs, now) && !handOver.movesOutput())
        || (mustSaveBlocks(executor, now)
            && (!handOver.movesBlocks() || caches.hasObjectsOn(executor.id())));
  }

  /** Lets at most {@code surplus} of the expired executors go. */
  void releaseIdle(
      List<ExecutorSlots> working, List<ExecutorSlots> expired, int surplus, long now) {
    Set<ExecutorSlots> chosen =
        expired.isEmpty() ? Set.of() : choose(working, expired, surplus, now);
    boolean changed = false;
    for (ExecutorSlots executor : working) {
      changed |= executor.retiring != chosen.contains(executor);
      executor.retiring = chosen.contains(executor);
    }
    if (changed) {
      replicator.executorsChanged();
    }
    for (ExecutorSlots executor : chosen) {
      if (handOver(executor) && hasSavedEnough(executor, now)) {
        release(executor, "It was idle for " + (now - executor.lastBusy) + " ms.", now);
      }
    }
  }

  /** Those that need the fewest others to stay come first, so that little has to move. */
  private Set<ExecutorSlots> choose(
      List<ExecutorSlots> working, List<ExecutorSlots> expired, int surplus, long now) {
    JobNeeds needs = dagScheduler.needs();
    List<ExecutorSlots> candidates = new ArrayList<>(expired);
    candidates.sort(Comparator.comparingInt(executor -> peersNeeded(executor, needs, now)));
    int mustStay = Math.max(working.size() - surplus, needsPeer() ? 1 : 0);
    Set<ExecutorSlots> mayGo = new HashSet<>(expired);
    for (ExecutorSlots executor : working) {
      mustStay =
          Math.max(
              mustStay,
              mayGo.contains(executor)
                  ? peersNeeded(executor, needs, now)
                  : mostReplicasOn(executor));
    }
    return new LinkedHashSet<>(
        candidates.subList(0, Math.max(0, Math.min(candidates.size(), working.size() - mustStay))));
  }

  private int peersNeeded(ExecutorSlots executor, JobNeeds needs, long now) {
    return Math.max(
        mustSaveOutput(executor, needs, now) && !migrator.hasFallbackFor(executor) ? 1 : 0,
        mustSaveBlocks(executor, now) && !blockSaver.hasFallbackFor(executor.id())
            ? mostReplicasOn(executor)
            : 0);
  }

  private int mostReplicasOn(ExecutorSlots executor) {
    return caches.datasetsOn(executor.id()).stream()
        .mapToInt(replicator::copiesWanted)
        .max()
        .orElse(0);
  }

  private boolean hasSavedEnough(ExecutorSlots executor, long now) {
    return !mustSaveOutput(executor, dagScheduler.needs(), now)
        && (!mustSaveBlocks(executor, now)
            || replicator.shortWithout(executor.id(), EVERY_REPLICA).isEmpty());
  }

  private boolean mustSaveOutput(ExecutorSlots executor, JobNeeds needs, long now) {
    return now - executor.lastBusy < rules.shuffleIdleMillis()
        ? hasOutput(executor)
        : hasOutputIn(needs, executor);
  }

  private boolean mustSaveBlocks(ExecutorSlots executor, long now) {
    return now - executor.lastBusy < rules.cachedIdleMillis() && hasBlocks(executor);
  }

  private boolean hasOutput(ExecutorSlots executor) {
    return !dagScheduler.shufflesOn(executor).isEmpty();
  }

  private boolean hasOutputIn(JobNeeds needs, ExecutorSlots executor) {
    return dagScheduler.shufflesOn(executor).stream().anyMatch(needs.shuffleIds()::contains);
  }

  private boolean hasBlocks(ExecutorSlots executor) {
    return !caches.datasetsOn(executor.id()).isEmpty();
  }

  private void release(ExecutorSlots executor, String reason, long now) {
    supply.release(executor.id(), reason);
    dagScheduler.executorLost(executor.id(), reason, false, now);
  }
}
