package dev.firesteel.core.events;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.SchedulerEvent.ExecutorAdded;
import dev.firesteel.core.scheduler.SchedulerEvent.ExecutorRemoved;
import dev.firesteel.core.scheduler.SchedulerEvent.JobEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.JobStarted;
import dev.firesteel.core.scheduler.SchedulerEvent.StageCompleted;
import dev.firesteel.core.scheduler.SchedulerEvent.StageSubmitted;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskStarted;
import dev.firesteel.core.scheduler.StageAttempt;
import dev.firesteel.core.scheduler.TaskAttempt;
import dev.firesteel.core.scheduler.TaskUsage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.spark.JobExecutionStatus;
import org.apache.spark.SparkExecutorInfo;
import org.apache.spark.SparkJobInfo;
import org.apache.spark.SparkStageInfo;
import org.jspecify.annotations.Nullable;

/** Counts what jobs, stages and executors are doing. It keeps nothing for a task. Thread-safe. */
public final class StatusStore {
  public static final Setting<Integer> RETAINED_JOBS =
      Setting.integer("spark.ui.retainedJobs", 1000)
          .atLeast(0)
          .describedAs("How many finished jobs the status tracker and the pages remember.");
  public static final Setting<Integer> RETAINED_STAGES =
      Setting.integer("spark.ui.retainedStages", 1000)
          .atLeast(0)
          .describedAs(
              "How many stages of finished jobs the status tracker and the pages remember.");
  private static final String JOB_GROUP = "spark.jobGroup.id";

  private final int retainedJobs;
  private final NavigableMap<Integer, JobStatus> jobs = new TreeMap<>();
  private final Deque<Integer> finishedJobs = new ArrayDeque<>();
  private final StageTable stages;
  private final Map<String, ExecutorStatus> executors = new LinkedHashMap<>();

  StatusStore(Settings settings) {
    retainedJobs = settings.get(RETAINED_JOBS);
    stages = new StageTable(settings.get(RETAINED_STAGES));
    // Programs count executors as this list's length less one. A local executor takes its place.
    String driverHost = settings.raw("spark.driver.host").orElse("localhost");
    executors.put("driver", new ExecutorStatus(driverHost, 0, 0));
  }

  public synchronized Optional<SparkJobInfo> job(int jobId) {
    return Optional.ofNullable(jobs.get(jobId));
  }

  /** Newest first. */
  public int[] activeJobIds() {
    return jobIds(job -> job.status == JobExecutionStatus.RUNNING);
  }

  /** Newest first. Null stands for no group. */
  public int[] jobIdsForGroup(@Nullable String group) {
    return jobIds(job -> Objects.equals(job.group, group));
  }

  public synchronized Optional<SparkStageInfo> stage(int stageId) {
    return Optional.ofNullable(stages.latest(stageId)).map(StageStatus::snapshot);
  }

  /** The stages that are running and their progress, in the order of their ids. */
  public synchronized List<SparkStageInfo> activeStages() {
    return stages.active();
  }

  /** The driver, and then the live executors. */
  public synchronized List<SparkExecutorInfo> executors() {
    return executors.values().stream().map(ExecutorStatus::snapshot).toList();
  }

  synchronized TaskUsage usageOf(StageAttempt stage) {
    StageStatus status = stages.attempt(stage);
    return status == null ? TaskUsage.NONE : status.usage();
  }

  synchronized void apply(SchedulerEvent event) {
    if (event instanceof TaskStarted start) {
      taskStarted(start.task());
    } else if (event instanceof TaskEnded end) {
      taskEnded(end);
    } else if (event instanceof StageSubmitted start) {
      stages.submitted(start.stage(), start.time());
    } else if (event instanceof StageCompleted end) {
      stages.completed(end.stage());
    } else if (event instanceof JobStarted start) {
      jobStarted(start);
    } else if (event instanceof JobEnded end) {
      jobEnded(end);
    } else if (event instanceof ExecutorAdded added) {
      executors.put(
          added.executorId(), new ExecutorStatus(added.host(), added.port(), added.storageBytes()));
    } else if (event instanceof ExecutorRemoved removed) {
      executors.remove(removed.executorId());
    } else if (event instanceof SchedulerEvent.BlockUpdated resized) {
      ExecutorStatus executor = executors.get(resized.executorId());
      if (executor != null) {
        executor.cacheResized(resized.executorBytes());
      }
    }
  }

  private void taskStarted(TaskAttempt task) {
    StageStatus stage = stages.attempt(task.stage());
    if (stage != null) {
      stage.taskStarted();
    }
    ExecutorStatus executor = executors.get(task.executorId());
    if (executor != null) {
      executor.taskStarted();
    }
  }

  private void taskEnded(TaskEnded end) {
    StageStatus stage = stages.attempt(end.task().stage());
    if (stage != null) {
      stage.taskEnded(end);
    }
    ExecutorStatus executor = executors.get(end.task().executorId());
    if (executor != null) {
      executor.taskEnded();
    }
  }

  private void jobStarted(JobStarted start) {
    int[] stageIds = new int[start.stages().size()];
    for (int i = 0; i < stageIds.length; i++) {
      stageIds[i] = start.stages().get(i).stageId();
      stages.hold(start.stages().get(i));
    }
    String group = start.properties().get(JOB_GROUP);
    jobs.put(
        start.jobId(), new JobStatus(start.jobId(), group, stageIds, JobExecutionStatus.RUNNING));
  }

  private void jobEnded(JobEnded end) {
    JobStatus job = jobs.get(end.jobId());
    if (job == null || job.status != JobExecutionStatus.RUNNING) {
      return;
    }
    JobExecutionStatus outcome =
        end.failure().isPresent() ? JobExecutionStatus.FAILED : JobExecutionStatus.SUCCEEDED;
    jobs.put(job.jobId, new JobStatus(job.jobId, job.group, job.stageIds, outcome));
    for (int stageId : job.stageIds) {
      stages.release(stageId);
    }
    finishedJobs.add(job.jobId);
    if (finishedJobs.size() > retainedJobs) {
      jobs.remove(finishedJobs.remove());
    }
  }

  private synchronized int[] jobIds(Predicate<JobStatus> wanted) {
    return jobs.descendingMap().values().stream()
        .filter(wanted)
        .mapToInt(JobStatus::jobId)
        .toArray();
  }

  private record JobStatus(
      int jobId, @Nullable String group, int[] stageIds, JobExecutionStatus status)
      implements SparkJobInfo {
    @Override
    public int[] stageIds() {
      return stageIds.clone();
    }
  }
}
