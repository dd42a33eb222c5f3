package dev.firesteel.core.scheduler;

import dev.firesteel.common.Settings;
import dev.firesteel.core.storage.CacheUpdate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Keeps the jobs from their submission to their end, and works out what each event from outside
 * means for them. {@link StageRunner} runs their stages.
 */
public final class DAGScheduler {

  private final TaskSchedulerImpl taskScheduler;
  private final MapOutputTracker tracker;
  private final Consumer<SchedulerEvent> events;
  private final StageRunner runner;

  private final Map<Integer, ActiveJob> jobs = new LinkedHashMap<>();
  private final Map<Integer, Stage> mapStages = new HashMap<>();
  private int nextStageId;

  public DAGScheduler(
      Settings settings,
      TaskSchedulerImpl taskScheduler,
      MapOutputTracker tracker,
      Consumer<SchedulerEvent> events) {
    this.taskScheduler = taskScheduler;
    this.tracker = tracker;
    this.events = events;
    this.runner =
        new StageRunner(
            settings, taskScheduler, tracker, events, Collections.unmodifiableMap(jobs), this);
  }

  /** Starts a job of at least one task. It stays active until {@link #jobFinished} or a failure. */
  public void submitJob(JobSpec spec, long now) {
    ActiveJob job = new ActiveJob(spec);
    List<StageAttempt> summaries = new ArrayList<>();
    for (StageSpec stageSpec : spec.stages()) {
      Stage stage = mapStages.get(stageSpec.shuffleId());
      stage = stage != null ? stage : new Stage(nextStageId++);
      stage.jobs++;
      if (!stageSpec.isResult()) {
        mapStages.put(stageSpec.shuffleId(), stage);
        tracker.declare(stageSpec);
      }
      JobStage added = new JobStage(job, stageSpec, stage);
      job.add(added);
      summaries.add(added.attempt(0, stageSpec.numTasks()));
    }
    job.stage(StageSpec.RESULT).work = spec.resultWork();
    jobs.put(spec.id(), job);
    events.accept(new SchedulerEvent.JobStarted(spec.id(), summaries, spec.properties(), now));
    runner.advance(job.stage(StageSpec.RESULT), now);
  }

  public void stagePrepared(int jobId, int shuffleId, StageWork work, long now) {
    ActiveJob job = jobs.get(jobId);
    if (job == null) {
      work.discardThrough(taskScheduler.backend());
      return;
    }
    JobStage stage = job.stage(shuffleId);
    stage.work = work;
    if (!stage.waiting.isEmpty()) {
      runner.advance(stage, now);
    }
  }

  /** The job's thread could not fetch a result from the executor that held it. */
  public void resultLost(int jobId, int index, long taskId, String reason, long now) {
    ActiveJob job = jobs.get(jobId);
    if (job == null || !job.resultLost(index, taskId)) {
      return;
    }
    JobStage stage = job.stage(StageSpec.RESULT);
    if (stage.countFailure(index) >= taskScheduler.maxFailures()) {
      runner.abort(stage, "lost the result of task " + index + " too often: " + reason, now);
    } else {
      runner.advance(stage, now);
    }
  }

  /** The job's thread has all its results. */
  public void jobFinished(int jobId, long now) {
    ActiveJob job = jobs.get(jobId);
    if (job != null) {
      end(job, "the job has ended", now);
    }
  }

  public void failJob(int jobId, JobNotice.Failed failure, long now) {
    ActiveJob job = jobs.get(jobId);
    if (job != null) {
      end(job, failure.message(), now);
      job.tell(failure);
    }
  }

  /** Cancels the jobs that match; {@code reason} completes "Job 3 cancelled". */
  public void cancelJobs(Predicate<JobSpec> which, String reason, long now) {
    for (ActiveJob job : List.copyOf(jobs.values())) {
      if (which.test(job.spec)) {
        failJob(
            job.spec.id(),
            new JobNotice.Failed("Job " + job.spec.id() + " cancelled " + reason),
            now);
      }
    }
  }

  /** Reports from an executor that has been given up are ignored, should it wake. */
  public void reported(String executorId, Report report, long now) {
    ExecutorSlots executor = taskScheduler.executor(executorId);
    if (executor == null) {
      return;
    }
    if (report instanceof Report.TaskFinished finished) {
      for (CacheUpdate update : finished.cacheUpdates()) {
        cacheUpdated(executor, update, now);
      }
      taskScheduler.taskFinished(finished, now);
    } else {
      taskScheduler.tasksReturned(executor, (Report.TasksReturned) report, now);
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
      taskScheduler.executorLost(executor, reason, tasksAtFault, now);
      runner.recover("executor " + executorId + " was lost with part of its input", now);
    }
  }

  /** No dataset that reads the shuffle is reachable any more. */
  public void removeShuffle(int shuffleId) {
    tracker.remove(shuffleId);
    taskScheduler.tellAll(new Order.RemoveShuffle(shuffleId));
  }

  public void removeCached(int datasetId) {
    taskScheduler.caches().forget(datasetId);
    taskScheduler.tellAll(new Order.RemoveCached(datasetId));
  }

  /**
   * The executors that hold shuffle output, cached blocks or results which a running job may yet
   * read.
   */
  Set<String> executorsInDemand() {
    Set<String> holders = tracker.holdersOf(mapStages.keySet());
    Set<Integer> persisted = new HashSet<>();
    for (ActiveJob job : jobs.values()) {
      holders.addAll(job.resultHolders);
      job.stages().forEach(stage -> persisted.addAll(stage.spec.persisted()));
    }
    holders.addAll(taskScheduler.caches().holdersOfAny(persisted));
    return holders;
  }

  Set<String> executorsWithShuffleOutput() {
    return tracker.holders();
  }

  private void cacheUpdated(ExecutorSlots reporter, CacheUpdate update, long now) {
    CacheDirectory.Verdict verdict = taskScheduler.caches().record(reporter.server, update);
    if (verdict == CacheDirectory.Verdict.REJECTED) {
      taskScheduler.overrule(reporter, update.block());
    } else if (verdict == CacheDirectory.Verdict.REPLACED) {
      for (ExecutorSlots executor : taskScheduler.executors()) {
        if (executor != reporter) {
          taskScheduler.overrule(executor, update.block());
        }
      }
      Set<Integer> readingTheNewOne = new HashSet<>();
      for (Task task : reporter.readersOf(update.block())) {
        if (task.set.needs(task)) {
          readingTheNewOne.add(task.set.definition.shuffleId());
        }
      }
      tracker.emptyReadersOf(update.block().rddId(), readingTheNewOne);
      runner.recover("a cached input changed when it was computed again", now);
    }
  }

  private void end(ActiveJob job, String reason, long now) {
    jobs.remove(job.spec.id());
    boolean othersWait = runner.stopStagesOf(job, reason, now);
    for (JobStage stage : job.stages()) {
      if (stage.work != null) {
        stage.work.discardThrough(taskScheduler.backend());
      }
      if (--stage.stage.jobs == 0) {
        mapStages.remove(stage.spec.shuffleId());
      }
    }
    if (othersWait) {
      runner.recover(reason, now);
    }
  }
}
