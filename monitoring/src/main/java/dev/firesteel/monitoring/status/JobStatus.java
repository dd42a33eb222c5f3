package dev.firesteel.monitoring.status;

import dev.firesteel.core.scheduler.JobProperties;
import dev.firesteel.core.scheduler.SchedulerEvent.JobEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.JobStarted;
import dev.firesteel.core.scheduler.StageAttempt;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** One job. Each of its stages waits, has run, or was skipped. */
public final class JobStatus {
  /** By Spark's names. */
  public enum State {
    RUNNING,
    SUCCEEDED,
    FAILED
  }

  private final int id;
  private final String name;
  private final String description;
  private final String group;
  private final List<String> tags;
  private final long submissionTime;
  private final int[] stageIds;
  private final long numTasks;
  private final List<StageStatus> runs = new ArrayList<>();
  private Map<Integer, StageAttempt> waiting = new HashMap<>();
  private Map<Integer, StageAttempt> passedOver = new HashMap<>();
  private State state = State.RUNNING;
  private int skippedStages;
  private long skippedTasks;
  private long completionTime;
  private String failure = "";

  JobStatus(JobStarted start) {
    List<StageAttempt> stages = start.stages();
    id = start.jobId();
    name = stages.isEmpty() ? "" : stages.get(stages.size() - 1).name();
    description = Failures.bounded(start.properties().getOrDefault(JobProperties.DESCRIPTION, ""));
    group = start.properties().getOrDefault(JobProperties.GROUP, "");
    tags = JobProperties.tagsOf(start.properties());
    submissionTime = start.time();
    stageIds = stages.stream().mapToInt(StageAttempt::stageId).sorted().toArray();
    numTasks = stages.stream().mapToLong(StageAttempt::numTasks).sum();
    stages.forEach(stage -> waiting.put(stage.stageId(), stage));
  }

  boolean restsOn(int stageId) {
    return Arrays.binarySearch(stageIds, stageId) >= 0;
  }

  /** Returns the ancestors that this shows to be skipped. */
  List<Integer> stageRuns(StageStatus run) {
    runs.add(run);
    StageAttempt neededAfterAll = passedOver.remove(run.id());
    if (neededAfterAll != null) {
      skippedStages--;
      skippedTasks -= neededAfterAll.numTasks();
    }
    StageAttempt stage = waiting.remove(run.id());
    return stage == null ? List.of() : skipWithAncestors(stage.outline().parentIds());
  }

  /** Returns the stages that were still waiting. */
  List<Integer> end(JobEnded end) {
    state = end.failure().isPresent() ? State.FAILED : State.SUCCEEDED;
    failure = Failures.bounded(end.failure().map(ExceptionUtils::getStackTrace).orElse(""));
    completionTime = end.time();
    List<Integer> skipped = skipWithAncestors(waiting.keySet());
    waiting = Map.of();
    passedOver = Map.of();
    return skipped;
  }

  private List<Integer> skipWithAncestors(Collection<Integer> first) {
    List<Integer> skipped = new ArrayList<>();
    Deque<Integer> next = new ArrayDeque<>(first);
    while (!next.isEmpty()) {
      StageAttempt stage = waiting.remove(next.remove());
      if (stage != null) {
        passedOver.put(stage.stageId(), stage);
        skippedStages++;
        skippedTasks += stage.numTasks();
        skipped.add(stage.stageId());
        next.addAll(stage.outline().parentIds());
      }
    }
    return skipped;
  }

  public Tally tally() {
    return runs.stream().map(StageStatus::tally).reduce(Tally.NONE, Tally::plus);
  }

  public long stagesThatAre(StageStatus.State wanted) {
    return runs.stream()
        .filter(run -> run.state() == wanted)
        .mapToInt(StageStatus::id)
        .distinct()
        .count();
  }

  public long millis(long now) {
    return (state == State.RUNNING ? now : completionTime) - submissionTime;
  }

  public List<Integer> stageIds() {
    return Arrays.stream(stageIds).boxed().toList();
  }

  public int numStages() {
    return stageIds.length;
  }

  /** Whether that attempt ran while this job needed it. */
  public boolean ran(StageStatus stage) {
    return runs.contains(stage);
  }

  public int id() {
    return id;
  }

  public String name() {
    return name;
  }

  public String description() {
    return description;
  }

  public String group() {
    return group;
  }

  public List<String> tags() {
    return tags;
  }

  public State state() {
    return state;
  }

  /** Those of skipped stages too. */
  public long numTasks() {
    return numTasks;
  }

  public int skippedStages() {
    return skippedStages;
  }

  public long skippedTasks() {
    return skippedTasks;
  }

  public long submissionTime() {
    return submissionTime;
  }

  /** 0 while it runs. */
  public long completionTime() {
    return completionTime;
  }

  /** A stack trace, or "". */
  public String failure() {
    return failure;
  }
}
