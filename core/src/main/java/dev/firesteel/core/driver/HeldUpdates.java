package dev.firesteel.core.driver;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A job's accumulator updates, held until it ends because a fault could still void or repeat their
 * tasks.
 */
final class HeldUpdates {
  private final Map<Integer, Map<Integer, byte[]>> byStage = new LinkedHashMap<>();

  /** A task that ran again replaces its updates. */
  void hold(int shuffleId, int task, byte[] updates) {
    if (updates.length > 0 || byStage.containsKey(shuffleId)) {
      byStage.computeIfAbsent(shuffleId, id -> new TreeMap<>()).put(task, updates);
    }
  }

  void drop(int shuffleId) {
    byStage.remove(shuffleId);
  }

  void mergeInto(Accumulators accumulators) {
    List<Map<Integer, byte[]>> stages = List.copyOf(byStage.values());
    byStage.clear();
    for (Map<Integer, byte[]> tasks : stages) {
      for (byte[] updates : tasks.values()) {
        accumulators.merge(updates);
      }
    }
  }
}
