package dev.firesteel.dev.simulation.scheduler;

import dev.firesteel.core.data.storage.CachedBlockId;
import dev.firesteel.core.scheduler.FallbackStorage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The files of the fallback storage, each with the output of some map tasks or a cached partition.
 */
final class FakeFallback implements FallbackStorage {
  private final Map<String, Set<Long>> files = new HashMap<>();
  private final Map<String, FakeExecutor.Cached> partitions = new HashMap<>();
  private final Set<String> deleted = new HashSet<>();

  @Override
  public String pathOf(String name) {
    return "fallback/" + name;
  }

  @Override
  public void delete(String file) {
    files.remove(file);
    partitions.remove(file);
    deleted.add(file);
  }

  /** What an executor writes after it was given up goes only with the application's folder. */
  void write(String file, Set<Long> tasks) {
    if (!deleted.contains(file) && files.put(file, tasks) != null) {
      throw new AssertionError(file + " was written twice");
    }
  }

  void save(String file, FakeExecutor.Cached partition) {
    if (!deleted.contains(file)) {
      partitions.put(file, partition);
    }
  }

  FakeExecutor.@Nullable Cached partitionIn(String file) {
    return partitions.get(file);
  }

  boolean has(CachedBlockId block) {
    return partitions.values().stream().anyMatch(partition -> partition.block().equals(block));
  }

  boolean hasOutputOf(long task) {
    return files.values().stream().anyMatch(tasks -> tasks.contains(task));
  }

  Set<Long> tasksIn(String file) {
    return files.getOrDefault(file, Set.of());
  }

  boolean isEmpty() {
    return files.isEmpty() && partitions.isEmpty();
  }
}
