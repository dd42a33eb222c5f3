package dev.firesteel.core.driver;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Threads;
import dev.firesteel.core.cluster.LoopEvent;
import dev.firesteel.core.cluster.SchedulerLoop;
import dev.firesteel.core.data.task.PermanentFailure;
import dev.firesteel.core.env.TaskResources;
import dev.firesteel.core.executor.RunningTask;
import dev.firesteel.core.plan.lineage.AsyncAction;
import dev.firesteel.core.plan.lineage.CallSite;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Job;
import dev.firesteel.core.plan.lineage.JobRunner;
import dev.firesteel.core.plan.lineage.JobSeries;
import dev.firesteel.core.scheduler.JobProperties;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;

/** Runs a context's jobs, each on the thread that asks. */
final class Jobs implements JobRunner {
  static final Setting<Optional<Integer>> DEFAULT_PARALLELISM =
      Setting.optionalInteger("spark.default.parallelism")
          .atLeast(1)
          .describedAs(
              "The number of partitions where a call names none. If unset, the application's cores, or for a shuffle its input's.");

  private final JobServices services;
  private final LocalProperties localProperties;
  private final Consumer<Dataset<?>> afterJob;
  private final Optional<Integer> configuredParallelism;
  private final AtomicInteger nextJobId = new AtomicInteger();
  private final AtomicInteger latestRevision = new AtomicInteger();
  private final AtomicInteger tasksAwaitingJobs = new AtomicInteger();
  private final ThreadLocal<BackgroundAction<?>> background = new ThreadLocal<>();

  Jobs(JobServices services, LocalProperties localProperties, Consumer<Dataset<?>> afterJob) {
    this.services = services;
    this.localProperties = localProperties;
    this.afterJob = afterJob;
    this.configuredParallelism = services.env().settings().get(DEFAULT_PARALLELISM);
  }

  @Override
  public <T, R> R run(Job<T, R> job) {
    return newSeries().run(job);
  }

  @Override
  public JobSeries newSeries() {
    return new Series();
  }

  private final class Series implements JobSeries {
    private int revision = -1;

    @Override
    public <T, R> R run(Job<T, R> job) {
      RunningTask task = RunningTask.current();
      if (task == null || !task.runsIn(services.env())) {
        return runToItsEnd(job);
      }
      // Only in local mode can a task reach its context, through a static field.
      int slots =
          TaskResources.slots(services.env().settings(), services.backend().defaultParallelism());
      try {
        if (tasksAwaitingJobs.incrementAndGet() >= slots) {
          throw new PermanentFailure(
              "A task started a job while every other slot waited for one too, so none could ever run. Call actions from the driver alone.");
        }
        return runToItsEnd(job);
      } finally {
        tasksAwaitingJobs.decrementAndGet();
      }
    }

    private <T, R> R runToItsEnd(Job<T, R> job) {
      requireRunning();
      services.cleaner().sweep();
      Map<String, String> properties = localProperties();
      String bar = services.board().barOn(properties.get(JobProperties.GROUP));
      if (bar != null) {
        throw ExceptionUtils.asRuntimeException(new SparkException("Job cancelled " + bar));
      }
      JobPlan plan =
          new JobPlan(job, CallSite.capture(properties), services.env(), services.cleaner());
      try {
        // Once the series has handed out results, its later jobs cannot start over either.
        JobRun<T, R> run =
            new JobRun<>(
                nextJobId.getAndIncrement(),
                revision < 0 ? job : job.withOutsideEffects(),
                plan,
                services);
        R result = run.run(properties, jobId -> submitted(jobId, properties));
        latestRevision.accumulateAndGet(run.revision(), Math::max);
        if (revision >= 0 && run.revision() > revision) {
          throw new SparkException(
              "Part of this action's results had been handed out when a fault made its input change. "
                  + "Make the functions before its shuffles deterministic, or checkpoint their output.");
        }
        revision = Math.max(revision, run.revision());
        for (Dataset<?> dataset : plan.replicated()) {
          services.fleet().replicate(dataset.id(), dataset.replication());
        }
        afterJob.accept(job.dataset());
        return result;
      } catch (Exception e) {
        throw ExceptionUtils.asRuntimeException(e);
      }
    }
  }

  private void submitted(int jobId, Map<String, String> properties) {
    // The group may have been barred while the job was planned.
    String bar = services.board().barOn(properties.get(JobProperties.GROUP));
    if (bar != null) {
      services.scheduler().post(new LoopEvent.JobsCancelled(job -> job.id() == jobId, bar));
    }
    BackgroundAction<?> action = background.get();
    if (action != null) {
      action.jobSubmitted(jobId);
    }
  }

  @Override
  public <R> AsyncAction<R> start(Callable<R> work) {
    requireRunning();
    String callSite = CallSite.capture(localProperties()).toString();
    SchedulerLoop scheduler = services.scheduler();
    BackgroundAction<R> action =
        new BackgroundAction<>(
            work,
            jobId ->
                scheduler.post(
                    new LoopEvent.JobsCancelled(job -> job.id() == jobId, "through its future")));
    Threads.daemon(
            "firesteel-action",
            () -> {
              localProperties.set(CallSite.PROPERTY, callSite);
              background.set(action);
              action.run();
            })
        .start();
    action.awaitUnderway();
    return action;
  }

  @Override
  public int latestRevision() {
    return latestRevision.get();
  }

  @Override
  public int defaultParallelism() {
    requireRunning();
    return configuredParallelism.isPresent()
        ? configuredParallelism.get()
        : services.backend().defaultParallelism();
  }

  @Override
  public Optional<Integer> configuredParallelism() {
    return configuredParallelism;
  }

  @Override
  public Map<String, String> localProperties() {
    return localProperties.all();
  }

  @Override
  public void requireRunning() {
    services.board().requireRunning();
  }
}
