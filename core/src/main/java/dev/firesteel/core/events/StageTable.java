package dev.firesteel.core.events;

import dev.firesteel.core.scheduler.StageAttempt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.spark.SparkStageInfo;
import org.jspecify.annotations.Nullable;

/** Each stage's latest attempt. Keeps those of running jobs, and a limited number of others. */
final class StageTable {
  private final int retained;
  private final Map<Integer, StageStatus> stages = new HashMap<>();
  private final Map<Integer, StageStatus> active = new TreeMap<>();
  private final Map<Integer, Integer> runningJobsByStage = new HashMap<>();
  private final Set<Integer> oldestFirst = new LinkedHashSet<>();

  StageTable(int retained) {
    this.retained = retained;
  }

  void hold(StageAttempt stage) {
    runningJobsByStage.put(
        stage.stageId(), runningJobsByStage.getOrDefault(stage.stageId(), 0) + 1);
    oldestFirst.remove(stage.stageId());
    stages.putIfAbsent(stage.stageId(), new StageStatus(stage, 0));
  }

  void release(int stageId) {
    Integer jobs = runningJobsByStage.remove(stageId);
    if (jobs != null && jobs > 1) {
      runningJobsByStage.put(stageId, jobs - 1);
    } else {
      retire(stageId);
    }
  }

  void submitted(StageAttempt stage, long time) {
    StageStatus status = new StageStatus(stage, time);
    stages.put(stage.stageId(), status);
    active.put(stage.stageId(), status);
    oldestFirst.remove(stage.stageId());
  }

  void completed(StageAttempt stage) {
    if (attempt(stage) != null) {
      active.remove(stage.stageId());
      if (!runningJobsByStage.containsKey(stage.stageId())) {
        retire(stage.stageId());
      }
    }
  }

  /** Null if a later attempt has taken its place. */
  @Nullable StageStatus attempt(StageAttempt stage) {
    StageStatus status = stages.get(stage.stageId());
    return status != null && status.describes(stage) ? status : null;
  }

  @Nullable StageStatus latest(int stageId) {
    return stages.get(stageId);
  }

  List<SparkStageInfo> active() {
    List<SparkStageInfo> snapshots = new ArrayList<>();
    for (StageStatus status : active.values()) {
      snapshots.add(status.snapshot());
    }
    return snapshots;
  }

  private void retire(int stageId) {
    active.remove(stageId);
    oldestFirst.add(stageId);
    if (oldestFirst.size() > retained) {
      Iterator<Integer> oldest = oldestFirst.iterator();
      stages.remove(oldest.next());
      oldest.remove();
    }
  }
}
