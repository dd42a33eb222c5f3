package dev.firesteel.monitoring.application;

import dev.firesteel.core.scheduler.events.ExecutorStatus;
import dev.firesteel.core.scheduler.events.JobStatus;
import dev.firesteel.core.scheduler.events.StageStatus;
import dev.firesteel.core.scheduler.events.TaskTotals;
import dev.firesteel.monitoring.status.ApplicationStatus;
import dev.firesteel.monitoring.ui.Metrics;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** An application's Prometheus metrics, by Spark's names. */
final class ApplicationMetrics {
  private ApplicationMetrics() {}

  static Metrics ofDriver(ApplicationStatus status) {
    String prefix = status.header().id() + "_driver_";
    List<StageStatus.State> stages =
        status.store().stages().stream().map(StageStatus::state).toList();
    long running = status.store().jobsThatAre(JobStatus.State.RUNNING);
    long succeeded = status.store().jobsThatAre(JobStatus.State.SUCCEEDED);
    long failed =
        status.store().jobsThatAre(JobStatus.State.FAILED)
            + status.store().jobsThatAre(JobStatus.State.KILLED);
    List<ExecutorStatus> executors = status.store().liveExecutors();
    return new Metrics()
        .gauge(prefix + "DAGScheduler_job_activeJobs", running)
        .gauge(prefix + "DAGScheduler_job_allJobs", running + succeeded + failed)
        .gauge(
            prefix + "DAGScheduler_stage_runningStages",
            Collections.frequency(stages, StageStatus.State.ACTIVE))
        .gauge(
            prefix + "DAGScheduler_stage_waitingStages",
            Collections.frequency(stages, StageStatus.State.PENDING))
        .gauge(
            prefix + "BlockManager_memory_maxMem_MB",
            ExecutorsPage.sum(executors, executor -> executor.added().storageBytes()) >> 20)
        .gauge(
            prefix + "BlockManager_memory_memUsed_MB",
            ExecutorsPage.sum(executors, ExecutorStatus::memoryUsed) >> 20)
        .gauge(
            prefix + "BlockManager_disk_diskSpaceUsed_MB",
            ExecutorsPage.sum(executors, ExecutorStatus::diskUsed) >> 20)
        .sample(prefix + "appStatus_jobs_succeededJobs_Count", succeeded, "type", "counters")
        .sample(prefix + "appStatus_jobs_failedJobs_Count", failed, "type", "counters");
  }

  static Metrics ofExecutors(ApplicationStatus status) {
    Metrics metrics = new Metrics();
    Map<String, Long> blocks = status.storage().blocksByExecutor();
    for (ExecutorStatus executor : status.store().liveExecutors()) {
      String[] labels = {
        "application_id",
        status.header().id(),
        "application_name",
        status.header().name(),
        "executor_id",
        executor.id()
      };
      TaskTotals tally = executor.tally();
      metrics
          .sample("executor_rddBlocks", blocks.getOrDefault(executor.id(), 0L), labels)
          .sample("executor_memoryUsed_bytes", executor.memoryUsed(), labels)
          .sample("executor_diskUsed_bytes", executor.diskUsed(), labels)
          .sample("executor_maxMemory_bytes", executor.added().storageBytes(), labels)
          .sample("executor_totalCores", executor.added().cores(), labels)
          .sample("executor_maxTasks", executor.added().slots(), labels)
          .sample("executor_activeTasks", tally.active(), labels)
          .sample("executor_failedTasks_total", tally.failed(), labels)
          .sample("executor_completedTasks_total", tally.succeeded(), labels)
          .sample("executor_totalTasks_total", tally.total(), labels)
          .sample("executor_totalDuration_seconds_total", tally.millis() / 1000.0, labels)
          .sample("executor_totalGCTime_seconds_total", tally.usage().gcMillis() / 1000.0, labels)
          .sample("executor_totalInputBytes_bytes_total", tally.usage().inputBytes(), labels)
          .sample("executor_totalShuffleRead_bytes_total", tally.usage().shuffleReadBytes(), labels)
          .sample(
              "executor_totalShuffleWrite_bytes_total", tally.usage().shuffleWriteBytes(), labels);
    }
    return metrics;
  }
}
