package dev.firesteel.core.scheduler;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.shuffle.MapLocations;
import dev.firesteel.rpc.RpcLimits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Keeps the jobs from their submission to their end: runs each one's stages in order, and runs them
 * again when their output is lost.
 *
 * <p>A stage is launched when every shuffle that it reads is complete, with just the tasks whose
 * output is missing. The attempt is stopped as soon as it is {@linkplain Revisions stale}. So a
 * task's success counts only if its input is still the registered one, and after any fault it is
 * enough to ask again, from each job's last stage, what is missing.
 */
final class StageRunner {
  static final Setting<Integer> MAX_STAGE_ATTEMPTS =
      Setting.integer("spark.stage.maxConsecutiveAttempts", 4)
          .atLeast(1)
          .describedAs(
              "How often in a row a stage may fail to fetch its input, and how often in one job that input may change.");

  private static final String NOT_DETERMINISTIC =
      "After a fault or an eviction, part of its input was computed again and came out different. "
          + "Make the functions before it deterministic, checkpoint their output, or persist it with MEMORY_AND_DISK.";

  private final TaskSchedulerImpl taskScheduler;
  private final MapOutputTracker tracker;
  private final Revisions revisions;
  private final AccumulatorSink accumulators;
  private final Consumer<SchedulerEvent> events;
  private final ResultLimit resultLimit;
  private final int maxStageAttempts;
  private final long mostListBytes;
  private final ActiveJobs jobs = new ActiveJobs();

  /** By stage id: of the jobs that need a stage, one runs it at a time. */
  private final Map<Integer, Attempt> running = new LinkedHashMap<>();

  private int nextTaskSetKey;

  StageRunner(
      Settings settings,
      TaskSchedulerImpl taskScheduler,
      MapOutputTracker tracker,
      Revisions revisions,
      AccumulatorSink accumulators,
      Consumer<SchedulerEvent> events) {
    this.taskScheduler = taskScheduler;
    this.tracker = tracker;
    this.revisions = revisions;
    this.accumulators = accumulators;
    this.events = events;
    this.resultLimit = ResultLimit.of(settings);
    this.maxStageAttempts = settings.get(MAX_STAGE_ATTEMPTS);
    this.mostListBytes = RpcLimits.of(settings).maxMessageBytes() / 4;
  }

  List<ActiveJob> jobs() {
    return jobs.all();
  }

  Set<Integer> shufflesInUse() {
    return jobs.shuffleIds();
  }

  void submit(JobSpec spec, long now) {
    ActiveJob job = jobs.add(spec, revisions.latest());
    List<StageAttempt> summaries = new ArrayList<>();
    for (JobStage stage : job.stages()) {
      summaries.add(stage.attempt(0, stage.spec.numTasks()));
    }
    events.accept(new SchedulerEvent.JobStarted(spec.id(), summaries, spec.properties(), now));
    advance(List.of(job.stage(StageSpec.RESULT)), now);
  }

  void stagePrepared(int jobId, int shuffleId, StageWork work, long now) {
    ActiveJob job = jobs.find(jobId);
    if (job == null) {
      work.discardThrough(taskScheduler.backend());
      return;
    }
    JobStage stage = job.stage(shuffleId);
    stage.work = work;
    if (!stage.waiting.isEmpty()) {
      advance(List.of(stage), now);
    }
  }

  void stageDeclined(int jobId, int shuffleId, long now) {
    ActiveJob job = jobs.find(jobId);
    if (job != null) {
      job.stage(shuffleId).workRequested = false;
      restoreOutput(job, now);
    }
  }

  void resultLost(int jobId, int index, long taskId, String reason, long now) {
    ActiveJob job = jobs.find(jobId);
    if (job == null || !job.resultLost(index, taskId)) {
      return;
    }
    JobStage stage = job.stage(StageSpec.RESULT);
    if (stage.countFailure(index) >= taskScheduler.maxFailures()) {
      abort(stage, "lost the result of task " + index + " too often: " + reason, now);
    } else {
      advance(List.of(stage), now);
    }
  }

