package dev.firesteel.core.scheduler;

import dev.firesteel.core.data.storage.CacheRead;
import dev.firesteel.core.data.storage.CacheUpdate;
import dev.firesteel.core.data.storage.CachedBlockId;
import java.util.List;

/** What an executor tells the driver, in the order in which it happened. */
public sealed interface ExecutorReport {
  /** The slot has passed to the first task in the queue, if there was one. */
  record TaskFinished(
      long taskId,
      TaskOutcome outcome,
      TaskUsage usage,
      List<CacheUpdate> cacheUpdates,
      List<CacheRead> cacheReads)
      implements ExecutorReport {}

  /** The answer to {@link Order.ReportProgress}, one for each task that runs. */
  record TaskProgressed(long taskId, TaskUsage usage) implements ExecutorReport {}

  /** Tasks that left the queue without starting, because they were recalled or killed. */
  record TasksReturned(List<Long> taskIds, boolean recalled) implements ExecutorReport {}

  /** The answer to {@link Order.CopyOutput}. */
  record OutputCopied(int moveId, boolean succeeded) implements ExecutorReport {}

  /** The answer to {@link Order.SaveBlock}. */
  record BlockSaved(String file, boolean succeeded) implements ExecutorReport {}

  /** The answer to {@link Order.Replicate}. The updates say whether the copy was made. */
  record ReplicationEnded(CachedBlockId block, List<CacheUpdate> cacheUpdates)
      implements ExecutorReport {}
}
