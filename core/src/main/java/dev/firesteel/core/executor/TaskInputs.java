package dev.firesteel.core.executor;

import dev.firesteel.core.env.SparkEnv;
import dev.firesteel.core.lineage.StoredRecords;
import dev.firesteel.core.scheduler.Order;
import dev.firesteel.core.storage.CachedBlockId;
import dev.firesteel.core.storage.Holders;
import java.util.Iterator;
import java.util.function.Supplier;
import org.apache.spark.storage.StorageLevel;

/** Finds a task's shuffled and cached input where its orders said. */
final class TaskInputs implements StoredRecords {
  private final RunningTask task;
  private final SparkEnv env;

  TaskInputs(RunningTask task, SparkEnv env) {
    this.task = task;
    this.env = env;
  }

  @Override
  public Iterator<?> readShuffle(int shuffleId, int partition, int hashPartitions) {
    return env.shuffleManager()
        .read(task.stage().input(shuffleId).locations(), partition, hashPartitions, task);
  }

  @Override
  public int revisionOf(int shuffleId) {
    return task.stage().input(shuffleId).revision();
  }

  @Override
  public <T> Iterator<T> readCache(
      CachedBlockId block, StorageLevel level, Supplier<Iterator<T>> compute) {
    Holders holders = Holders.NONE;
    for (Order.CacheHint hint : task.launch().cached()) {
      if (hint.partition().datasetId() == block.rddId()
          && hint.partition().partition() == block.partition()) {
        holders = new Holders(hint.holders(), hint.records());
      }
    }
    return env.blockManager()
        .getOrCompute(
            block,
            level,
            holders,
            task,
            () -> {
              task.computing(block);
              return compute.get();
            });
  }
}
