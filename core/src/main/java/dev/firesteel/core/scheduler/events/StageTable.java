package dev.firesteel.core.scheduler.events;

import dev.firesteel.core.scheduler.SchedulerEvent.StageCompleted;
import dev.firesteel.core.scheduler.StageAttempt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The attempts of stages. Keeps those of running jobs, and a limited number of other stages. */
final class StageTable {
  private final int retained;
  private final Map<Integer, StageStatus> latest = new HashMap<>();
  private final Map<Integer, StageStatus> active = new TreeMap<>();
  private final Map<Integer, List<JobStatus>> runningJobsByStage = new HashMap<>();
  private final Set<Integer> retiredAfterRunning = new LinkedHashSet<>();
  private final Set<Integer> retiredWithoutRunning = new LinkedHashSet<>();

  StageTable(int retained) {
    this.retained = retained;
  }

  void jobStarted(JobStatus job, List<StageAttempt> stages) {
    List<StageStatus> running = new ArrayList<>();
    for (StageAttempt stage : stages) {
      List<JobStatus> jobs = runningJobsByStage.getOrDefault(stage.stageId(), new ArrayList<>(1));
      jobs.add(job);
      runningJobsByStage.put(stage.stageId(), jobs);
      unretire(stage.stageId());
      StageStatus status = latest.get(stage.stageId());
      if (status == null) {
        status = new StageStatus(stage, null);
        latest.put(stage.stageId(), status);
      }
      if (status.state() == StageStatus.State.ACTIVE) {
        running.add(status);
      } else if (!status.hasRun()) {
        status.serve(job);
      }
    }
    for (StageStatus status : running) {
      runFor(job, status);
    }
  }

  void jobEnded(JobStatus job) {
    for (int stageId : job.stageIdsAsDeclared()) {
      List<JobStatus> jobs = runningJobsByStage.get(stageId);
      StageStatus status = latest.get(stageId);
      if (jobs != null && jobs.remove(job) && jobs.isEmpty() && status != null) {
        runningJobsByStage.remove(stageId);
        status.abandon(job);
        retire(status);
      }
    }
  }

  void submitted(StageAttempt stage, long time) {
    StageStatus before = latest.get(stage.stageId());
    boolean follows = before != null && before.hasRun() && before.attempt() < stage.attemptNumber();
    StageStatus status = new StageStatus(stage, follows ? before : null);
    status.submit(time);
    latest.put(stage.stageId(), status);
    active.put(stage.stageId(), status);
    unretire(stage.stageId());
    for (JobStatus job : runningJobsByStage.getOrDefault(stage.stageId(), List.of())) {
      runFor(job, status);
    }
  }

  void completed(StageCompleted end) {
    StageStatus status = find(end.stage().stageId(), end.stage().attemptNumber());
    if (status != null) {
      status.complete(end);
      if (active.remove(status.id(), status) && !runningJobsByStage.containsKey(status.id())) {
        retire(status);
      }
    }
  }

  @Nullable StageStatus find(int stageId, int attempt) {
    StageStatus status = latest.get(stageId);
    while (status != null && status.attempt() != attempt) {
      status = status.previous();
    }
    return status;
  }

  /** Newest first. */
  List<StageStatus> attemptsOf(int stageId) {
    List<StageStatus> attempts = new ArrayList<>();
    for (StageStatus status = latest.get(stageId); status != null; status = status.previous()) {
      attempts.add(status);
    }
    return attempts;
  }

  /** Newest first. */
  List<StageStatus> all() {
    List<StageStatus> attempts = new ArrayList<>();
    for (int stageId : new TreeMap<>(latest).descendingKeySet()) {
      attempts.addAll(attemptsOf(stageId));
    }
    return attempts;
  }

  /** In the order of their ids. */
  List<StageStatus> active() {
    return new ArrayList<>(active.values());
  }

  private void runFor(JobStatus job, StageStatus status) {
    status.serve(job);
    for (int skipped : job.stageRuns(status)) {
      StageStatus ancestor = latest.get(skipped);
      if (ancestor != null) {
        ancestor.skip();
      }
    }
  }

  /** Skipped stages go first: each job on a long lineage brings many, and they show nothing. */
  private void retire(StageStatus stage) {
    active.remove(stage.id());
    (stage.hasRun() ? retiredAfterRunning : retiredWithoutRunning).add(stage.id());
    if (retiredAfterRunning.size() + retiredWithoutRunning.size() > retained) {
      Iterator<Integer> oldest =
          (retiredWithoutRunning.isEmpty() ? retiredAfterRunning : retiredWithoutRunning)
              .iterator();
      latest.remove(oldest.next());
      oldest.remove();
    }
  }

  private void unretire(int stageId) {
    retiredAfterRunning.remove(stageId);
    retiredWithoutRunning.remove(stageId);
  }
}
