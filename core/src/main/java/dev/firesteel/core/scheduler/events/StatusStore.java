package dev.firesteel.core.scheduler.events;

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
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.spark.SparkExecutorInfo;
import org.apache.spark.SparkJobInfo;
import org.apache.spark.SparkStageInfo;
import org.jspecify.annotations.Nullable;

/**
 * What jobs, stages and executors are doing. It keeps nothing for a task.
 *
 * <p>The status tracker reads the listener bus's store, which is always current. The web UI and the
 * history server feed stores of their own, so that no reader of theirs holds up the scheduler. Its
 * methods are thread-safe; the statuses that they return change with the next event.
 */
public final class StatusStore {
  private static final Setting<Integer> RETAINED_JOBS =
      Setting.integer("spark.ui.retainedJobs", 1000)
          .atLeast(0)
          .describedAs("How many finished jobs the status tracker and the web UI remember.");
  private static final Setting<Integer> RETAINED_STAGES =
      Setting.integer("spark.ui.retainedStages", 1000)
          .atLeast(0)
          .describedAs(
              "How many stages of finished jobs the status tracker and the web UI remember.");
  private static final Setting<Integer> RETAINED_DEAD_EXECUTORS =
      Setting.integer("spark.ui.retainedDeadExecutors", 100)
          .atLeast(0)
          .describedAs("How many lost executors the web UI remembers.");

  private static final String DRIVER = "driver";

  private final int retainedJobs;
  private final int retainedDeadExecutors;
  private final String driverHost;
  private final NavigableMap<Integer, JobStatus> jobs = new TreeMap<>();
  private final Deque<Integer> finishedJobs = new ArrayDeque<>();
  private final long[] jobsByState = new long[JobStatus.State.values().length];
  private final StageTable stages;
  private final Map<String, ExecutorStatus> executors = new LinkedHashMap<>();
  private final Deque<ExecutorStatus> deadExecutors = new ArrayDeque<>();

  public StatusStore(Settings settings) {
    retainedJobs = settings.get(RETAINED_JOBS);
    retainedDeadExecutors = settings.get(RETAINED_DEAD_EXECUTORS);
    driverHost = settings.raw("spark.driver.host").orElse("localhost");
    stages = new StageTable(settings.get(RETAINED_STAGES));
  }

  public synchronized Optional<JobStatus> job(int jobId) {
    return Optional.ofNullable(jobs.get(jobId));
  }

  /** Newest first. */
  public synchronized List<JobStatus> jobs() {
    return List.copyOf(jobs.descendingMap().values());
  }

  /** Counts those that are no longer kept too. */
  public synchronized long jobsThatAre(JobStatus.State state) {
    return jobsByState[state.ordinal()];
  }

  public synchronized Optional<StageStatus> stage(int stageId, int attempt) {
    return Optional.ofNullable(stages.find(stageId, attempt));
  }

  /** Newest first. */
  public synchronized List<StageStatus> attemptsOf(int stageId) {
    return stages.attemptsOf(stageId);
  }

  /** Every attempt, newest first. */
  public synchronized List<StageStatus> stages() {
    return stages.all();
  }

  public synchronized Optional<ExecutorStatus> executor(String executorId) {
    return Optional.ofNullable(executors.get(executorId));
  }

  /** The lost ones too, in the order in which they came. */
  public synchronized List<ExecutorStatus> executors() {
    return List.copyOf(executors.values());
  }

  public synchronized List<ExecutorStatus> liveExecutors() {
    return executors.values().stream().filter(ExecutorStatus::isActive).toList();
  }

  public synchronized Optional<SparkJobInfo> jobInfo(int jobId) {
    return job(jobId).map(JobStatus::snapshot);
  }

  /** Newest first. */
  public int[] activeJobIds() {
    return jobIds(job -> job.state() == JobStatus.State.RUNNING);
  }

  /** Newest first. Null stands for no group. */
  public int[] jobIdsForGroup(@Nullable String group) {
    return jobIds(job -> Objects.equals(job.group(), group));
  }

  /** Newest first. */
  public int[] jobIdsForTag(String tag) {
    return jobIds(job -> job.tags().contains(tag));
  }

  /** Of its latest attempt. */
  public synchronized Optional<SparkStageInfo> stageInfo(int stageId) {
    return stages.attemptsOf(stageId).stream().findFirst().map(StageStatus::snapshot);
  }

