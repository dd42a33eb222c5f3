package dev.firesteel.core.scheduler.events;

import dev.firesteel.core.scheduler.JobProperties;
import dev.firesteel.core.scheduler.SchedulerEvent.JobEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.JobStarted;
import dev.firesteel.core.scheduler.StageAttempt;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.JobExecutionStatus;
import org.apache.spark.SparkJobInfo;
import org.jspecify.annotations.Nullable;

/** One job. Each of its stages waits, has run, or was skipped. */
public final class JobStatus {
  public enum State {
    RUNNING,
    SUCCEEDED,
    FAILED,
    /** It was cancelled. Spark's API calls that a failure. */
    KILLED
  }

  /**
   * How far a job has come.
   *
   * @param unreachedStages those that it still waited for when it failed or was killed
   * @param donePartitions those of its stages that have run, whose output is there
   * @param recomputedPartitions how often it has computed a partition that it had computed before
   */
  public record Progress(
      int activeStages,
      int completedStages,
      int failedStages,
      int skippedStages,
      int unreachedStages,
      long skippedTasks,
      long unreachedTasks,
      long donePartitions,
      long recomputedPartitions) {}

  private final int id;
  private final String name;
  private final Map<String, String> properties;
  private final long submissionTime;
  private final int[] stageIds;
  private final long numTasks;
  private final TaskTotals tally = new TaskTotals();

  // These are emptied at its end, so that a finished job does not keep its stages in memory.
  private Map<Integer, StageAttempt> declared = new HashMap<>();
  private Map<Integer, StageAttempt> waiting = new HashMap<>();
  private Map<Integer, StageStatus> latestRuns = new HashMap<>();

  private State state = State.RUNNING;
  private long completionTime;
  private @Nullable Progress finalProgress;

  JobStatus(JobStarted start) {
    List<StageAttempt> stages = start.stages();
    id = start.jobId();
    name = stages.isEmpty() ? "" : stages.get(stages.size() - 1).name();
    properties = start.properties();
    submissionTime = start.time();
    stageIds = new int[stages.size()];
    long tasks = 0;
    for (int i = 0; i < stageIds.length; i++) {
      stageIds[i] = stages.get(i).stageId();
      declared.put(stageIds[i], stages.get(i));
      tasks += stages.get(i).numTasks();
    }
    numTasks = tasks;
    waiting.putAll(declared);
  }

  /** Only the message tells, also in event logs, where Spark puts an error class before it. */
  public static boolean isCancellation(String failure) {
    return failure.matches("(?s)(\\[\\w+] )?Job \\d+ cancelled.*");
  }

  /** Returns the ancestors that this shows to be skipped. */
  List<Integer> stageRuns(StageStatus run) {
    latestRuns.put(run.id(), run);
    StageAttempt stage = waiting.remove(run.id());
    return stage == null ? List.of() : skipWithAncestors(stage.outline().parentIds());
  }

  void end(JobEnded end) {
    if (end.failure().isEmpty()) {
      state = State.SUCCEEDED;
      waiting.clear();
    } else {
      String message = Objects.requireNonNullElse(end.failure().get().getMessage(), "");
      state = isCancellation(message) ? State.KILLED : State.FAILED;
    }
    completionTime = end.time();
  }

  /** Follows {@link #end}, once its stages have ended too. */
  void settle() {
    finalProgress = progress();
    declared = Map.of();
    waiting = Map.of();
    latestRuns = Map.of();
  }

  private List<Integer> skipWithAncestors(Collection<Integer> first) {
    List<Integer> skipped = new ArrayList<>();
    Deque<Integer> next = new ArrayDeque<>(first);
    while (!next.isEmpty()) {
      StageAttempt stage = waiting.remove(next.remove());
      if (stage != null) {
        skipped.add(stage.stageId());
        for (Integer parent : stage.outline().parentIds()) {
          next.add(parent);
        }
      }
    }
    return skipped;
  }

  public Progress progress() {
    if (finalProgress != null) {
      return finalProgress;
    }
    int active = 0;
    int completed = 0;
    int failed = 0;
    long skippedTasks = numTasks;
    long done = 0;
    long recomputed = 0;
    for (StageStatus run : latestRuns.values()) {
      int partitions = Objects.requireNonNull(declared.get(run.id())).numTasks();
      active += run.state() == StageStatus.State.ACTIVE ? 1 : 0;
      completed += run.state() == StageStatus.State.COMPLETE ? 1 : 0;
      failed += hasFailedAttempt(run) ? 1 : 0;
      skippedTasks -= partitions;
      done += Math.max(0, partitions - (run.numTasks() - run.donePartitions()));
      recomputed += repeatsIn(run);
    }
    long waitingTasks = 0;
    for (StageAttempt stage : waiting.values()) {
      waitingTasks += stage.numTasks();
    }
    boolean running = state == State.RUNNING;
    return new Progress(
        active,
        completed,
        failed,
        stageIds.length - latestRuns.size() - waiting.size(),
        running ? 0 : waiting.size(),
        skippedTasks - waitingTasks,
        running ? 0 : waitingTasks,
        done,
        recomputed);
  }

  private static boolean hasFailedAttempt(StageStatus latest) {
    for (StageStatus run = latest; run != null; run = run.previous()) {
      if (run.state() == StageStatus.State.FAILED || run.state() == StageStatus.State.KILLED) {
        return true;
      }
    }
    return false;
  }

  private static long repeatsIn(StageStatus latest) {
    BitSet distinct = new BitSet();
    long computations = 0;
    for (StageStatus run = latest; run != null; run = run.previous()) {
      distinct.or(run.computed());
      computations += run.computed().cardinality();
    }
    return computations - distinct.cardinality();
  }

  public long millis(long now) {
    return (state == State.RUNNING ? now : completionTime) - submissionTime;
  }

  /** In ascending order. */
  public List<Integer> stageIds() {
    return Arrays.stream(stageIds).sorted().boxed().toList();
  }

  int[] stageIdsAsDeclared() {
    return stageIds;
  }

  public int id() {
    return id;
  }

  public String name() {
    return name;
  }

  public String description() {
    return properties.getOrDefault(JobProperties.DESCRIPTION, "");
  }

  public @Nullable String group() {
    return properties.get(JobProperties.GROUP);
  }

  public List<String> tags() {
    return JobProperties.tagsOf(properties);
  }

  public State state() {
    return state;
  }

  public TaskTotals tally() {
    return tally;
  }

  /** Those of skipped stages too. */
  public long numTasks() {
    return numTasks;
  }

  public long submissionTime() {
    return submissionTime;
  }

  /** 0 while it runs. */
  public long completionTime() {
    return completionTime;
  }

  SparkJobInfo snapshot() {
    return new Snapshot(
        id,
        stageIds,
        switch (state) {
          case RUNNING -> JobExecutionStatus.RUNNING;
          case SUCCEEDED -> JobExecutionStatus.SUCCEEDED;
          case FAILED, KILLED -> JobExecutionStatus.FAILED;
        });
  }

  private record Snapshot(int jobId, int[] stageIds, JobExecutionStatus status)
      implements SparkJobInfo {
    @Override
    public int[] stageIds() {
      return stageIds.clone();
    }
  }
}
