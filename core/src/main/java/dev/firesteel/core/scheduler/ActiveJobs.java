package dev.firesteel.core.scheduler;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The jobs that have not ended, and the stages that they share. */
final class ActiveJobs {
  /** What the jobs that need a stage have in common. */
  private static final class Stage {
    int jobs;
    int attempts;
  }

  private final Map<Integer, ActiveJob> jobs = new LinkedHashMap<>();
  private final Map<Integer, Stage> stages = new HashMap<>();
  private final Map<Integer, Integer> stageIdByShuffle = new HashMap<>();
  private int nextStageId;

  ActiveJob add(JobSpec spec, int firstRevision) {
    ActiveJob job = new ActiveJob(spec, firstRevision);
    for (StageSpec stage : spec.stages()) {
      int id =
          stage.isResult()
              ? nextStageId++
              : stageIdByShuffle.computeIfAbsent(stage.shuffleId(), first -> nextStageId++);
      stages.computeIfAbsent(id, first -> new Stage()).jobs++;
      job.add(new JobStage(job, stage, id));
    }
    job.stage(StageSpec.RESULT).work = spec.resultWork();
    jobs.put(spec.id(), job);
    return job;
  }

  void remove(ActiveJob job) {
    jobs.remove(job.spec.id());
    for (JobStage stage : job.stages()) {
      if (--shared(stage).jobs == 0) {
        stages.remove(stage.stageId);
        stageIdByShuffle.remove(stage.spec.shuffleId());
      }
    }
  }

  @Nullable ActiveJob find(int jobId) {
    return jobs.get(jobId);
  }

  boolean contains(ActiveJob job) {
    return jobs.containsKey(job.spec.id());
  }

  /** A snapshot. */
  List<ActiveJob> all() {
    return List.copyOf(jobs.values());
  }

  /** The shuffles that the jobs rest on. */
  Set<Integer> shuffleIds() {
    return Collections.unmodifiableSet(stageIdByShuffle.keySet());
  }

  boolean isShared(JobStage stage) {
    return shared(stage).jobs > 1;
  }

  int nextAttemptNumber(JobStage stage) {
    return shared(stage).attempts++;
  }

  private Stage shared(JobStage stage) {
    return Objects.requireNonNull(stages.get(stage.stageId));
  }
}
