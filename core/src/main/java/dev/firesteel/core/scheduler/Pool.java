package dev.firesteel.core.scheduler;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Task sets that share a claim on the cores. */
final class Pool {
  final PoolSpec spec;

  /** By job, then by stage. */
  private final List<TaskSetManager> sets = new ArrayList<>();

  Pool(PoolSpec spec) {
    this.spec = spec;
  }

  void add(TaskSetManager set) {
    int place = sets.size();
    while (place > 0 && set.precedes(sets.get(place - 1))) {
      place--;
    }
    sets.add(place, set);
  }

  void remove(TaskSetManager set) {
    sets.remove(set);
  }

  boolean isEmpty() {
    return sets.isEmpty();
  }

  /** The sets, the most entitled first. */
  List<TaskSetManager> inOrder() {
    if (spec.mode() == SchedulingMode.FIFO) {
      return sets;
    }
    List<TaskSetManager> leastServedFirst = new ArrayList<>(sets);
    leastServedFirst.sort(Comparator.comparingInt(TaskSetManager::runningTasks));
    return leastServedFirst;
  }

  /**
   * Pools below their minimum share come first; then those with the fewest tasks for their weight.
   */
  static int byEntitlement(Pool left, Pool right) {
    int order = Boolean.compare(right.isStarved(), left.isStarved());
    if (order == 0) {
      order = Double.compare(left.usedShare(), right.usedShare());
    }
    return order != 0 ? order : left.spec.name().compareTo(right.spec.name());
  }

  private boolean isStarved() {
    return runningTasks() < spec.minShare();
  }

  private double usedShare() {
    return (double) runningTasks() / (isStarved() ? spec.minShare() : spec.weight());
  }

  private int runningTasks() {
    int running = 0;
    for (TaskSetManager set : sets) {
      running += set.runningTasks();
    }
    return running;
  }
}
