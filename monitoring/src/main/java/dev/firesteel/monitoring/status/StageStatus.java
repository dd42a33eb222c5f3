package dev.firesteel.monitoring.status;

import dev.firesteel.core.scheduler.DatasetOutline;
import dev.firesteel.core.scheduler.SchedulerEvent.StageCompleted;
import dev.firesteel.core.scheduler.StageAttempt;
import dev.firesteel.core.scheduler.TaskAttempt;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** One attempt of a stage. Its totals count every task, also those that are no longer kept. */
public final class StageStatus {
  /** By Spark's names. */
  public enum State {
    PENDING,
    ACTIVE,
    COMPLETE,
    FAILED,
    SKIPPED
  }

  private static final int MOST_OPERATIONS = 8;
  private static final int NAME_LENGTH = 60;

  private final int id;
  private final int attempt;
  private final String name;
  private final String operations;
  private final int numTasks;
  private final int jobId;
  private final Map<Long, TaskStatus> running = new HashMap<>();
  private Deque<TaskStatus> ended = new ArrayDeque<>(0);
  private State state = State.PENDING;
  private Tally tally = Tally.NONE;
  private long submissionTime;
  private long completionTime;
  private String failure = "";

  StageStatus(StageAttempt stage, int jobId) {
    this.id = stage.stageId();
    this.attempt = stage.attemptNumber();
    this.name = stage.name();
    this.numTasks = stage.numTasks();
    this.jobId = jobId;
    this.operations = operationsOf(stage.outline().datasets());
  }

  private static String operationsOf(List<DatasetOutline> lastFirst) {
    Deque<String> names = new ArrayDeque<>();
    for (DatasetOutline dataset : lastFirst) {
      String name = StringUtils.abbreviateMiddle(dataset.name(), "…", NAME_LENGTH);
      // One call may be made of several datasets.
      if (name.equals(names.peek())) {
        continue;
      }
      if (names.size() == MOST_OPERATIONS) {
        names.push("…");
        break;
      }
      names.push(name);
    }
    return String.join(", ", names);
  }

  void submit(long time) {
    state = State.ACTIVE;
    submissionTime = time;
  }

  void skip() {
    state = State.SKIPPED;
  }

  void complete(StageCompleted end) {
    state = end.failure().isPresent() ? State.FAILED : State.COMPLETE;
    failure = Failures.bounded(end.failure().orElse(""));
    completionTime = end.time();
  }

  void taskStarted(TaskAttempt task) {
    running.put(task.taskId(), TaskStatus.started(task));
    tally = tally.plus(Tally.STARTED);
  }

  void taskEnded(TaskStatus task) {
    tally = tally.plus(Tally.of(task, running.remove(task.attempt().taskId()) != null));
    ended.add(task);
  }

  /** False if it keeps no other ended task. */
  boolean forgetOldestTask() {
    ended.poll();
    if (ended.isEmpty()) {
      forgetTasks();
    }
    return !ended.isEmpty();
  }

  /** Returns how many it kept. */
  int forgetTasks() {
    int kept = ended.size();
    // A deque never shrinks, and a thousand emptied ones would add up.
    ended = new ArrayDeque<>(0);
    return kept;
  }

  /** Those that are kept, in the order of their launch. */
  public List<TaskStatus> tasks() {
    List<TaskStatus> tasks = new ArrayList<>(ended);
    tasks.addAll(running.values());
    tasks.sort(Comparator.comparingLong(task -> task.attempt().taskId()));
    return tasks;
  }

  public long millis(long now) {
    return submissionTime == 0
        ? 0
        : (state == State.ACTIVE ? now : completionTime) - submissionTime;
  }

  public int id() {
    return id;
  }

  public int attempt() {
    return attempt;
  }

  public String name() {
    return name;
  }

  /** The names of its last few datasets, in the order in which they are computed. */
  public String operations() {
    return operations;
  }

  public int numTasks() {
    return numTasks;
  }

  /** The oldest job that was waiting for it, or -1. */
  public int jobId() {
    return jobId;
  }

  public State state() {
    return state;
  }

  public Tally tally() {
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

  public String failure() {
    return failure;
  }
}
