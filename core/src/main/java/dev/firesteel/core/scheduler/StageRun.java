package dev.firesteel.core.scheduler;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A running attempt of a stage: the tasks that were missing when it began, on inputs that were
 * whole.
 */
final class StageRun implements TaskSet.Owner {
  final JobStage stage;
  final StageAttempt attempt;
  final long submissionTime;
  final TaskSet tasks;

  /** The stage's own index of each task in the set. */
  private final List<Integer> indexes = new ArrayList<>();

  private final StageRunner runner;
  private final MapOutputTracker tracker;
  private boolean progressed;

  StageRun(
      StageRunner runner,
      TaskSchedulerImpl taskScheduler,
      MapOutputTracker tracker,
      JobStage stage,
      int key,
      long now) {
    this.runner = runner;
    this.tracker = tracker;
    this.stage = stage;
    this.submissionTime = now;
    StageSpec spec = stage.spec;
    StageWork work = Objects.requireNonNull(stage.work);
    List<StageWork.TaskWork> missing = new ArrayList<>();
    for (int index = 0; index < spec.numTasks(); index++) {
      if (spec.isResult()
          ? stage.job.isMissing(index)
          : tracker.isMissing(spec.shuffleId(), index)) {
        indexes.add(index);
        missing.add(work.tasks().get(index));
      }
    }
    List<Order.ShuffleInput> inputs = new ArrayList<>();
    for (int parent : spec.parents()) {
      inputs.add(tracker.inputFrom(parent));
    }
    JobSpec job = stage.job.spec;
    attempt = stage.attempt(stage.stage.attempts++, missing.size());
    Order.DefineStage definition =
        new Order.DefineStage(
            key,
            attempt.stageId(),
            attempt.attemptNumber(),
            work.numPartitions(),
            spec.shuffleId(),
            work.code(),
            work.artifacts(),
            inputs,
            job.properties());
    tasks = taskScheduler.submit(job.id(), attempt, definition, missing, this);
  }

  /** A number that changes whenever the stage's finished tasks become stale. */
  static int epochOf(StageSpec stage, MapOutputTracker tracker) {
    return stage.isResult()
        ? tracker.latestRevisionOf(stage.parents())
        : tracker.timesEmptied(stage.shuffleId());
  }

  /** Whether its input is still whole, and still what it began with. */
  boolean standsOnFirmGround() {
    for (int parent : stage.spec.parents()) {
      if (!tracker.isComplete(parent)) {
        return false;
      }
    }
    return stage.epoch == epochOf(stage.spec, tracker);
  }

  /**
   * Comes before the output is registered. A task that runs again with the same output keeps its
   * first updates, since this time it may have read a cache instead.
   */
  void passOnUpdates(int map, Outcome.MapWritten written) {
    int shuffleId = stage.spec.shuffleId();
    boolean first = !tracker.wasEverWritten(shuffleId, map);
    if (first) {
      stage.countedHere.set(map);
    }
    if (first
        ? written.accumulators().length > 0
        : stage.countedHere.get(map) && !tracker.repeats(shuffleId, map, written.output())) {
      stage.job.tell(new JobNotice.MapUpdates(shuffleId, map, written.accumulators()));
    }
  }

  @Override
  public void taskSucceeded(Task task, Outcome outcome, long now) {
    progressed = true;
    int index = indexes.get(task.index);
    if (outcome instanceof Outcome.MapWritten written) {
      runner.mapWritten(this, index, task.executor.server, written, now);
    } else {
      runner.resultArrived(this, index, task.id, (Outcome.Result) outcome, now);
    }
  }

  @Override
  public void fetchFailed(Outcome.FetchFailed failure, long now) {
    stage.fruitlessAttempts = progressed ? 1 : stage.fruitlessAttempts + 1;
    runner.fetchFailed(this, failure, now);
  }

  @Override
  public void aborted(JobNotice.Failed failure, long now) {
    runner.tasksFailed(this, failure, now);
  }

  @Override
  public int countFailure(int index) {
    return stage.countFailure(indexes.get(index));
  }
}