  void finish(int jobId, long now) {
    ActiveJob job = jobs.find(jobId);
    if (job != null) {
      end(job, "the job has ended", now);
    }
  }

  void fail(int jobId, JobNotice.Failed failure, long now) {
    ActiveJob job = jobs.find(jobId);
    if (job != null) {
      end(job, failure.message(), now);
      job.tell(failure);
    }
  }

  void abortAsNotDeterministic(JobStage stage, long now) {
    abort(
        stage,
        "had to start over too often (spark.stage.maxConsecutiveAttempts). " + NOT_DETERMINISTIC,
        now);
  }

  /** Stops the attempts that are stale, and works out afresh what each job lacks. */
  void recover(String reason, long now) {
    for (Attempt attempt : List.copyOf(running.values())) {
      if (revisions.isStale(attempt.stage, attempt.stage.revision)) {
        close(attempt, Optional.of(reason), now);
      }
    }
    List<JobStage> lastStages = new ArrayList<>();
    for (ActiveJob job : jobs.all()) {
      for (JobStage stage : job.stages()) {
        stage.waiting.clear();
      }
      lastStages.add(job.stage(StageSpec.RESULT));
    }
    for (JobStage last : lastStages) {
      advance(List.of(last), now);
    }
  }

  /** Launches the stages that can run, and for the others those of their ancestors that can. */
  private void advance(List<JobStage> wanted, long now) {
    Deque<JobStage> unvisited = new ArrayDeque<>(wanted);
    while (!unvisited.isEmpty()) {
      JobStage stage = unvisited.remove();
      StageSpec spec = stage.spec;
      if (!jobs.contains(stage.job)
          || running.containsKey(stage.stageId)
          || (spec.isResult() ? stage.job.hasAllResults() : revisions.isReadable(spec.shuffleId()))
          || waitsForParents(stage, unvisited)) {
        continue;
      }
      if (!spec.isResult()) {
        revisions.confirm(spec.shuffleId());
      }
      if (!spec.isResult() && tracker.isComplete(spec.shuffleId())) {
        unvisited.addAll(takeReadersOf(spec.shuffleId()));
      } else {
        launch(stage, now);
      }
    }
  }

  private boolean waitsForParents(JobStage stage, Deque<JobStage> unvisited) {
    boolean waits = false;
    for (int shuffleId : stage.spec.parents()) {
      if (!revisions.isReadable(shuffleId)) {
        waits = true;
        JobStage parent = stage.job.stage(shuffleId);
        if (parent.waiting.isEmpty()) {
          unvisited.add(parent);
        }
        parent.waiting.add(stage);
      }
    }
    return waits;
  }

  private List<JobStage> takeReadersOf(int shuffleId) {
    List<JobStage> readers = new ArrayList<>();
    for (ActiveJob job : jobs.all()) {
      JobStage stage = job.find(shuffleId);
      if (stage != null) {
        readers.addAll(stage.waiting);
        stage.waiting.clear();
      }
    }
    return readers;
  }

  private void launch(JobStage stage, long now) {
    StageWork work = stage.work;
    if (work == null) {
      if (!stage.workRequested) {
        stage.workRequested = true;
        stage.job.tell(
            new JobNotice.PrepareStage(
                stage.spec.shuffleId(), !withOutputSetAside(stage.job).isEmpty()));
      }
      return;
    }
    int revision = revisions.ofInput(stage);
    if (stage.revision >= 0 && stage.revision != revision && !startOver(stage, now)) {
      return;
    }
    stage.revision = revision;
    List<Integer> missing = new ArrayList<>();
    for (int index = 0; index < stage.spec.numTasks(); index++) {
      if (stage.spec.isResult()
          ? stage.job.isMissing(index)
          : tracker.isMissing(stage.spec.shuffleId(), index)) {
        missing.add(index);
      }
    }
    Attempt attempt = new Attempt(stage, missing, taskSetOf(stage, work, missing), now);
    running.put(stage.stageId, attempt);
    events.accept(
        new SchedulerEvent.StageSubmitted(attempt.tasks.stage, stage.job.spec.properties(), now));
  }

