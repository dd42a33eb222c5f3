package dev.firesteel.core.scheduler;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.storage.CacheRead;
import dev.firesteel.core.data.storage.CacheUpdate;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Works out what each event from outside means for the map output and cached partitions that
 * executors hold, and passes on to a {@link StageRunner} what it means for the jobs.
 */
public final class DAGScheduler {
  private final TaskSchedulerImpl taskScheduler;
  private final MapOutputTracker tracker;
  private final CacheDirectory caches;
  private final AccumulatorSink accumulators;
  private final Revisions revisions;
  private final Replicator replicator;
  private final Migrator migrator;
  private final BlockSaver blockSaver;
  private final StageRunner runner;

  public DAGScheduler(
      Settings settings,
      TaskSchedulerImpl taskScheduler,
      MapOutputTracker tracker,
      AccumulatorSink accumulators,
      Consumer<SchedulerEvent> events) {
    this.taskScheduler = taskScheduler;
    this.tracker = tracker;
    this.caches = taskScheduler.caches();
    this.accumulators = accumulators;
    this.revisions =
        new Revisions(tracker, taskScheduler, settings.get(StageRunner.MAX_STAGE_ATTEMPTS));
    this.replicator = new Replicator(taskScheduler);
    this.migrator = new Migrator(taskScheduler, tracker);
    this.blockSaver = new BlockSaver(taskScheduler);
    this.runner =
        new StageRunner(settings, taskScheduler, tracker, revisions, accumulators, events);
  }

  /** It comes before any event. */
  public void fallBackTo(FallbackStorage storage) {
    migrator.fallBackTo(storage);
    blockSaver.fallBackTo(storage);
  }

  /** Starts a job of at least one task. It stays active until {@link #jobFinished} or a failure. */
  public void submitJob(JobSpec spec, long now) {
    for (StageSpec stage : spec.stages()) {
      if (!stage.isResult()) {
        tracker.declare(stage.shuffleId(), stage.numTasks());
        revisions.declare(stage);
      }
    }
    runner.submit(spec, now);
  }

  public void stagePrepared(int jobId, int shuffleId, StageWork work, long now) {
    runner.stagePrepared(jobId, shuffleId, work, now);
  }

  public void stageDeclined(int jobId, int shuffleId, long now) {
    runner.stageDeclined(jobId, shuffleId, now);
  }

  /** The job's thread could not fetch a result from the executor that held it. */
  public void resultLost(int jobId, int index, long taskId, String reason, long now) {
    runner.resultLost(jobId, index, taskId, reason, now);
  }

  /** The job's thread has all its results. */
  public void jobFinished(int jobId, long now) {
    runner.finish(jobId, now);
  }

  public void failJob(int jobId, JobNotice.Failed failure, long now) {
    runner.fail(jobId, failure, now);
  }

  /** Cancels the jobs that match; {@code reason} completes "Job 3 cancelled". */
  public void cancelJobs(Predicate<JobSpec> which, String reason, long now) {
    for (ActiveJob job : runner.jobs()) {
      if (which.test(job.spec)) {
        failJob(
            job.spec.id(),
            new JobNotice.Failed("Job " + job.spec.id() + " cancelled " + reason),
            now);
      }
    }
  }

  /** Reports from an executor that has been given up are ignored, should it wake. */
  public void reported(String executorId, ExecutorReport report, long now) {
    ExecutorSlots executor = taskScheduler.executor(executorId);
    if (executor == null) {
      return;
    }
    if (report instanceof ExecutorReport.TaskFinished finished) {
      cacheUpdated(executor, finished.cacheUpdates(), now);
      taskScheduler.taskFinished(finished, anyIsStale(finished.cacheReads()), now);
    } else if (report instanceof ExecutorReport.TasksReturned returned) {
      taskScheduler.tasksReturned(executor, returned, now);
    } else if (report instanceof ExecutorReport.TaskProgressed progress) {
      taskScheduler.taskProgressed(progress);
    } else if (report instanceof ExecutorReport.ReplicationEnded ended) {
      cacheUpdated(executor, ended.cacheUpdates(), now);
      replicator.ended(executorId, ended.block());
    } else if (report instanceof ExecutorReport.OutputCopied copied) {
      migrator.ended(copied);
    } else if (report instanceof ExecutorReport.BlockSaved saved) {
      blockSaver.ended(saved);
    } else {
      throw new IllegalArgumentException("Nothing handles " + report);
    }
  }

  public void executorAdded(ExecutorOffer offer, long now) {
    taskScheduler.executorAdded(offer, now);
    replicator.executorsChanged();
  }

  /** The executor cannot be reached. It gets no more tasks, and its replicas are made anew. */
  public void executorSuspended(String executorId) {
    ExecutorSlots executor = taskScheduler.executor(executorId);
    if (executor != null) {
      executor.unreachable = true;
      taskScheduler.executorSuspended(executorId);
      replicator.executorsChanged();
    }
  }

