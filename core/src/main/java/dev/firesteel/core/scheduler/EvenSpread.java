package dev.firesteel.core.scheduler;

import java.util.HashMap;
import java.util.Map;

/**
 * Spreads the tasks that fill a cache evenly over the executors, since every later job on that data
 * inherits their placement. An executor that is ahead of its share pauses once, for about one
 * task's time, so that a rival that was only briefly slower can catch up.
 */
final class EvenSpread {
  private static final class Tally {
    int taken;
    long pausedSince = Long.MAX_VALUE;
  }

  private final ExecutorRoster roster;
  private final int taskCount;
  private final long longestPauseMillis;
  private final Map<String, Tally> tallies = new HashMap<>();

  EvenSpread(ExecutorRoster roster, int taskCount, long longestPauseMillis) {
    this.roster = roster;
    this.taskCount = taskCount;
    this.longestPauseMillis = longestPauseMillis;
  }

  boolean admits(ExecutorSlots executor, long typicalMillis, long now) {
    Tally tally = tallies.get(executor.id());
    if (tally == null
        || (long) tally.taken * roster.workingSlots() < (long) taskCount * executor.slots) {
      return true;
    }
    tally.pausedSince = Math.min(tally.pausedSince, now);
    return now - tally.pausedSince >= Math.min(typicalMillis, longestPauseMillis);
  }

  void took(ExecutorSlots executor) {
    tallies.computeIfAbsent(executor.id(), id -> new Tally()).taken++;
  }
}
