package dev.firesteel.core.scheduler;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.storage.BlockServerId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Runs each job's stages in order, and runs them again when their output is lost.
 *
 * <p>A stage is launched when every shuffle that it reads is complete, with just the tasks whose
 * output is missing. The attempt is retired as soon as one of those shuffles loses output or is
 * revised. So a task's success counts only if its input is still the registered one, and after any
 * fault it is enough to ask again, from each job's last stage, what is missing.
 */
final class StageRunner {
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
  private final Map<Integer, ActiveJob> jobs;
  private final DAGScheduler owner;
  private final ResultLimit resultLimit;
  private final int maxStageAttempts;

  private final Set<StageRun> runs = new LinkedHashSet<>();
  private int nextRunKey;

  /** {@code jobs} is a live view of the owner's active jobs, by id. */
  StageRunner(
      Settings settings,
      TaskSchedulerImpl taskScheduler,
      MapOutputTracker tracker,
      Consumer<SchedulerEvent> events,
      Map<Integer, ActiveJob> jobs,
      DAGScheduler owner) {
    this.taskScheduler = taskScheduler;
    this.tracker = tracker;
    this.events = events;
    this.jobs = jobs;
    this.owner = owner;
    this.resultLimit = ResultLimit.of(settings);
    this.maxStageAttempts = settings.get(MAX_STAGE_ATTEMPTS);
  }

  /** Launches the stage if it can run, and else those of its ancestors that can. */
  void advance(JobStage wanted, long now) {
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

  /**
   * Retires the attempts that have lost their footing, and works out afresh what each job lacks.
   */
  void recover(String reason, long now) {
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
    if (job.resultBytes() > resultLimit.bytes()) {
      taskScheduler.backend().discard(result.records());
      owner.failJob(
          job.spec.id(), new JobNotice.Failed(resultLimit.exceededBy(job.resultBytes())), now);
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

  void abort(JobStage stage, String why, long now) {
    owner.failJob(
        stage.job.spec.id(),
        new JobNotice.Failed("Job aborted due to stage failure: " + stage + " " + why),
        now);
  }

  void tasksFailed(StageRun run, JobNotice.Failed failure, long now) {
    owner.failJob(run.stage.job.spec.id(), failure, now);
  }

  /** Returns whether another job needs one of the stages that were running. */
  boolean stopStagesOf(ActiveJob job, String reason, long now) {
    boolean othersWait = false;
    for (StageRun run : List.copyOf(runs)) {
      if (run.stage.job == job) {
        close(run, Optional.of(reason), now);
        othersWait |= run.stage.stage.jobs > 1;
      }
    }
    return othersWait;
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

  private void close(StageRun run, Optional<String> failure, long now) {
    runs.remove(run);
    run.stage.stage.running = false;
    taskScheduler.close(
        run.tasks, failure.isEmpty() ? "its stage is complete" : "its stage has stopped");
    events.accept(new SchedulerEvent.StageCompleted(run.attempt, failure, run.submissionTime, now));
  }
}
