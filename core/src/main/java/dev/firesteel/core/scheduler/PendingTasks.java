package dev.firesteel.core.scheduler;

import dev.firesteel.core.data.storage.BlockServerId;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of a set that wait for a slot. One whose input is cached waits for an executor that
 * holds it, and one that reads a block for an executor on a host that stores it, if there is such
 * an executor. That ends for the whole set once slots have been turned down for a while. A task
 * that has failed waits as long for an executor on which it has not.
 */
final class PendingTasks {
  static final int NONE = -1;

  private record Retry(int index, Set<String> failedOn, long since) {}

  private final ExecutorRoster roster;
  private final long waitMillis;

  // An index may stand in several queues; this says whether it still waits.
  private final BitSet waiting = new BitSet();
  private final Map<String, Deque<Integer>> byHolder = new HashMap<>();
  private final Map<String, Deque<Integer>> byHost = new HashMap<>();
  private final Deque<Integer> choosy = new ArrayDeque<>();
  private final Deque<Integer> anywhere = new ArrayDeque<>();
  private final Deque<Retry> retries = new ArrayDeque<>();
  private int fresh;
  private long firstRefusal = Long.MAX_VALUE;

  PendingTasks(ExecutorRoster roster, long waitMillis) {
    this.roster = roster;
    this.waitMillis = waitMillis;
  }

  /** Puts a task at the front. */
  void add(int index, List<BlockServerId> holders, List<String> hosts) {
    waiting.set(index);
    fresh++;
    boolean worthWaiting = false;
    for (BlockServerId holder : holders) {
      byHolder.computeIfAbsent(holder.executorId(), id -> new ArrayDeque<>()).addFirst(index);
      worthWaiting |= roster.isWorking(holder.executorId());
    }
    if (!worthWaiting) {
      for (String host : hosts) {
        byHost.computeIfAbsent(host, name -> new ArrayDeque<>()).addFirst(index);
        worthWaiting |= roster.hasWorkingOn(host);
      }
    }
    (worthWaiting ? choosy : anywhere).addFirst(index);
  }

  /** A retry takes only a free slot, so that a crash is never blamed on the task ahead of it. */
  void addRetry(int index, Set<String> failedOn, long now) {
    retries.add(new Retry(index, failedOn, now));
  }

  void stopWaitingFor(ExecutorSlots executor) {
    setFree(byHolder.remove(executor.id()));
    if (!roster.hasWorkingOn(executor.server.host())) {
      setFree(byHost.get(executor.server.host()));
    }
  }

  private void setFree(@Nullable Deque<Integer> orphans) {
    if (orphans != null) {
      anywhere.addAll(orphans);
    }
  }

  boolean isEmpty() {
    return fresh == 0 && retries.isEmpty();
  }

  int size() {
    return fresh + retries.size();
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

  int takeFresh(ExecutorSlots executor, long now) {
    int index = take(byHolder.get(executor.id()));
    if (index == NONE) {
      index = take(byHost.get(executor.server.host()));
    }
    if (index == NONE) {
      index = take(anywhere);
    }
    if (index != NONE || fresh == 0) {
      return index;
    }
    // Local launches do not restart the wait, or one busy host would keep all others idle.
    firstRefusal = Math.min(firstRefusal, now);
    return now - firstRefusal >= waitMillis ? take(choosy) : NONE;
  }

  private int take(@Nullable Deque<Integer> queue) {
    while (queue != null && !queue.isEmpty()) {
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
