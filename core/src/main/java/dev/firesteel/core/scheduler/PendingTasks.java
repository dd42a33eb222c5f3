package dev.firesteel.core.scheduler;

import dev.firesteel.core.storage.BlockServerId;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The tasks of a set that wait for a slot. One whose input is cached waits for an executor that
 * holds it, until no such task has found one for a while. One that has failed waits as long for an
 * executor on which it has not.
 */
final class PendingTasks {
  static final int NONE = -1;

  private record Retry(int index, Set<String> failedOn, long since) {}

  private final ExecutorRoster roster;
  private final long waitMillis;

  // An index may stand in several queues; this says whether it still waits.
  private final BitSet waiting = new BitSet();
  private final Map<String, Deque<Integer>> byHolder = new HashMap<>();
  private final Deque<Integer> withHolder = new ArrayDeque<>();
  private final Deque<Integer> anywhere = new ArrayDeque<>();
  private final Deque<Retry> retries = new ArrayDeque<>();
  private int fresh;
  private long lastLocalLaunch;

  PendingTasks(ExecutorRoster roster, long waitMillis, long now) {
    this.roster = roster;
    this.waitMillis = waitMillis;
    this.lastLocalLaunch = now;
  }

  /** Puts a task at the front. */
  void add(int index, List<BlockServerId> holders) {
    waiting.set(index);
    fresh++;
    (holders.isEmpty() ? anywhere : withHolder).addFirst(index);
    for (BlockServerId holder : holders) {
      byHolder.computeIfAbsent(holder.executorId(), id -> new ArrayDeque<>()).addFirst(index);
    }
  }

  /** A retry takes only a free slot, so that a crash is never blamed on the task ahead of it. */
  void addRetry(int index, Set<String> failedOn, long now) {
    retries.add(new Retry(index, failedOn, now));
  }

  void executorLost(String executorId) {
    Deque<Integer> orphans = byHolder.remove(executorId);
    if (orphans != null) {
      anywhere.addAll(orphans);
    }
  }

  boolean isEmpty() {
    return fresh == 0 && retries.isEmpty();
  }

  int freshCount() {
    return fresh;
  }

  int takeRetry(String executorId, long now) {
    for (Iterator<Retry> each = retries.iterator(); each.hasNext(); ) {
      Retry retry = each.next();
      boolean patient = roster.excludesOnFailure() || now - retry.since < waitMillis;
      if (!retry.failedOn.contains(executorId)
          || !patient
          || !roster.hasHealthyOutside(retry.failedOn, now)) {
        each.remove();
        return retry.index;
      }
    }
    return NONE;
  }

  int takeFresh(String executorId, long now) {
    Deque<Integer> local = byHolder.get(executorId);
    int index = local == null ? NONE : take(local);
    if (index != NONE) {
      lastLocalLaunch = now;
      return index;
    }
    index = take(anywhere);
    return index == NONE && now - lastLocalLaunch >= waitMillis ? take(withHolder) : index;
  }

  private int take(Deque<Integer> queue) {
    while (!queue.isEmpty()) {
      int index = queue.removeFirst();
      if (waiting.get(index)) {
        waiting.clear(index);
        fresh--;
        return index;
      }
    }
    return NONE;
  }
}
