package dev.firesteel.core.scheduler;

import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Sizes;
import dev.firesteel.core.storage.BlockServerId;
import dev.firesteel.core.storage.CacheUpdate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Runs each job's stages in order, and runs them again when their output is lost.
 *
 * <p>A stage is launched when every shuffle that it reads is complete, with just the tasks whose
 * output is missing. The attempt is retired as soon as one of those shuffles loses output or is
 * revised. So a task's success counts only if its input is still the registered one, and after any
 * fault it is enough to ask again, from each job's last stage, what is missing.
 */
public final class DAGScheduler {
  public static final Setting<Long> MAX_RESULT_SIZE =
      Setting.size("spark.driver.maxResultSize", "1g", ByteUnit.BYTE)
          .describedAs("The most that one job's serialized results may add up to; 0 for no limit.");
  static final Setting<Integer> MAX_STAGE_ATTEMPTS =
      Setting.integer("spark.stage.maxConsecutiveAttempts", 4)
          .atLeast(1)
          .describedAs(
              "How often in a row a stage may fail to fetch its input, and how often in one job that input may change.");

  private static final String NOT_DETERMINISTIC =
      "After a fault or an eviction, part of its input was computed again and came out different. "
          + "Make the functions before it deterministic, or checkpoint their output.";

  private final TaskSchedulerImpl taskScheduler;
  private final MapOutputTracker tracker;
  private final Consumer<SchedulerEvent> events;
  private final long maxResultBytes;
  private final int maxStageAttempts;

  private final Map<Integer, ActiveJob> jobs = new LinkedHashMap<>();
  private final Map<Integer, Stage> mapStages = new HashMap<>();
  private final Set<StageRun> runs = new LinkedHashSet<>();
  private int nextStageId;
  private int nextRunKey;

  public DAGScheduler(
      Settings settings,
      TaskSchedulerImpl taskScheduler,
      MapOutputTracker tracker,
      Consumer<SchedulerEvent> events) {
    this.taskScheduler = taskScheduler;
    this.tracker = tracker;
    this.events = events;
    this.maxResultBytes = settings.get(MAX_RESULT_SIZE);
    this.maxStageAttempts = settings.get(MAX_STAGE_ATTEMPTS);
  }

  /** The message for results that add up to {@code bytes}, past the limit. */
  public static String tooLarge(long bytes, long limit) {
    return "The job's serialized results ("
        + Sizes.format(bytes)
        + " so far) are bigger than spark.driver.maxResultSize ("
        + Sizes.format(limit)
        + "). Bring less to the driver, save the records to files, or raise the setting.";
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
    advance(job.stage(StageSpec.RESULT), now);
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
      advance(stage, now);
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
      abort(stage, "lost the result of task " + index + " too often: " + reason, now);
    } else {
      advance(stage, now);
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
      recover("executor " + executorId + " was lost with part of its input", now);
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

  void mapWritten(
      StageRun run, int map, BlockServerId server, Outcome.MapWritten written, long now) {
    int shuffleId = run.stage.spec.shuffleId();
    run.passOnUpdates(map, written);
    boolean revised = tracker.register(shuffleId, map, server, written.output());
    boolean finished = run.tasks.isComplete();
    if (finished) {
      close(run, Optional.empty(), now);
    }
    if (revised || (finished && !tracker.isComplete(shuffleId))) {
      recover("its input changed when it was computed again", now);
    } else if (finished) {
      wakeReadersOf(shuffleId, now);
    }
  }

  void resultArrived(StageRun run, int index, long taskId, Outcome.Result result, long now) {
    ActiveJob job = run.stage.job;
    job.resultArrived(index, taskId, result.records());
    if (maxResultBytes > 0 && job.resultBytes() > maxResultBytes) {
      taskScheduler.backend().discard(result.records());
      failJob(
          job.spec.id(), new JobNotice.Failed(tooLarge(job.resultBytes(), maxResultBytes)), now);
      return;
    }
    boolean finished = run.tasks.isComplete();
    if (finished) {
      close(run, Optional.empty(), now);
    }
    job.tell(
        new JobNotice.Result(
            index, taskId, run.stage.epoch, result.records(), result.accumulators()));
    if (finished) {
      advance(run.stage, now);
    }
  }

  void fetchFailed(StageRun run, Outcome.FetchFailed failure, long now) {
    tracker.outputsLost(failure.shuffleId(), failure.executorId());
    close(run, Optional.of(failure.description()), now);
    if (run.stage.fruitlessAttempts >= maxStageAttempts) {
      abort(
          run.stage,
          "has failed the maximum allowable number of times (spark.stage.maxConsecutiveAttempts): "
              + maxStageAttempts
              + ". Most recent failure reason: "
              + failure.description(),
          now);
    }
    recover(failure.description(), now);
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
      recover("a cached input changed when it was computed again", now);
    }
  }

