package dev.firesteel.monitoring.status;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.scheduler.StageAttempt;
import dev.firesteel.core.scheduler.TaskAttempt;
import dev.firesteel.core.scheduler.TaskUsage;
import dev.firesteel.core.scheduler.events.StageStatus;
import dev.firesteel.core.scheduler.events.StatusStore;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/** The tasks that run, and a limited number that have ended. Failed ones are the last to go. */
public final class RecentTasks {
  private static final Setting<Integer> RETAINED_TASKS =
      Setting.integer("spark.ui.retainedTasks", 100_000)
          .atLeast(0)
          .describedAs("How many ended tasks the web UI remembers, over all stages together.");

  private static final int STAGES_BETWEEN_SWEEPS = 100;

  /** Ended tasks by stage, the oldest first. */
  private static final class Ended {
    final Map<StageStatus, Deque<TaskStatus>> byStage = new LinkedHashMap<>();
    int count;

    void add(StageStatus stage, TaskStatus task) {
      byStage.computeIfAbsent(stage, first -> new ArrayDeque<>(1)).add(task);
      count++;
    }

    void forgetOldest() {
      Iterator<Deque<TaskStatus>> stages = byStage.values().iterator();
      Deque<TaskStatus> oldest = stages.next();
      oldest.remove();
      count--;
      if (oldest.isEmpty()) {
        stages.remove();
      }
    }

    void keepOnly(Predicate<StageStatus> wanted) {
      byStage.keySet().removeIf(wanted.negate());
      count = byStage.values().stream().mapToInt(Deque::size).sum();
    }

    Collection<TaskStatus> of(StageStatus stage) {
      return Objects.requireNonNullElse(byStage.get(stage), List.of());
    }
  }

  private final int retained;
  private final StatusStore store;
  private final Map<Long, TaskStatus> running = new HashMap<>();
  private final Ended failed = new Ended();
  private final Ended others = new Ended();
  private int nextSweep = STAGES_BETWEEN_SWEEPS;

  RecentTasks(Settings settings, StatusStore store) {
    this.retained = settings.get(RETAINED_TASKS);
    this.store = store;
  }

  void started(TaskAttempt task) {
    running.put(task.taskId(), TaskStatus.started(task));
  }

  void progressed(long taskId, TaskUsage usage) {
    running.computeIfPresent(
        taskId, (id, task) -> new TaskStatus(task.attempt(), task.state(), 0, usage, ""));
  }

  void ended(TaskStatus task) {
    running.remove(task.attempt().taskId());
    StageAttempt attempt = task.attempt().stage();
    store
        .stage(attempt.stageId(), attempt.attemptNumber())
        .ifPresent(
            stage -> (task.state() == TaskStatus.State.FAILED ? failed : others).add(stage, task));
    if (failed.count + others.count > retained) {
      (others.count > 0 && failed.count <= (retained + 1) / 2 ? others : failed).forgetOldest();
    }
    if (stagesWithTasks() > nextSweep) {
      // A task holds on to its stage's outline, so it must not outlast the stage by much.
      Predicate<StageStatus> kept = stage -> store.stage(stage.id(), stage.attempt()).isPresent();
      failed.keepOnly(kept);
      others.keepOnly(kept);
      nextSweep = 2 * stagesWithTasks() + STAGES_BETWEEN_SWEEPS;
    }
  }

  private int stagesWithTasks() {
    return failed.byStage.size() + others.byStage.size();
  }

  /** Those that are kept, in the order of their launch. */
  public List<TaskStatus> of(StageStatus stage) {
    List<TaskStatus> tasks = new ArrayList<>(others.of(stage));
    tasks.addAll(failed.of(stage));
    for (TaskStatus task : running.values()) {
      StageAttempt attempt = task.attempt().stage();
      if (attempt.stageId() == stage.id() && attempt.attemptNumber() == stage.attempt()) {
        tasks.add(task);
      }
    }
    tasks.sort(Comparator.comparingLong(task -> task.attempt().taskId()));
    return tasks;
  }

  public boolean anyRunsSince(long time) {
    return running.values().stream().anyMatch(task -> task.attempt().launchTime() <= time);
  }

  public int size() {
    return running.size() + failed.count + others.count;
  }
}