  /**
   * {@code tasksAtFault} is false when the cause lay outside the application, as with a lost
   * Worker.
   */
  public void executorLost(String executorId, String reason, boolean tasksAtFault, long now) {
    ExecutorSlots executor = taskScheduler.executor(executorId);
    if (executor != null) {
      tracker.executorLost(executorId);
      migrator.executorLost(executorId);
      blockSaver.executorLost(executorId);
      taskScheduler.executorLost(executor, reason, tasksAtFault, now);
      replicator.executorsChanged();
      runner.recover("executor " + executorId + " was lost with part of its input", now);
    }
  }

  /**
   * No dataset that reads the shuffle is reachable any more. Does nothing while a job rests on it.
   */
  public void removeShuffle(int shuffleId) {
    if (runner.shufflesInUse().contains(shuffleId)) {
      return;
    }
    tracker.remove(shuffleId);
    migrator.shuffleRemoved(shuffleId);
    revisions.remove(shuffleId);
    taskScheduler.tellAll(new Order.RemoveShuffle(shuffleId));
  }

  public CacheTotals cacheTotals(int datasetId) {
    return caches.totalsOf(datasetId);
  }

  public void removeCached(int datasetId) {
    caches.forget(datasetId);
    replicator.forget(datasetId);
    taskScheduler.tellAll(new Order.RemoveCached(datasetId));
  }

  /**
   * Makes a dataset's cached partitions a local checkpoint, which is never stale. Returns false,
   * instead, if one of them has fewer copies than that, or than there are executors to hold one.
   */
  public boolean keepAsCheckpoint(int datasetId, int numPartitions, int copies) {
    int executors =
        (int) taskScheduler.executors().stream().filter(ExecutorSlots::isStaying).count();
    return caches.keepAsCheckpoint(
        datasetId, numPartitions, Math.max(1, Math.min(copies, executors)));
  }

  /**
   * Keeps at least that many copies of each of the dataset's partitions. Runs {@code then}, which
   * must not block, once they have all the copies that they can get.
   */
  public void replicate(int datasetId, int copies, Runnable then) {
    replicator.want(datasetId, copies);
    replicator.await(datasetId, then);
  }

  JobNeeds needs() {
    Set<Integer> persisted = new HashSet<>();
    Set<String> resultHolders = new HashSet<>();
    for (ActiveJob job : runner.jobs()) {
      resultHolders.addAll(job.resultHolders);
      job.stages().forEach(stage -> persisted.addAll(stage.spec.persisted()));
    }
    return new JobNeeds(runner.shufflesInUse(), persisted, resultHolders);
  }

  List<Integer> shufflesOn(ExecutorSlots executor) {
    return tracker.shufflesOn(executor.id());
  }

  Migrator migrator() {
    return migrator;
  }

  BlockSaver blockSaver() {
    return blockSaver;
  }

  Replicator replicator() {
    return replicator;
  }

  private boolean anyIsStale(List<CacheRead> reads) {
    for (CacheRead read : reads) {
      if (revisions.isStale(read.block(), read.fingerprint())) {
        return true;
      }
    }
    return false;
  }

  private void cacheUpdated(ExecutorSlots reporter, List<CacheUpdate> updates, long now) {
    for (CacheUpdate update : updates) {
      if (update instanceof CacheUpdate.Computed computed) {
        partitionComputed(computed, now);
      } else if (update instanceof CacheUpdate.Stored stored) {
        partitionStored(reporter, stored);
      } else if (update instanceof CacheUpdate.MovedToDisk moved) {
        caches.moveToDisk(moved.block(), reporter.id(), moved.bytes());
      } else if (update instanceof CacheUpdate.Dropped) {
        CacheDirectory.Block block = caches.find(update.block());
        if (block != null) {
          caches.removeCopy(block, reporter.id());
        }
      } else {
        throw new IllegalArgumentException("Nothing handles " + update);
      }
    }
  }

  private void partitionComputed(CacheUpdate.Computed news, long now) {
    Revisions.Verdict verdict = revisions.partitionComputed(news, runner.jobs());
    if (verdict.stands()) {
      accumulators.partitionComputed(
          news.block().rddId(), news.block().partition(), news.accumulators());
    }
    for (ActiveJob job : verdict.hopeless()) {
      runner.abortAsNotDeterministic(job.stage(StageSpec.RESULT), now);
    }
    if (verdict.madeStale()) {
      runner.recover("a cached input changed when it was computed again", now);
    }
  }

  private void partitionStored(ExecutorSlots holder, CacheUpdate.Stored news) {
    CacheDirectory.Block block = caches.find(news.block());
    if (block == null || revisions.isStale(news.block(), news.fingerprint())) {
      taskScheduler.backend().send(holder.id(), new Order.RemoveBlock(news.block()));
    } else {
      caches.addCopy(block, holder.server, news, replicator.isCopyingTo(holder.id(), block.id));
      replicator.stored(block, news.replication());
    }
  }
}
