package dev.firesteel.core.cluster;

import dev.firesteel.core.scheduler.CacheTotals;
import dev.firesteel.core.scheduler.ExecutorOffer;
import dev.firesteel.core.scheduler.ExecutorReport;
import dev.firesteel.core.scheduler.JobNotice;
import dev.firesteel.core.scheduler.JobSpec;
import dev.firesteel.core.scheduler.Order;
import dev.firesteel.core.scheduler.Parcel;
import dev.firesteel.core.scheduler.StageWork;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Something that has happened, on its way to the {@link SchedulerLoop}. None may block. */
public sealed interface LoopEvent {
  void happen(SchedulerLoop loop, long now);

  record JobSubmitted(JobSpec job) implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      loop.dagScheduler().submitJob(job, now);
    }
  }

  record StagePrepared(int jobId, int shuffleId, StageWork work) implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      loop.dagScheduler().stagePrepared(jobId, shuffleId, work, now);
    }
  }

  record StageDeclined(int jobId, int shuffleId) implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      loop.dagScheduler().stageDeclined(jobId, shuffleId, now);
    }
  }

  record ResultLost(int jobId, int index, long taskId, String reason) implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      loop.dagScheduler().resultLost(jobId, index, taskId, reason, now);
    }
  }

  record ParcelRead(Parcel parcel) implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      loop.backend().discard(parcel);
    }
  }

  record JobFinished(int jobId) implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      loop.dagScheduler().jobFinished(jobId, now);
    }
  }

  record JobAbandoned(int jobId, String reason) implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      loop.dagScheduler().failJob(jobId, new JobNotice.Failed(reason), now);
    }
  }

  record JobsCancelled(Predicate<JobSpec> which, String reason) implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      loop.dagScheduler().cancelJobs(which, reason, now);
    }
  }

  record ShuffleRemoved(int shuffleId) implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      loop.dagScheduler().removeShuffle(shuffleId);
    }
  }

  record CacheRemoved(int datasetId) implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      loop.dagScheduler().removeCached(datasetId);
    }
  }

  record CheckpointFilled(
      int datasetId, int numPartitions, int copies, CompletableFuture<Boolean> kept)
      implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      kept.complete(loop.dagScheduler().keepAsCheckpoint(datasetId, numPartitions, copies));
    }
  }

  record ReplicasWanted(int datasetId, int copies, CompletableFuture<Boolean> done)
      implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      loop.dagScheduler().replicate(datasetId, copies, () -> done.complete(true));
    }
  }

  record AttemptKilled(
      long taskId, boolean interrupt, String reason, CompletableFuture<Boolean> found)
      implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      found.complete(loop.taskScheduler().killAttempt(taskId, interrupt, reason));
    }
  }

  record CacheMeasured(int datasetId, CompletableFuture<CacheTotals> totals) implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      totals.complete(loop.dagScheduler().cacheTotals(datasetId));
    }
  }

  record OrderForAll(Order order) implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      loop.taskScheduler().tellAll(order);
    }
  }

  /** Done when every executor has carried out its orders so far. */
  record OrdersAwaited(CompletableFuture<Boolean> done) implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      var unused = loop.backend().sync().thenRun(() -> done.complete(true));
    }
  }

  record ExecutorReported(String executorId, ExecutorReport report) implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      loop.dagScheduler().reported(executorId, report, now);
    }
  }

  record LocalExecutorStarted(ExecutorOffer offer) implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      loop.dagScheduler().executorAdded(offer, now);
    }
  }

  record ExecutorRegistered(
      CoarseGrainedSchedulerBackend backend, ExecutorLink link, ExecutorOffer offer)
      implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      backend.register(link, offer, now);
    }
  }

  record ExecutorDisconnected(CoarseGrainedSchedulerBackend backend, ExecutorLink link)
      implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      backend.disconnected(link);
    }
  }

  record ExecutorDraining(CoarseGrainedSchedulerBackend backend, String executorId, String reason)
      implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      backend.drain(executorId, reason, now);
    }
  }

  record ExecutorLost(
      CoarseGrainedSchedulerBackend backend, String executorId, String reason, boolean causedByApp)
      implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      backend.lose(executorId, reason, causedByApp, now);
    }
  }

  record Stopped() implements LoopEvent {
    @Override
    public void happen(SchedulerLoop loop, long now) {
      loop.stopAfterThisBatch();
    }
  }
}
