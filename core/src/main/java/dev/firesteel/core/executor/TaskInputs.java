package dev.firesteel.core.executor;

import dev.firesteel.common.Sizes;
import dev.firesteel.core.data.storage.CacheRead;
import dev.firesteel.core.data.storage.CacheReader;
import dev.firesteel.core.data.storage.CacheUpdate;
import dev.firesteel.core.data.storage.CachedBlockId;
import dev.firesteel.core.data.storage.Fingerprint;
import dev.firesteel.core.data.storage.Holders;
import dev.firesteel.core.data.task.PermanentFailure;
import dev.firesteel.core.env.SparkEnv;
import dev.firesteel.core.plan.lineage.StageCode;
import dev.firesteel.core.plan.lineage.StoredRecords;
import dev.firesteel.core.scheduler.Order;
import dev.firesteel.rpc.RpcLimits;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/**
 * Finds shuffled and cached input where a task's orders said. There is one for the task, and one
 * for each persisted partition that it computes, which learns what that partition is made from.
 */
final class TaskInputs implements StoredRecords {
  private final RunningTask task;
  private final SparkEnv env;
  private final Supplier<StageCode> copier;
  private final StageCode code;
  private final CacheReads reads = new CacheReads();
  private final Map<CachedBlockId, Computing> computing = new HashMap<>(0);

  TaskInputs(RunningTask task, SparkEnv env, Supplier<StageCode> copier, StageCode code) {
    this.task = task;
    this.env = env;
    this.copier = copier;
    this.code = code;
  }

  @Override
  public Iterator<?> readShuffle(int shuffleId, int partition, int hashPartitions) {
    return env.shuffleManager()
        .read(task.taskSet().locationsOf(shuffleId), partition, hashPartitions, task);
  }

  @Override
  public int revisionOf(int shuffleId) {
    return task.taskSet().input(shuffleId).revision();
  }

  @Override
  public <T> Iterator<T> readCache(
      CachedBlockId block,
      StorageLevel level,
      BiFunction<StageCode, StoredRecords, Iterator<T>> compute) {
    CacheReader<T> reader =
        new CacheReader<>() {
          @Override
          public Iterator<T> compute() {
            TaskInputs inputs = computing(block).inputs;
            return compute.apply(inputs.code, inputs);
          }

          @Override
          public CacheUpdate.@Nullable Computed computed(Fingerprint fingerprint) {
            found(fingerprint);
            return computing(block).finish(block, fingerprint);
          }

          @Override
          public void found(Fingerprint fingerprint) {
            CacheRead read = new CacheRead(block, fingerprint);
            reads.add(read);
            task.cacheReads().add(read);
          }
        };
    return env.blockManager().getOrCompute(block, level, holdersOf(block), task, reader);
  }

  private Holders holdersOf(CachedBlockId block) {
    for (Order.CacheHint hint : task.launch().cached()) {
      if (hint.partition().datasetId() == block.rddId()
          && hint.partition().partition() == block.partition()) {
        return new Holders(hint.holders(), hint.file().map(env::fallbackFile), hint.fingerprint());
      }
    }
    return Holders.NONE;
  }

  private Computing computing(CachedBlockId block) {
    Computing known = computing.get(block);
    if (known == null) {
      known = new Computing();
      computing.put(block, known);
    }
    return known;
  }

  /** A partition that does not fit in the cache may be computed many times, as for a cartesian. */
  private final class Computing {
    private final TaskAccumulators.SeparateCode separate =
        task.accumulators().isEmpty()
            ? new TaskAccumulators.SeparateCode(code, List.of())
            : task.accumulators().separate(copier);
    private final TaskInputs inputs = new TaskInputs(task, env, copier, separate.code());
    private @Nullable Fingerprint reported;

    CacheUpdate.@Nullable Computed finish(CachedBlockId block, Fingerprint fingerprint) {
      byte[] updates = task.accumulators().takeUpdates(separate);
      if (reported != null && !reported.surelyDiffersFrom(fingerprint)) {
        return null;
      }
      if (updates.length > 0 && !env.blockTransfer().id().executorId().equals(SparkEnv.DRIVER_ID)) {
        requireSendable(block, updates);
      }
      reported = fingerprint;
      return new CacheUpdate.Computed(block, fingerprint, inputs.reads.all(), updates);
    }

    private void requireSendable(CachedBlockId block, byte[] updates) {
      if (updates.length > RpcLimits.of(env.settings()).maxMessageBytes() / 2) {
        throw new PermanentFailure(
            "The accumulator updates of "
                + block
                + " take "
                + Sizes.format(updates.length)
                + ", over half of spark.rpc.message.maxSize. Add less to accumulators, or raise the setting.");
      }
    }
  }
}