  private TaskSet taskSetOf(JobStage stage, StageWork work, List<Integer> indexes) {
    List<StageWork.TaskWork> tasks = new ArrayList<>(indexes.size());
    for (int index : indexes) {
      tasks.add(work.tasks().get(index));
    }
    List<Order.ShuffleInput> inputs = new ArrayList<>();
    long roomForLists = mostListBytes;
    for (int parent : stage.spec.parents()) {
      MapLocations locations = tracker.locationsOf(parent);
      if (locations.contributors().listBytes() > roomForLists) {
        locations = locations.withoutLists();
      }
      roomForLists -= locations.contributors().listBytes();
      inputs.add(new Order.ShuffleInput(locations, revisions.ofShuffle(parent)));
    }
    JobSpec job = stage.job.spec;
    StageAttempt attempt = stage.attempt(jobs.nextAttemptNumber(stage), tasks.size());
    Order.DefineTaskSet definition =
        new Order.DefineTaskSet(
            nextTaskSetKey++,
            attempt.stageId(),
            attempt.attemptNumber(),
            work.numPartitions(),
            stage.spec.shuffleId(),
            work.code(),
            work.artifacts(),
            inputs,
            job.properties());
    return new TaskSet(job.id(), attempt, definition, tasks);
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
          "cannot run again, since finished tasks have had effects outside the job, or results have been handed out. "
              + NOT_DETERMINISTIC,
          now);
      return false;
    }
    // Cached partitions change one at a time, and each has a limit of its own.
    if (++stage.restarts > maxStageAttempts + job.cacheChanges()) {
      abortAsNotDeterministic(stage, now);
      return false;
    }
    // An effect may have left even though its task's result did not arrive, so such a job is told.
    if (hasResults || (stage.spec.isResult() && job.spec.hasOutsideEffects())) {
      job.discardResults();
    }
    return true;
  }

  private List<JobStage> withOutputSetAside(ActiveJob job) {
    List<JobStage> stages = new ArrayList<>(0);
    if (tracker.hasEverSetAside()) {
      for (JobStage stage : job.stages()) {
        if (!stage.spec.isResult() && tracker.hasSetAside(stage.spec.shuffleId())) {
          stages.add(stage);
        }
      }
    }
    return stages;
  }

  /** The maps were to run again on a mere assumption, which must not fail the job. */
  private void restoreOutput(ActiveJob job, long now) {
    String reason = "its earlier output stands after all";
    for (JobStage stage : withOutputSetAside(job)) {
      Attempt attempt = running.get(stage.stageId);
      if (attempt != null) {
        close(attempt, Optional.of(reason), now);
      }
      tracker.restore(stage.spec.shuffleId());
    }
    recover(reason, now);
  }

  private void abort(JobStage stage, String why, long now) {
    fail(
        stage.job.spec.id(),
        new JobNotice.Failed("Job aborted due to stage failure: " + stage + " " + why),
        now);
  }

  private void end(ActiveJob job, String reason, long now) {
    boolean othersWait = false;
    for (Attempt attempt : List.copyOf(running.values())) {
      if (attempt.stage.job == job) {
        close(attempt, Optional.of(reason), now);
        othersWait |= jobs.isShared(attempt.stage);
      }
    }
    jobs.remove(job);
    for (JobStage stage : job.stages()) {
      if (stage.work != null) {
        stage.work.discardThrough(taskScheduler.backend());
      }
    }
    if (othersWait) {
      recover(reason, now);
    }
  }

  private void close(Attempt attempt, Optional<String> failure, long now) {
    running.remove(attempt.stage.stageId);
    taskScheduler.close(
        attempt.tasks, failure.isEmpty() ? "its stage is complete" : "its stage has stopped");
    events.accept(
        new SchedulerEvent.StageCompleted(
            attempt.tasks.stage, failure, attempt.submissionTime, now));
  }

  /** A running attempt of a stage, which hears what becomes of its task set. */
  private final class Attempt implements TaskSetManager.Owner {
    final JobStage stage;
    final long submissionTime;
    final TaskSetManager tasks;

    /** The stage's own index of each task in the set. */
    private final List<Integer> indexes;

    private boolean progressed;

    Attempt(JobStage stage, List<Integer> indexes, TaskSet taskSet, long now) {
      this.stage = stage;
      this.indexes = indexes;
      this.submissionTime = now;
      this.tasks = taskScheduler.submitTasks(taskSet, this);
    }

    @Override
    public void taskSucceeded(Task task, TaskOutcome outcome, long now) {
      progressed = true;
      if (outcome instanceof TaskOutcome.MapWritten written) {
        mapWritten(task, written, now);
      } else {
        resultArrived(task, (TaskOutcome.Result) outcome, now);
      }
    }

    private void mapWritten(Task task, TaskOutcome.MapWritten written, long now) {
      int shuffleId = stage.spec.shuffleId();
      int map = indexes.get(task.index);
      accumulators.mapFinished(shuffleId, map, written.accumulators());
      boolean changed =
          tracker.register(
              shuffleId, map, task.executor.server, written.output(), task.work().cached());
      if (changed) {
        revisions.mapOutputChanged(shuffleId);
      }
      boolean finished = tasks.isComplete();
      if (finished) {
        close(this, Optional.empty(), now);
      }
      if (changed || (finished && !revisions.isReadable(shuffleId))) {
        recover("its input changed when it was computed again", now);
      } else if (finished) {
        advance(takeReadersOf(shuffleId), now);
      }
    }

    private void resultArrived(Task task, TaskOutcome.Result result, long now) {
      ActiveJob job = stage.job;
      int index = indexes.get(task.index);
      job.resultArrived(index, task.id, result.records());
      if (job.resultBytes() > resultLimit.bytes()) {
        taskScheduler.backend().discard(result.records());
        aborted(new JobNotice.Failed(resultLimit.exceededBy(job.resultBytes())), now);
        return;
      }
      boolean finished = tasks.isComplete();
      if (finished) {
        close(this, Optional.empty(), now);
      }
      job.tell(
          new JobNotice.Result(
              index,
              task.id,
              stage.revision,
              result.records(),
              new Parcel.Inline(result.accumulators())));
      if (finished) {
        advance(List.of(stage), now);
      }
    }

    @Override
    public void fetchFailed(TaskOutcome.FetchFailed failure, long now) {
      stage.fruitlessAttempts = progressed ? 1 : stage.fruitlessAttempts + 1;
      tracker.outputsLost(failure.shuffleId(), failure.holder());
      close(this, Optional.of(failure.description()), now);
      if (stage.fruitlessAttempts >= maxStageAttempts) {
        abort(
            stage,
            "has failed the maximum allowable number of times (spark.stage.maxConsecutiveAttempts): "
                + maxStageAttempts
                + ". Most recent failure reason: "
                + failure.description(),
            now);
      }
      recover(failure.description(), now);
    }

    @Override
    public void readStaleInput(int index, long now) {
      if (stage.countStaleRead(indexes.get(index)) > maxStageAttempts + stage.job.cacheChanges()) {
        abortAsNotDeterministic(stage, now);
      }
    }

    @Override
    public void aborted(JobNotice.Failed failure, long now) {
      if (stage.spec.isResult() || withOutputSetAside(stage.job).isEmpty()) {
        fail(stage.job.spec.id(), failure, now);
      } else {
        close(this, Optional.of(failure.message()), now);
        restoreOutput(stage.job, now);
      }
    }

    @Override
    public int countFailure(int index) {
      return stage.countFailure(indexes.get(index));
    }
  }
}
