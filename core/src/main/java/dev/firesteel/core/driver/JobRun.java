package dev.firesteel.core.driver;

import dev.firesteel.core.cluster.SchedulerLoop;
import dev.firesteel.core.events.LiveListenerBus;
import dev.firesteel.core.lineage.Job;
import dev.firesteel.core.scheduler.JobNotice;
import dev.firesteel.core.scheduler.JobSpec;
import dev.firesteel.core.scheduler.Parcel;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.StageSpec;
import dev.firesteel.core.scheduler.StageWork;
import dev.firesteel.core.serializer.RecordReader;
import java.io.IOException;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;

/**
 * One job, on the thread that asked for it. That thread does all that the scheduler's must not: it
 * serializes stages, fetches and decodes results, and runs the program's merges.
 */
final class JobRun<T, R> {
  private final int id;
  private final Job<T, R> job;
  private final JobPlan plan;
  private final JobServices services;
  private final SchedulerLoop scheduler;
  private final BlockingQueue<JobNotice> notices = new LinkedBlockingQueue<>();
  private final Consumer<JobNotice> mailbox = notices::add;
  private final HeldUpdates held = new HeldUpdates();
  private OrderedFold<T, R> fold;
  private int revision;
  private boolean endedByScheduler;

  JobRun(int id, Job<T, R> job, JobPlan plan, JobServices services) {
    this.id = id;
    this.job = job;
    this.plan = plan;
    this.services = services;
    this.scheduler = services.scheduler();
    this.fold = new OrderedFold<>(job.fold().get());
  }

  R run(Map<String, String> properties, IntConsumer onSubmitted) throws Exception {
    LiveListenerBus bus = services.env().driverServices().listenerBus();
    StageWork work = plan.serializeResultStage();
    JobSpec spec =
        new JobSpec(id, plan.stages(), work, properties, job.hasOutsideEffects(), mailbox);
    Optional<Exception> failure = Optional.empty();
    if (services.board().enter(mailbox) && !work.tasks().isEmpty()) {
      scheduler.post(now -> scheduler.stages().submitJob(spec, now));
    } else {
      services.env().parcels().discard(work.code());
      bus.post(new SchedulerEvent.JobStarted(id, List.of(), properties, scheduler.now()));
    }
    try {
      onSubmitted.accept(id);
      while (fold.added() < job.partitions().length) {
        handle(notices.take());
      }
      scheduler.post(now -> scheduler.stages().jobFinished(id, now));
      endedByScheduler = true;
      mergeHeldUpdates();
    } catch (Throwable thrown) {
      failure =
          Optional.of(
              thrown instanceof Exception e ? e : new SparkException(thrown.toString(), thrown));
      abandon(thrown);
      throw thrown;
    } finally {
      bus.post(new SchedulerEvent.JobEnded(id, failure, scheduler.now()));
      services.board().leave(mailbox);
      bus.clearProgressBar();
      Reference.reachabilityFence(plan);
    }
    return fold.finish();
  }

  /** The revision of the shuffles that the results came from. */
  int revision() {
    return revision;
  }

  private void handle(JobNotice notice) throws SparkException {
    if (notice instanceof JobNotice.Result result) {
      take(result);
    } else if (notice instanceof JobNotice.PrepareStage prepare) {
      StageWork work = plan.serializeMapStage(prepare.shuffleId());
      scheduler.post(now -> scheduler.stages().stagePrepared(id, prepare.shuffleId(), work, now));
    } else if (notice instanceof JobNotice.MapUpdates updates) {
      held.hold(updates.shuffleId(), updates.partition(), updates.accumulators());
    } else if (notice instanceof JobNotice.Failed failed) {
      endedByScheduler = true;
      throw new SparkException(
          failed.message(),
          failed.cause().length == 0
              ? null
              : services.env().closureSerializer().deserializeThrowable(failed.cause()));
    } else {
      held.drop(StageSpec.RESULT);
      fold = new OrderedFold<>(job.fold().get());
    }
  }

  private void take(JobNotice.Result result) throws SparkException {
    try {
      List<T> records = read(result);
      if (records == null) {
        return;
      }
      revision = result.revision();
      // With no shuffle beneath it, nothing can void a result, so the program may watch it count.
      if (plan.hasShuffles()) {
        held.hold(StageSpec.RESULT, result.index(), result.accumulators());
      } else {
        services.accumulators().merge(result.accumulators());
      }
      fold.add(result.index(), records);
    } catch (Exception e) {
      throw failedOnDriver(e);
    }
  }

  /**
   * Returns null if the executor that held the result is gone, in which case the task runs again.
   */
  @SuppressWarnings("unchecked") // The task wrote the dataset's records.
  private @Nullable List<T> read(JobNotice.Result result) throws IOException {
    FetchWatch source = new FetchWatch(services.env().parcels(), result.records());
    try (source) {
      List<T> records = new ArrayList<>();
      RecordReader reader = services.env().serializer().newReader(source);
      while (reader.hasNext()) {
        records.add((T) reader.read());
      }
      return records;
    } catch (IOException e) {
      if (!source.hasFailed()) {
        throw e;
      }
      scheduler.post(
          now ->
              scheduler
                  .stages()
                  .resultLost(id, result.index(), result.taskId(), e.toString(), now));
      return null;
    } finally {
      discard(result);
    }
  }

  private void discard(JobNotice.Result result) {
    if (result.records() instanceof Parcel.Stored stored) {
      scheduler.post(now -> services.backend().discard(stored));
    }
  }

  private void mergeHeldUpdates() throws SparkException {
    try {
      held.mergeInto(services.accumulators());
    } catch (Exception e) {
      throw failedOnDriver(e);
    }
  }

  private SparkException failedOnDriver(Exception cause) {
    return new SparkException(
        cause + "\nJob " + id + " failed on the driver, while it was merging results.", cause);
  }

  /**
   * Ends the job. The map output that it leaves will be reused, so the updates of those tasks still
   * count.
   */
  private void abandon(Throwable reason) {
    scheduler.post(
        now -> scheduler.stages().failJob(id, new JobNotice.Failed(reason.toString()), now));
    boolean interrupted = false;
    while (!endedByScheduler) {
      try {
        JobNotice notice = notices.take();
        endedByScheduler = notice instanceof JobNotice.Failed;
        if (notice instanceof JobNotice.Result result) {
          discard(result);
        } else if (notice instanceof JobNotice.MapUpdates updates) {
          held.hold(updates.shuffleId(), updates.partition(), updates.accumulators());
        }
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    try {
      mergeHeldUpdates();
    } catch (SparkException e) {
      reason.addSuppressed(e);
    }
  }
}
