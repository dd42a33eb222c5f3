package dev.firesteel.core.scheduler;

import dev.firesteel.core.data.storage.Fingerprint;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Has a leaving executor write to the fallback storage the cached partitions that no other could
 * take. One that has failed at that is not asked again.
 */
final class BlockSaver {
  private record Saving(String executorId, CacheDirectory.Block block, Fingerprint fingerprint) {}

  private final TaskSchedulerImpl taskScheduler;
  private final Map<String, Saving> underWayByFile = new LinkedHashMap<>();
  private final Set<String> failedExecutors = new HashSet<>();
  private @Nullable FallbackStorage fallback;
  private int nextFile;

  BlockSaver(TaskSchedulerImpl taskScheduler) {
    this.taskScheduler = taskScheduler;
  }

  void fallBackTo(FallbackStorage storage) {
    fallback = storage;
  }

  boolean hasFallbackFor(String executorId) {
    return fallback != null && !failedExecutors.contains(executorId);
  }

  boolean isSavingFrom(String executorId) {
    return underWayByFile.values().stream()
        .anyMatch(saving -> saving.executorId.equals(executorId));
  }

  void save(String executorId, List<CacheDirectory.Block> blocks) {
    for (CacheDirectory.Block block : blocks) {
      Fingerprint fingerprint = Objects.requireNonNull(block.fingerprint);
      String file =
          Objects.requireNonNull(fallback).pathOf("rdd-" + block.id.rddId() + "-" + nextFile++);
      underWayByFile.put(file, new Saving(executorId, block, fingerprint));
      taskScheduler.backend().send(executorId, new Order.SaveBlock(block.id, fingerprint, file));
    }
  }

  void ended(ExecutorReport.BlockSaved report) {
    Saving saving = underWayByFile.remove(report.file());
    if (saving == null) {
      return;
    }
    CacheDirectory.Block block = saving.block;
    FallbackStorage storage = Objects.requireNonNull(fallback);
    boolean stands =
        taskScheduler.caches().find(block.id) == block
            && block.fingerprint != null
            && !block.fingerprint.surelyDiffersFrom(saving.fingerprint);
    // Tasks may already have been sent to the file of another executor that was leaving too.
    if (stands && report.succeeded() && !block.isSaved()) {
      block.savedAs(report.file(), storage);
    } else {
      storage.delete(report.file());
      if (stands && !report.succeeded()) {
        failedExecutors.add(saving.executorId);
      }
    }
  }

  void executorLost(String executorId) {
    failedExecutors.remove(executorId);
    for (Map.Entry<String, Saving> saving : Map.copyOf(underWayByFile).entrySet()) {
      if (saving.getValue().executorId.equals(executorId)) {
        underWayByFile.remove(saving.getKey());
        Objects.requireNonNull(fallback).delete(saving.getKey());
      }
    }
  }
}
