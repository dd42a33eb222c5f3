package dev.firesteel.core.scheduler.events;

import dev.firesteel.core.scheduler.SchedulerEvent.Ending;
import dev.firesteel.core.scheduler.SchedulerEvent.StageCompleted;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskEnded;
import dev.firesteel.core.scheduler.StageAttempt;
import dev.firesteel.core.scheduler.StageOutline;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.spark.SparkStageInfo;
import org.jspecify.annotations.Nullable;

/** One attempt of a stage. */
public final class StageStatus {
  public enum State {
    PENDING,
    ACTIVE,
    COMPLETE,
    FAILED,
    /** Its job was cancelled while it ran. */
    KILLED,
    /** Its output was there already. */
    SKIPPED,
    /** Its job failed or was cancelled before its turn. */
    NOT_REACHED
  }

  private final StageAttempt attempt;
  private final @Nullable StageStatus previous;
  private final List<JobStatus> jobs = new ArrayList<>(1);
  private final TaskTotals tally = new TaskTotals();
  private final BitSet computed = new BitSet(0);
  private State state = State.PENDING;
  private long submissionTime;
  private long completionTime;
  private String failure = "";

  StageStatus(StageAttempt attempt, @Nullable StageStatus previous) {
    this.attempt = attempt;
    this.previous = previous;
  }

  /** From now on, its tasks count for this job too. */
  void serve(JobStatus job) {
    jobs.add(job);
  }

  void submit(long time) {
    state = State.ACTIVE;
    submissionTime = time;
  }

  void complete(StageCompleted end) {
    failure = end.failure().orElse("");
    if (end.failure().isEmpty()) {
      state = State.COMPLETE;
    } else {
      state = JobStatus.isCancellation(failure) ? State.KILLED : State.FAILED;
    }
    completionTime = end.time();
  }

  void skip() {
    if (state == State.PENDING) {
      state = State.SKIPPED;
    }
  }

  /** The last job that needed it has ended. */
  void abandon(JobStatus job) {
    boolean succeeded = job.state() == JobStatus.State.SUCCEEDED;
    if (state == State.PENDING) {
      state = succeeded ? State.SKIPPED : State.NOT_REACHED;
    } else if (state == State.ACTIVE) {
      state = succeeded ? State.COMPLETE : State.FAILED;
      completionTime = job.completionTime();
    }
  }

  void taskStarted() {
    tally.taskStarted();
    for (JobStatus job : jobs) {
      job.tally().taskStarted();
    }
  }

  void taskEnded(TaskEnded end) {
    tally.taskEnded(end);
    for (JobStatus job : jobs) {
      job.tally().taskEnded(end);
    }
    if (end.ending() == Ending.SUCCESS) {
      computed.set(end.task().partition());
    }
  }

  /** The partitions that this attempt has computed. */
  BitSet computed() {
    return computed;
  }

  @Nullable StageStatus previous() {
    return previous;
  }

  /** How many of its {@link #numTasks} are done. A task that succeeded twice counts once. */
  public int donePartitions() {
    return state == State.COMPLETE ? numTasks() : Math.min(numTasks(), computed.cardinality());
  }

  public boolean hasRun() {
    return state != State.PENDING && state != State.SKIPPED && state != State.NOT_REACHED;
  }

  public long millis(long now) {
    return hasRun() ? (state == State.ACTIVE ? now : completionTime) - submissionTime : 0;
  }

  public int id() {
    return attempt.stageId();
  }

  public int attempt() {
    return attempt.attemptNumber();
  }

  public String name() {
    return attempt.name();
  }

  /** A later attempt has only those whose output was missing. */
  public int numTasks() {
    return attempt.numTasks();
  }

  public StageOutline outline() {
    return attempt.outline();
  }

  /** The jobs that needed this attempt, oldest first. */
  public List<JobStatus> jobs() {
    return List.copyOf(jobs);
  }

  public State state() {
    return state;
  }

  public TaskTotals tally() {
    return tally;
  }

  /** 0 if it has not run. */
  public long submissionTime() {
    return submissionTime;
  }

  /** 0 if it has not ended. */
  public long completionTime() {
    return completionTime;
  }

  /** Why it failed or was killed, or "". */
  public String failure() {
    return failure;
  }

  SparkStageInfo snapshot() {
    return new Snapshot(
        id(),
        attempt(),
        submissionTime,
        name(),
        numTasks(),
        (int) tally.active(),
        (int) tally.succeeded(),
        (int) tally.failed());
  }

  private record Snapshot(
      int stageId,
      int currentAttemptId,
      long submissionTime,
      String name,
      int numTasks,
      int numActiveTasks,
      int numCompletedTasks,
      int numFailedTasks)
      implements SparkStageInfo {}
}
