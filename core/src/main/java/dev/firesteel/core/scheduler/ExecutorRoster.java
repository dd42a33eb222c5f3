package dev.firesteel.core.scheduler;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The live executors, and which of them may be given tasks. The last usable one is never excluded.
 */
final class ExecutorRoster {
  static final Setting<Boolean> EXCLUDE =
      Setting.bool("spark.excludeOnFailure.enabled", false)
          .alsoNamed("spark.blacklist.enabled")
          .describedAs(
              "Whether to stop using an executor on which tasks fail that succeed elsewhere.");
  static final Setting<Integer> EXCLUDE_AFTER =
      Setting.integer("spark.excludeOnFailure.application.maxFailedTasksPerExecutor", 2)
          .alsoNamed("spark.blacklist.application.maxFailedTasksPerExecutor")
          .atLeast(1)
          .describedAs("How many such tasks get an executor excluded.");

  private final Map<String, ExecutorSlots> executors = new LinkedHashMap<>();
  private final Map<String, Integer> workingByHost = new HashMap<>();
  private final boolean excludes;
  private final int excludeAfter;
  private final long excludeMillis;
  private int workingSlots;

  ExecutorRoster(Settings settings) {
    excludes = settings.get(EXCLUDE);
    excludeAfter = settings.get(EXCLUDE_AFTER);
    excludeMillis = settings.get(Exclusion.TIMEOUT).toMillis();
  }

  void add(ExecutorSlots executor) {
    executors.put(executor.id(), executor);
    workingSlots += executor.slots;
    workingByHost.merge(executor.server.host(), 1, Integer::sum);
  }

  /** It never gets another task. */
  void suspend(ExecutorSlots executor) {
    if (!executor.suspended) {
      executor.suspended = true;
      workingSlots -= executor.slots;
      workingByHost.computeIfPresent(
          executor.server.host(), (host, count) -> count == 1 ? null : count - 1);
    }
  }

  boolean isWorking(String executorId) {
    ExecutorSlots executor = executors.get(executorId);
    return executor != null && !executor.suspended;
  }

  int workingSlots() {
    return workingSlots;
  }

  boolean hasWorkingOn(String host) {
    return workingByHost.containsKey(host);
  }

  void remove(String executorId) {
    executors.remove(executorId);
  }

  @Nullable ExecutorSlots find(String executorId) {
    return executors.get(executorId);
  }

  Collection<ExecutorSlots> all() {
    return executors.values();
  }

  boolean excludesOnFailure() {
    return excludes;
  }

  /** A task that failed on this executor has succeeded on another, so the task was not at fault. */
  void blame(String executorId, long now) {
    ExecutorSlots executor = executors.get(executorId);
    if (excludes && executor != null && ++executor.blamedTasks >= excludeAfter) {
      executor.blamedTasks = 0;
      executor.excludedUntil = now + excludeMillis;
    }
  }

  boolean mayUse(ExecutorSlots executor, long now) {
    return !executor.suspended
        && (now >= executor.excludedUntil || !hasHealthyOutside(Set.of(), now));
  }

  boolean hasHealthyOutside(Set<String> executorIds, long now) {
    for (ExecutorSlots executor : executors.values()) {
      if (!executor.suspended
          && now >= executor.excludedUntil
          && !executorIds.contains(executor.id())) {
        return true;
      }
    }
    return false;
  }
}
