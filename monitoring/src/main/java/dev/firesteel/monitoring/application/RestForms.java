package dev.firesteel.monitoring.application;

import dev.firesteel.common.LogTail;
import dev.firesteel.core.scheduler.SchedulerEvent.ExecutorAdded;
import dev.firesteel.core.scheduler.TaskAttempt;
import dev.firesteel.core.scheduler.TaskUsage;
import dev.firesteel.core.scheduler.events.ExecutorStatus;
import dev.firesteel.core.scheduler.events.JobStatus;
import dev.firesteel.core.scheduler.events.StageStatus;
import dev.firesteel.core.scheduler.events.TaskTotals;
import dev.firesteel.monitoring.status.Failures;
import dev.firesteel.monitoring.status.Storage;
import dev.firesteel.monitoring.status.TaskStatus;
import dev.firesteel.monitoring.ui.Json;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

/** The objects of {@code /api/v1}, with Spark's field names. What is not measured is left out. */
final class RestForms {
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSS'GMT'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private RestForms() {}

  static JsonNode job(JobStatus job, String state) {
    JobStatus.Progress progress = job.progress();
    TaskTotals tally = job.tally();
    ObjectNode json = Json.object().put("jobId", job.id()).put("name", job.name());
    putText(json, "description", job.description());
    putText(json, "jobGroup", Objects.requireNonNullElse(job.group(), ""));
    putDate(json, "submissionTime", job.submissionTime());
    putDate(json, "completionTime", job.completionTime());
    return json.putPOJO("stageIds", job.stageIds())
        .putPOJO("jobTags", job.tags())
        .put("status", state)
        .put("numTasks", job.numTasks())
        .put("numActiveTasks", tally.active())
        .put("numCompletedTasks", tally.succeeded())
        .put("numSkippedTasks", progress.skippedTasks() + progress.unreachedTasks())
        .put("numFailedTasks", tally.failed())
        .put("numKilledTasks", tally.killed())
        .put("numCompletedIndices", progress.donePartitions())
        .put("numActiveStages", progress.activeStages())
        .put("numCompletedStages", progress.completedStages())
        .put("numSkippedStages", progress.skippedStages() + progress.unreachedStages())
        .put("numFailedStages", progress.failedStages());
  }

  static JsonNode stage(StageStatus stage, String state) {
    TaskTotals tally = stage.tally();
    TaskUsage usage = tally.usage();
    ObjectNode json =
        Json.object()
            .put("status", state)
            .put("stageId", stage.id())
            .put("attemptId", stage.attempt())
            .put("name", stage.name())
            .put("numTasks", stage.numTasks())
            .put("numActiveTasks", tally.active())
            .put("numCompleteTasks", tally.succeeded())
            .put("numFailedTasks", tally.failed())
            .put("numKilledTasks", tally.killed())
            .put("numCompletedIndices", stage.donePartitions());
    putDate(json, "submissionTime", stage.submissionTime());
    putDate(json, "completionTime", stage.completionTime());
    putText(json, "failureReason", Failures.bounded(stage.failure()));
    return withCosts(json, usage)
        .put("inputBytes", usage.inputBytes())
        .put("inputRecords", usage.inputRecords())
        .put("outputBytes", usage.outputBytes())
        .put("outputRecords", usage.outputRecords())
        .put("shuffleReadBytes", usage.shuffleReadBytes())
        .put("shuffleReadRecords", usage.shuffleReadRecords())
        .put("shuffleWriteBytes", usage.shuffleWriteBytes())
        .put("shuffleWriteRecords", usage.shuffleWriteRecords());
  }

  static JsonNode task(TaskStatus task, long now) {
    TaskAttempt attempt = task.attempt();
    ObjectNode json =
        Json.object()
            .put("taskId", attempt.taskId())
            .put("index", attempt.index())
            .put("attempt", attempt.attemptNumber())
            .put("partitionId", attempt.partition())
            .put("launchTime", date(attempt.launchTime()))
            .put("duration", task.millis(now))
            .put("executorId", attempt.executorId())
            .put("host", attempt.host())
            .put("status", task.state().name())
            .put("taskLocality", attempt.locality().name())
            .put("speculative", attempt.speculative());
    putText(json, "errorMessage", task.error());
    json.putArray("accumulatorUpdates");
    TaskUsage usage = task.usage();
    ObjectNode metrics = withCosts(json.putObject("taskMetrics"), usage);
    metrics
        .putObject("inputMetrics")
        .put("bytesRead", usage.inputBytes())
        .put("recordsRead", usage.inputRecords());
    metrics
        .putObject("outputMetrics")
        .put("bytesWritten", usage.outputBytes())
        .put("recordsWritten", usage.outputRecords());
    metrics
        .putObject("shuffleReadMetrics")
        .put("totalBytesRead", usage.shuffleReadBytes())
        .put("recordsRead", usage.shuffleReadRecords());
    metrics
        .putObject("shuffleWriteMetrics")
        .put("bytesWritten", usage.shuffleWriteBytes())
        .put("recordsWritten", usage.shuffleWriteRecords());
    return json;
  }

  static JsonNode executor(ExecutorStatus executor, long blocks) {
    TaskTotals tally = executor.tally();
    ExecutorAdded added = executor.added();
    ObjectNode json =
        Json.object()
            .put("id", executor.id())
            .put("hostPort", executor.hostPort())
            .put("isActive", executor.isActive())
            .put("rddBlocks", blocks)
            .put("memoryUsed", executor.memoryUsed())
            .put("diskUsed", executor.diskUsed())
            .put("totalCores", added.cores())
            .put("maxTasks", added.slots())
            .put("activeTasks", tally.active())
            .put("failedTasks", tally.failed())
            .put("completedTasks", tally.succeeded())
            .put("totalTasks", tally.total())
            .put("totalDuration", tally.millis())
            .put("totalGCTime", tally.usage().gcMillis())
            .put("totalInputBytes", tally.usage().inputBytes())
            .put("totalShuffleRead", tally.usage().shuffleReadBytes())
            .put("totalShuffleWrite", tally.usage().shuffleWriteBytes())
            .put("maxMemory", added.storageBytes())
            .put("addTime", date(added.time()))
            .putPOJO("executorLogs", added.logUrls());
    executor
        .removal()
        .ifPresent(
            removed ->
                json.put("removeTime", date(removed.time()))
                    .put("removeReason", LogTail.removeFrom(removed.reason())));
    return json.set("resources", Json.resources(added.resources()));
  }

  static JsonNode dataset(Storage.Cached cached) {
    return Json.object()
        .put("id", cached.dataset().id())
        .put("name", cached.name())
        .put("numPartitions", cached.dataset().numPartitions())
        .put("numCachedPartitions", cached.partitions())
        .put("storageLevel", cached.level())
        .put("memoryUsed", cached.memoryBytes())
        .put("diskUsed", cached.diskBytes());
  }

  private static ObjectNode withCosts(ObjectNode json, TaskUsage usage) {
    return json.put("executorRunTime", TimeUnit.NANOSECONDS.toMillis(usage.runNanos()))
        .put("jvmGcTime", usage.gcMillis())
        .put("memoryBytesSpilled", usage.memorySpilledBytes())
        .put("diskBytesSpilled", usage.diskSpilledBytes());
  }

  static void putText(ObjectNode json, String name, String text) {
    if (!text.isEmpty()) {
      json.put(name, text);
    }
  }

  private static void putDate(ObjectNode json, String name, long time) {
    if (time != 0) {
      json.put(name, date(time));
    }
  }

  static String date(long time) {
    return DATE.format(Instant.ofEpochMilli(time));
  }
}
