package dev.firesteel.core.driver;

import dev.firesteel.core.cluster.LoopEvent;
import dev.firesteel.core.cluster.SchedulerLoop;
import dev.firesteel.core.plan.lineage.Job;
import dev.firesteel.core.scheduler.JobNotice;
import dev.firesteel.core.scheduler.JobSpec;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.StageWork;
import dev.firesteel.core.scheduler.events.LiveListenerBus;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;

/**
 * One job, on the thread that asked for it. That thread does all that the scheduler's must not: it
 * serializes stages, fetches and decodes results, and runs the program's merges.
 */
final class JobRun<T, R> {
  /** How often a job that is ending looks again for room in a full heap. */
  private static final int LOOKS_FOR_ROOM = 50;

  private final int id;
  private final Job<T, R> job;
  private final JobPlan plan;
  private final JobServices services;
  private final SchedulerLoop scheduler;
  private final StageWork resultWork;
  private final boolean mayStartOver;
  private final JobResults<T, R> results;
  private final BlockingQueue<JobNotice> notices = new LinkedBlockingQueue<>();
  private final Consumer<JobNotice> mailbox = this::receive;
  private boolean endedByScheduler;

  JobRun(int id, Job<T, R> job, JobPlan plan, JobServices services) throws SparkException {
    this.id = id;
    this.job = job;
    this.plan = plan;
    this.services = services;
    this.scheduler = services.scheduler();
    this.resultWork = plan.serializeResultStage();
    this.mayStartOver = plan.mayStartOver(resultWork);
    this.results = new JobResults<>(id, job, services, mayStartOver && !job.hasOutsideEffects());
  }

  R run(Map<String, String> properties, IntConsumer onSubmitted) throws Exception {
    LiveListenerBus bus = services.env().driverServices().listenerBus();
    JobSpec spec =
        new JobSpec(id, plan.stages(), resultWork, properties, job.hasOutsideEffects(), mailbox);
    Optional<Exception> failure = Optional.empty();
    if (services.board().enter(mailbox) && !resultWork.tasks().isEmpty()) {
      scheduler.post(new LoopEvent.JobSubmitted(spec));
    } else {
      services.env().parcels().discard(resultWork.code());
      bus.post(new SchedulerEvent.JobStarted(id, List.of(), properties, scheduler.now()));
    }
    services.board().tally.started();
    try {
      onSubmitted.accept(id);
      while (!results.isComplete()) {
        awaitNotice();
      }
      scheduler.post(new LoopEvent.JobFinished(id));
      endedByScheduler = true;
      mergeUpdates();
    } catch (Throwable thrown) {
      abandon(thrown);
      failure =
          Optional.of(
              thrown instanceof Exception e ? e : new SparkException(thrown.toString(), thrown));
      throw thrown;
    } finally {
      bus.post(new SchedulerEvent.JobEnded(id, failure, scheduler.now()));
      services.board().tally.ended(failure);
      services.board().leave(mailbox);
      bus.clearProgressBar();
      Reference.reachabilityFence(plan);
    }
    return results.finish();
  }

  /** The revision of the input that the results came from. */
  int revision() {
    return results.revision();
  }

  /** On the scheduler's thread, which may be far ahead of the job's. */
  private void receive(JobNotice notice) {
    Spool spool = services.spool();
    notices.add(
        notice instanceof JobNotice.Result result
            ? new JobNotice.Result(
                result.index(),
                result.taskId(),
                result.revision(),
                spool.keep(result.records()),
                spool.keep(result.accumulators()))
            : notice);
  }

  private void awaitNotice() throws SparkException, InterruptedException {
    JobNotice notice = notices.poll(JobBoard.MILLIS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS);
    if (!mayStartOver) {
      mergeUpdates();
    }
    Throwable crash = scheduler.crash();
    if (notice != null) {
      handle(notice);
    } else if (crash != null) {
      throw new SparkException(
          "A thread of the engine has failed with "
              + crash
              + ". This SparkContext can run no more jobs.",
          crash);
    }
  }

  private void handle(JobNotice notice) throws SparkException {
    if (notice instanceof JobNotice.Result result) {
      try {
        results.take(result);
      } catch (Exception e) {
        throw failedOnDriver(e);
      }
    } else if (notice instanceof JobNotice.PrepareStage prepare) {
      prepare(prepare);
    } else if (notice instanceof JobNotice.ResultsDiscarded) {
      results.startOver();
    } else if (notice instanceof JobNotice.Failed failed) {
      endedByScheduler = true;
      throw new SparkException(
          failed.message(),
          failed.cause().length == 0
              ? null
              : services.env().closureSerializer().deserializeThrowable(failed.cause()));
    } else {
      throw new IllegalArgumentException("Nothing handles " + notice);
    }
  }

  private void prepare(JobNotice.PrepareStage request) throws SparkException {
    int shuffleId = request.shuffleId();
    try {
      scheduler.post(new LoopEvent.StagePrepared(id, shuffleId, plan.serializeMapStage(shuffleId)));
    } catch (Exception e) {
      // The program may have destroyed a broadcast that only this finished stage used.
      if (!request.mayDoWithout()) {
        throw e;
      }
      scheduler.post(new LoopEvent.StageDeclined(id, shuffleId));
    }
  }

  private void mergeUpdates() throws SparkException {
    try {
      services.accumulators().mergeShared(plan);
      results.mergeHeldUpdates();
    } catch (Exception e) {
      throw failedOnDriver(e);
    }
  }

  private SparkException failedOnDriver(Exception cause) {
    return new SparkException(
        cause + "\nJob " + id + " failed on the driver, while it was merging results.", cause);
  }

  /**
   * Ends the job. The map output and cached partitions that it leaves will be reused, so their
   * updates still count.
   */
  private void abandon(Throwable reason) {
    boolean interrupted = false;
    boolean posted = false;
    int looksForRoom = 0;
    while (!endedByScheduler && scheduler.crash() == null) {
      try {
        if (!posted) {
          Thread.sleep(looksForRoom == 0 ? 0 : JobBoard.MILLIS_BETWEEN_LOOKS);
          scheduler.post(new LoopEvent.JobAbandoned(id, reason.toString()));
          posted = true;
        }
        drop(notices.poll(JobBoard.MILLIS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS));
      } catch (InterruptedException e) {
        interrupted = true;
      } catch (OutOfMemoryError full) {
        // A local task has filled the heap. It lets go when it fails.
        posted = false;
        if (++looksForRoom > LOOKS_FOR_ROOM) {
          throw full;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    try {
      mergeUpdates();
    } catch (SparkException e) {
      reason.addSuppressed(e);
    }
    results.releaseAll();
  }

  private void drop(@Nullable JobNotice notice) {
    endedByScheduler = notice instanceof JobNotice.Failed;
    if (notice instanceof JobNotice.Result result) {
      services.spool().release(result.records());
      services.spool().release(result.accumulators());
    }
  }
}