  /**
   * Retires the attempts that have lost their footing, and works out afresh what each job lacks.
   */
  private void recover(String reason, long now) {
    for (StageRun run : List.copyOf(runs)) {
      if (!run.standsOnFirmGround()) {
        close(run, Optional.of(reason), now);
      }
    }
    for (ActiveJob job : List.copyOf(jobs.values())) {
      for (JobStage stage : job.stages()) {
        stage.waiting.clear();
      }
      advance(job.stage(StageSpec.RESULT), now);
    }
  }

  private void wakeReadersOf(int shuffleId, long now) {
    for (ActiveJob job : List.copyOf(jobs.values())) {
      JobStage stage = job.find(shuffleId);
      if (stage != null) {
        List<JobStage> readers = List.copyOf(stage.waiting);
        stage.waiting.clear();
        for (JobStage reader : readers) {
          advance(reader, now);
        }
      }
    }
  }

  /** Launches the stage if it can run, and else those of its ancestors that can. */
  private void advance(JobStage wanted, long now) {
    ActiveJob job = wanted.job;
    Deque<JobStage> unvisited = new ArrayDeque<>();
    unvisited.add(wanted);
    while (!unvisited.isEmpty() && jobs.containsKey(job.spec.id())) {
      JobStage stage = unvisited.remove();
      if (stage.stage.running
          || (stage.spec.isResult()
              ? job.hasAllResults()
              : tracker.isComplete(stage.spec.shuffleId()))) {
        continue;
      }
      boolean ready = true;
      for (int shuffleId : stage.spec.parents()) {
        if (!tracker.isComplete(shuffleId)) {
          ready = false;
          JobStage parent = job.stage(shuffleId);
          if (parent.waiting.isEmpty()) {
            unvisited.add(parent);
          }
          parent.waiting.add(stage);
        }
      }
      if (ready) {
        launch(stage, now);
      }
    }
  }

  private void launch(JobStage stage, long now) {
    if (stage.work == null) {
      if (!stage.workRequested) {
        stage.workRequested = true;
        stage.job.tell(new JobNotice.PrepareStage(stage.spec.shuffleId()));
      }
      return;
    }
    int epoch = StageRun.epochOf(stage.spec, tracker);
    if (stage.epoch >= 0 && stage.epoch != epoch && !startOver(stage, now)) {
      return;
    }
    stage.epoch = epoch;
    stage.stage.running = true;
    StageRun run = new StageRun(this, taskScheduler, tracker, stage, nextRunKey++, now);
    runs.add(run);
    events.accept(new SchedulerEvent.StageSubmitted(run.attempt, stage.job.spec.properties(), now));
  }

  /**
   * Throws away what the stage made from its earlier input. Returns false if the job fails instead.
   */
  private boolean startOver(JobStage stage, long now) {
    ActiveJob job = stage.job;
    boolean hasResults = stage.spec.isResult() && job.deliveredResults() > 0;
    if (hasResults && job.spec.hasOutsideEffects()) {
      abort(
          stage,
          "cannot run again, since finished tasks have had effects outside the job. "
              + NOT_DETERMINISTIC,
          now);
      return false;
    }
    if (++stage.restarts > maxStageAttempts) {
      abort(
          stage,
          "had to start over too often (spark.stage.maxConsecutiveAttempts). " + NOT_DETERMINISTIC,
          now);
      return false;
    }
    // An effect may have left even though its task's result did not arrive, so such a job is told.
    if (hasResults || (stage.spec.isResult() && job.spec.hasOutsideEffects())) {
      job.discardResults();
    }
    return true;
  }

  private void abort(JobStage stage, String why, long now) {
    failJob(
        stage.job.spec.id(),
        new JobNotice.Failed("Job aborted due to stage failure: " + stage + " " + why),
        now);
  }

  private void close(StageRun run, Optional<String> failure, long now) {
    runs.remove(run);
    run.stage.stage.running = false;
    taskScheduler.close(
        run.tasks, failure.isEmpty() ? "its stage is complete" : "its stage has stopped");
    events.accept(new SchedulerEvent.StageCompleted(run.attempt, failure, run.submissionTime, now));
  }

  private void end(ActiveJob job, String reason, long now) {
    jobs.remove(job.spec.id());
    boolean othersWait = false;
    for (StageRun run : List.copyOf(runs)) {
      if (run.stage.job == job) {
        close(run, Optional.of(reason), now);
        othersWait |= run.stage.stage.jobs > 1;
      }
    }
    for (JobStage stage : job.stages()) {
      if (stage.work != null) {
        stage.work.discardThrough(taskScheduler.backend());
      }
      if (--stage.stage.jobs == 0) {
        mapStages.remove(stage.spec.shuffleId());
      }
    }
    if (othersWait) {
      recover(reason, now);
    }
  }
}
