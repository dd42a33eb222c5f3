package dev.firesteel.dev.simulation.scheduler;

import dev.firesteel.core.scheduler.FallbackStorage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The files of the fallback storage, each with the map tasks whose output it holds. */
final class FakeFallback implements FallbackStorage {
  private final Map<String, Set<Long>> files = new HashMap<>();
  private final Set<String> deleted = new HashSet<>();

  @Override
  public String fileFor(int shuffleId, int moveId) {
    return "file " + shuffleId + "/" + moveId;
  }

  @Override
  public void delete(String file) {
    files.remove(file);
    deleted.add(file);
  }

  /** What an executor writes after it was given up goes only with the application's folder. */
  void write(String file, Set<Long> tasks) {
    if (!deleted.contains(file) && files.put(file, tasks) != null) {
      throw new AssertionError(file + " was written twice");
    }
  }

  Set<Long> tasksIn(String file) {
    return files.getOrDefault(file, Set.of());
  }

  boolean isEmpty() {
    return files.isEmpty();
  }
}
