package dev.firesteel.monitoring.status;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.events.StatusStore;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.SchedulerEvent.ApplicationStarted;
import dev.firesteel.core.scheduler.SchedulerEvent.BlockUpdated;
import dev.firesteel.core.scheduler.SchedulerEvent.DatasetUnpersisted;
import dev.firesteel.core.scheduler.SchedulerEvent.EventsDropped;
import dev.firesteel.core.scheduler.SchedulerEvent.ExecutorAdded;
import dev.firesteel.core.scheduler.SchedulerEvent.ExecutorRemoved;
import dev.firesteel.core.scheduler.SchedulerEvent.JobEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.JobStarted;
import dev.firesteel.core.scheduler.SchedulerEvent.StageCompleted;
import dev.firesteel.core.scheduler.SchedulerEvent.StageSubmitted;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskStarted;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** One application, as of the last event. Whoever shares it between threads locks it. */
public final class ApplicationStatus {
  private static final Setting<Integer> RETAINED_DEAD_EXECUTORS =
      Setting.integer("spark.ui.retainedDeadExecutors", 100)
          .atLeast(0)
          .describedAs("How many lost executors the application's pages remember.");

  private final int retainedJobs;
  private final int retainedDeadExecutors;
  private final NavigableMap<Integer, JobStatus> jobs = new TreeMap<>();
  private final Map<Integer, JobStatus> runningJobs = new TreeMap<>();
  private final Deque<Integer> endedJobs = new ArrayDeque<>();
  private final Map<String, ExecutorStatus> executors = new TreeMap<>(ExecutorStatus.ID_ORDER);
  private final Deque<String> deadExecutors = new ArrayDeque<>();
  private final Stages stages;
  private final Storage storage = new Storage();
  private final Failures failures = new Failures();
  private ApplicationStarted start;
  private long succeededJobs;
  private long failedJobs;
  private long droppedEvents;

  /** {@code start} stands until the scheduler's own event comes. */
  public ApplicationStatus(Settings settings, ApplicationStarted start) {
    this.start = start;
    retainedJobs = settings.get(StatusStore.RETAINED_JOBS);
    retainedDeadExecutors = settings.get(RETAINED_DEAD_EXECUTORS);
    stages = new Stages(settings);
  }

  public void apply(SchedulerEvent event) {
    if (event instanceof TaskStarted started) {
      stages.taskStarted(started.task());
      executor(started.task().executorId())
          .ifPresent(executor -> executor.taskStarted(started.task()));
    } else if (event instanceof TaskEnded end) {
      taskEnded(end);
    } else if (event instanceof JobStarted started) {
      jobStarted(started);
    } else if (event instanceof JobEnded end) {
      jobEnded(end);
    } else if (event instanceof StageSubmitted submitted) {
      stageSubmitted(submitted);
    } else if (event instanceof StageCompleted end) {
      stages.complete(end);
    } else if (event instanceof BlockUpdated block) {
      storage.blockUpdated(block);
      executor(block.executorId())
          .ifPresent(executor -> executor.cacheResized(block.executorBytes()));
    } else if (event instanceof DatasetUnpersisted unpersisted) {
      storage.unpersisted(unpersisted.datasetId());
    } else if (event instanceof ExecutorAdded added) {
      executors.put(added.executorId(), new ExecutorStatus(added));
    } else if (event instanceof ExecutorRemoved removed) {
      executor(removed.executorId()).ifPresent(executor -> executorRemoved(executor, removed));
    } else if (event instanceof ApplicationStarted started) {
      start = started;
    } else if (event instanceof EventsDropped dropped) {
      droppedEvents += dropped.count();
    }
  }

  private void taskEnded(TaskEnded end) {
    TaskStatus task = TaskStatus.ended(end);
    stages.taskEnded(task);
    executor(end.task().executorId()).ifPresent(executor -> executor.taskEnded(task));
    if (task.state() == TaskStatus.State.FAILED) {
      failures.taskFailed(end);
    }
  }

  private void jobStarted(JobStarted started) {
    JobStatus job = new JobStatus(started);
    jobs.put(job.id(), job);
    runningJobs.put(job.id(), job);
    List<StageStatus> latest =
        started.stages().stream().map(stage -> stages.expect(stage, job.id())).toList();
    for (StageStatus stage : latest) {
      if (stage.state() == StageStatus.State.ACTIVE) {
        job.stageRuns(stage).forEach(stages::skip);
      }
    }
  }

  private void jobEnded(JobEnded end) {
    JobStatus job = runningJobs.remove(end.jobId());
    if (job == null) {
      return;
    }
    job.end(end).forEach(stages::skip);
    if (job.state() == JobStatus.State.FAILED) {
      failedJobs++;
    } else {
      succeededJobs++;
    }
    endedJobs.add(job.id());
    if (endedJobs.size() > retainedJobs) {
      jobs.remove(endedJobs.remove());
    }
  }

  private void stageSubmitted(StageSubmitted submitted) {
    List<JobStatus> waiting =
        runningJobs.values().stream()
            .filter(job -> job.restsOn(submitted.stage().stageId()))
            .toList();
    StageStatus stage = stages.submit(submitted, waiting.isEmpty() ? -1 : waiting.get(0).id());
    waiting.forEach(job -> job.stageRuns(stage).forEach(stages::skip));
    storage.stageSubmitted(submitted.stage());
  }

  private void executorRemoved(ExecutorStatus executor, ExecutorRemoved removed) {
    executor.remove(removed);
    storage.executorRemoved(executor.id());
    deadExecutors.add(executor.id());
    if (deadExecutors.size() > retainedDeadExecutors) {
      executors.remove(deadExecutors.remove());
    }
  }

  public Optional<ExecutorStatus> executor(String id) {
    return Optional.ofNullable(executors.get(id));
  }

  public List<ExecutorStatus> executors() {
    return List.copyOf(executors.values());
  }

  public List<ExecutorStatus> liveExecutors() {
    return executors.values().stream().filter(ExecutorStatus::isActive).toList();
  }

  public Optional<JobStatus> job(int id) {
    return Optional.ofNullable(jobs.get(id));
  }

  /** Newest first. */
  public List<JobStatus> jobs() {
    return List.copyOf(jobs.descendingMap().values());
  }

  /** Counts those that are no longer kept too. */
  public long jobsThatAre(JobStatus.State state) {
    return switch (state) {
      case RUNNING -> runningJobs.size();
      case SUCCEEDED -> succeededJobs;
      case FAILED -> failedJobs;
    };
  }

  public String id() {
    return start.appId();
  }

  public String name() {
    return start.appName();
  }

  public long startTime() {
    return start.time();
  }

  public Stages stages() {
    return stages;
  }

  public Storage storage() {
    return storage;
  }

  public Failures failures() {
    return failures;
  }

  public long droppedEvents() {
    return droppedEvents;
  }
}