  /** The stages that are running and their progress, in the order of their ids. */
  public synchronized List<SparkStageInfo> activeStages() {
    List<SparkStageInfo> snapshots = new ArrayList<>();
    for (StageStatus status : stages.active()) {
      snapshots.add(status.snapshot());
    }
    return snapshots;
  }

  /** Programs count executors as this list's length less one, so the driver is always on it. */
  public synchronized List<SparkExecutorInfo> executorInfos() {
    List<ExecutorStatus> listed = new ArrayList<>(liveExecutors());
    if (!executors.containsKey(DRIVER)) {
      listed.add(
          0,
          new ExecutorStatus(
              new ExecutorAdded(DRIVER, driverHost, 0, 0, 0, 0, Map.of(), Map.of(), 0)));
    }
    return listed.stream().map(ExecutorStatus::snapshot).toList();
  }

  synchronized TaskUsage usageOf(StageAttempt stage) {
    StageStatus status = stages.find(stage.stageId(), stage.attemptNumber());
    return status == null ? TaskUsage.NONE : status.tally().usageOfSucceeded();
  }

  public synchronized void apply(SchedulerEvent event) {
    if (event instanceof TaskStarted start) {
      taskStarted(start.task());
    } else if (event instanceof TaskEnded end) {
      taskEnded(end);
    } else if (event instanceof StageSubmitted start) {
      stages.submitted(start.stage(), start.time());
    } else if (event instanceof StageCompleted end) {
      stages.completed(end);
    } else if (event instanceof JobStarted start) {
      jobStarted(start);
    } else if (event instanceof JobEnded end) {
      jobEnded(end);
    } else if (event instanceof ExecutorAdded added) {
      executorAdded(added);
    } else if (event instanceof ExecutorRemoved removed) {
      executorRemoved(removed);
    } else if (event instanceof SchedulerEvent.BlockUpdated block) {
      ExecutorStatus executor = executors.get(block.executorId());
      if (executor != null && executor.isActive()) {
        executor.blockUpdated(block);
      }
    }
  }

  private void taskStarted(TaskAttempt task) {
    StageStatus stage = stages.find(task.stage().stageId(), task.stage().attemptNumber());
    if (stage != null) {
      stage.taskStarted();
    }
    ExecutorStatus executor = executors.get(task.executorId());
    if (executor != null) {
      executor.tally().taskStarted();
    }
  }

  private void taskEnded(TaskEnded end) {
    TaskAttempt task = end.task();
    StageStatus stage = stages.find(task.stage().stageId(), task.stage().attemptNumber());
    if (stage != null) {
      stage.taskEnded(end);
    }
    ExecutorStatus executor = executors.get(task.executorId());
    if (executor != null) {
      executor.tally().taskEnded(end);
    }
  }

  private void jobStarted(JobStarted start) {
    JobStatus job = new JobStatus(start);
    jobs.put(job.id(), job);
    jobsByState[job.state().ordinal()]++;
    stages.jobStarted(job, start.stages());
  }

  private void jobEnded(JobEnded end) {
    JobStatus job = jobs.get(end.jobId());
    if (job == null || job.state() != JobStatus.State.RUNNING) {
      return;
    }
    jobsByState[job.state().ordinal()]--;
    job.end(end);
    jobsByState[job.state().ordinal()]++;
    stages.jobEnded(job);
    job.settle();
    finishedJobs.add(job.id());
    if (finishedJobs.size() > retainedJobs) {
      jobs.remove(finishedJobs.remove());
    }
  }

  private void executorAdded(ExecutorAdded added) {
    ExecutorStatus known = executors.get(added.executorId());
    if (known != null && known.isActive()) {
      known.describe(added);
    } else {
      executors.put(added.executorId(), new ExecutorStatus(added));
    }
  }

  private void executorRemoved(ExecutorRemoved removed) {
    ExecutorStatus executor = executors.get(removed.executorId());
    if (executor != null && executor.isActive()) {
      executor.remove(removed);
      deadExecutors.add(executor);
      if (deadExecutors.size() > retainedDeadExecutors) {
        ExecutorStatus oldest = deadExecutors.remove();
        executors.remove(oldest.id(), oldest);
      }
    }
  }

  private synchronized int[] jobIds(Predicate<JobStatus> wanted) {
    return jobs.descendingMap().values().stream().filter(wanted).mapToInt(JobStatus::id).toArray();
  }
}
