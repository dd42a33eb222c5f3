package dev.firesteel.monitoring.status;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.events.StatusStore;
import dev.firesteel.core.scheduler.SchedulerEvent.StageCompleted;
import dev.firesteel.core.scheduler.SchedulerEvent.StageSubmitted;
import dev.firesteel.core.scheduler.StageAttempt;
import dev.firesteel.core.scheduler.TaskAttempt;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The attempts of stages: all that wait or run, and a limited number of others and of their tasks.
 */
public final class Stages {
  private static final Setting<Integer> RETAINED_TASKS =
      Setting.integer("spark.ui.retainedTasks", 100_000)
          .atLeast(0)
          .describedAs(
              "How many ended tasks the application's pages remember, over all stages together.");

  private final int retainedStages;
  private final int retainedTasks;
  private final NavigableMap<Long, StageStatus> attempts = new TreeMap<>();
  private final Set<StageStatus> skipped = new LinkedHashSet<>();
  private final Set<StageStatus> ended = new LinkedHashSet<>();
  private final Set<StageStatus> keepingTasks = new LinkedHashSet<>();
  private int keptTasks;

  Stages(Settings settings) {
    retainedStages = settings.get(StatusStore.RETAINED_STAGES);
    retainedTasks = settings.get(RETAINED_TASKS);
  }

  /** Returns the stage's latest attempt, which is new unless an earlier job had it too. */
  StageStatus expect(StageAttempt stage, int jobId) {
    List<StageStatus> known = attemptsOf(stage.stageId());
    return known.isEmpty() ? add(stage, jobId) : known.get(0);
  }

  StageStatus submit(StageSubmitted start, int jobId) {
    for (StageStatus earlier : attemptsOf(start.stage().stageId())) {
      if (earlier.submissionTime() == 0 || earlier.attempt() == start.stage().attemptNumber()) {
        forget(earlier);
      }
    }
    StageStatus stage = add(start.stage(), jobId);
    stage.submit(start.time());
    return stage;
  }

  void skip(int stageId) {
    for (StageStatus stage : attemptsOf(stageId)) {
      if (stage.state() == StageStatus.State.PENDING) {
        stage.skip();
        retire(stage, skipped);
      }
    }
  }

  void complete(StageCompleted end) {
    StageStatus stage = find(end.stage());
    if (stage != null) {
      stage.complete(end);
      retire(stage, ended);
    }
  }

  void taskStarted(TaskAttempt task) {
    StageStatus stage = find(task.stage());
    if (stage != null) {
      stage.taskStarted(task);
    }
  }

  void taskEnded(TaskStatus task) {
    StageStatus stage = find(task.attempt().stage());
    if (stage == null) {
      return;
    }
    stage.taskEnded(task);
    keepingTasks.add(stage);
    if (++keptTasks > retainedTasks) {
      StageStatus oldest = keepingTasks.iterator().next();
      keptTasks--;
      if (!oldest.forgetOldestTask()) {
        keepingTasks.remove(oldest);
      }
    }
  }

  /** Newest first. */
  public List<StageStatus> all() {
    return List.copyOf(attempts.descendingMap().values());
  }

  /** Newest first. */
  public List<StageStatus> attemptsOf(int stageId) {
    return List.copyOf(
        attempts
            .subMap(key(stageId, 0), true, key(stageId, Integer.MAX_VALUE), true)
            .descendingMap()
            .values());
  }

  public Optional<StageStatus> find(int stageId, int attempt) {
    return Optional.ofNullable(attempts.get(key(stageId, attempt)));
  }

  private @Nullable StageStatus find(StageAttempt stage) {
    return attempts.get(key(stage.stageId(), stage.attemptNumber()));
  }

  private StageStatus add(StageAttempt attempt, int jobId) {
    StageStatus stage = new StageStatus(attempt, jobId);
    attempts.put(key(stage.id(), stage.attempt()), stage);
    return stage;
  }

  /** Skipped stages go first: each job on a long lineage brings many, and they show nothing. */
  private void retire(StageStatus stage, Set<StageStatus> retired) {
    retired.add(stage);
    if (skipped.size() + ended.size() > retainedStages) {
      forget((skipped.isEmpty() ? ended : skipped).iterator().next());
    }
  }

  private void forget(StageStatus stage) {
    attempts.remove(key(stage.id(), stage.attempt()));
    skipped.remove(stage);
    ended.remove(stage);
    keepingTasks.remove(stage);
    keptTasks -= stage.forgetTasks();
  }

  private static long key(int stageId, int attempt) {
    return ((long) stageId << 32) + attempt;
  }
}
