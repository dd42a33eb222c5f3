package dev.firesteel.core.scheduler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One job's dealings with a stage. Its counts outlive attempts, which is what bounds the retries.
 */
final class JobStage {
  final ActiveJob job;
  final StageSpec spec;
  final int stageId;

  /** The job's stages that cannot run until this one is complete. */
  final Set<JobStage> waiting = new LinkedHashSet<>();

  @Nullable StageWork work;
  boolean workRequested;

  /** Attempts in a row that ended in a fetch failure with no task finished. */
  int fruitlessAttempts;

  /** How often finished tasks were thrown away because their input changed. */
  int restarts;

  /** The revision of its input at the last launch, or -1. */
  int revision = -1;

  private final StageOutline outline;
  private final Map<Integer, Integer> taskFailures = new HashMap<>();
  private final Map<Integer, Integer> staleReads = new HashMap<>(0);

  /** The job has its parents already. */
  JobStage(ActiveJob job, StageSpec spec, int stageId) {
    this.job = job;
    this.spec = spec;
    this.stageId = stageId;
    List<Integer> parentIds = new ArrayList<>();
    for (int shuffleId : spec.parents()) {
      parentIds.add(job.stage(shuffleId).stageId);
    }
    this.outline = new StageOutline(!spec.isResult(), parentIds, spec.callStack(), spec.datasets());
  }

  StageAttempt attempt(int number, int numTasks) {
    return new StageAttempt(stageId, number, spec.name(), numTasks, outline);
  }

  int countFailure(int task) {
    return taskFailures.merge(task, 1, Integer::sum);
  }

  int countStaleRead(int task) {
    return staleReads.merge(task, 1, Integer::sum);
  }

  @Override
  public String toString() {
    return "stage " + stageId + " (" + spec.name() + ")";
  }
}
