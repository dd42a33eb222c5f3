package dev.firesteel.monitoring.eventlog;

import dev.firesteel.core.env.SparkEnv;
import dev.firesteel.core.scheduler.DatasetOutline;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.StageAttempt;
import dev.firesteel.core.scheduler.events.ServiceContext;
import dev.firesteel.monitoring.status.Environment;
import dev.firesteel.monitoring.status.Redaction;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.storage.StorageLevel;

/** Writes the scheduler's events as Spark's listener events. */
final class EventJson {
  /** Raised whenever a reader of older logs would have to change. */
  static final int FORMAT_VERSION = 1;

  private final ServiceContext context;
  private final Redaction redaction;
  private final JsonLines out;
  private final TaskJson tasks;

  EventJson(ServiceContext context, Redaction redaction, JsonLines out) {
    this.redaction = redaction;
    this.context = context;
    this.out = out;
    this.tasks = new TaskJson(out);
  }

  void write(SchedulerEvent event) throws IOException {
    if (event instanceof SchedulerEvent.TaskStarted start) {
      tasks.started(start.task());
    } else if (event instanceof SchedulerEvent.TaskEnded end) {
      tasks.ended(end);
    } else if (event instanceof SchedulerEvent.StageSubmitted start) {
      out.event("SparkListenerStageSubmitted").object("Stage Info");
      stage(start.stage());
      out.put("Submission Time", start.time())
          .end()
          .put("Properties", redaction.apply(start.properties()))
          .end();
    } else if (event instanceof SchedulerEvent.StageCompleted end) {
      stageCompleted(end);
    } else if (event instanceof SchedulerEvent.JobStarted start) {
      jobStarted(start);
    } else if (event instanceof SchedulerEvent.JobEnded end) {
      jobEnded(end);
    } else if (event instanceof SchedulerEvent.ExecutorAdded added) {
      executorAdded(added);
    } else if (event instanceof SchedulerEvent.ExecutorRemoved removed) {
      out.event("SparkListenerExecutorRemoved")
          .put("Timestamp", removed.time())
          .put("Executor ID", removed.executorId())
          .put("Removed Reason", removed.reason())
          .end();
    } else if (event instanceof SchedulerEvent.DatasetUnpersisted dataset) {
      out.event("SparkListenerUnpersistRDD").put("RDD ID", dataset.datasetId()).end();
    } else if (event instanceof SchedulerEvent.ApplicationStarted start) {
      applicationStarted(start);
    } else if (event instanceof SchedulerEvent.ApplicationEnded end) {
      out.event("SparkListenerApplicationEnd").put("Timestamp", end.time()).end();
    } else if (event instanceof SchedulerEvent.EventsDropped dropped) {
      out.event("FiresteelEventsDropped").put("Count", dropped.count()).end();
    }
  }

  private void applicationStarted(SchedulerEvent.ApplicationStarted start) throws IOException {
    out.event("SparkListenerLogStart")
        .put("Spark Version", context.sparkVersion())
        .put("Firesteel Log Version", FORMAT_VERSION)
        .end();
    Environment environment = Environment.ofThisDriver(context, redaction);
    Map<String, String> classPath = new LinkedHashMap<>();
    environment.classPath().forEach(entry -> classPath.put(entry, "System Classpath"));
    out.event("SparkListenerEnvironmentUpdate")
        .put("JVM Information", environment.jvm())
        .put("Spark Properties", environment.settings())
        .put("Hadoop Properties", Map.of())
        .put("System Properties", environment.systemProperties())
        .put("Metrics Properties", Map.of())
        .put("Classpath Entries", classPath)
        .end();
    out.event("SparkListenerApplicationStart")
        .put("App Name", start.appName())
        .put("App ID", start.appId())
        .put("Timestamp", start.time())
        .put("User", environment.user());
    putIfPresent("App Attempt ID", context.settings().get(LogWriter.ATTEMPT_ID));
    out.end();
  }

  private void executorAdded(SchedulerEvent.ExecutorAdded added) throws IOException {
    out.event("SparkListenerExecutorAdded")
        .put("Timestamp", added.time())
        .put("Executor ID", added.executorId())
        .object("Executor Info")
        .put("Host", added.host())
        .put("Total Cores", added.cores())
        .put("Log Urls", added.logUrls())
        .object("Resources");
    for (Map.Entry<String, List<String>> resource : added.resources().entrySet()) {
      out.object(resource.getKey())
          .put("name", resource.getKey())
          .put("addresses", resource.getValue())
          .end();
    }
    out.end().end().end();
    // The History Server insists on a port, and a local executor listens on none.
    int port = added.port() > 0 ? added.port() : context.settings().get(SparkEnv.DRIVER_PORT);
    out.event("SparkListenerBlockManagerAdded")
        .object("Block Manager ID")
        .put("Executor ID", added.executorId())
        .put("Host", added.host())
        .put("Port", port)
        .end()
        .put("Maximum Memory", added.storageBytes())
        .put("Timestamp", added.time())
        .end();
  }

  private void jobStarted(SchedulerEvent.JobStarted start) throws IOException {
    out.event("SparkListenerJobStart")
        .put("Job ID", start.jobId())
        .put("Submission Time", start.time())
        .array("Stage Infos");
    for (StageAttempt stage : start.stages()) {
      out.element();
      stage(stage);
      out.end();
    }
    out.end()
        .put("Stage IDs", start.stages().stream().map(StageAttempt::stageId).toList())
        .put("Properties", redaction.apply(start.properties()))
        .end();
  }

  private void jobEnded(SchedulerEvent.JobEnded end) throws IOException {
    out.event("SparkListenerJobEnd")
        .put("Job ID", end.jobId())
        .put("Completion Time", end.time())
        .object("Job Result")
        .put("Result", end.failure().isPresent() ? "JobFailed" : "JobSucceeded");
    if (end.failure().isPresent()) {
      Exception failure = end.failure().get();
      out.object("Exception")
          .put("Message", Objects.requireNonNullElse(failure.getMessage(), failure.toString()))
          .array("Stack Trace");
      for (StackTraceElement frame : failure.getStackTrace()) {
        out.element()
            .put("Declaring Class", frame.getClassName())
            .put("Method Name", frame.getMethodName())
            .put("File Name", frame.getFileName())
            .put("Line Number", frame.getLineNumber())
            .end();
      }
      out.end().end();
    }
    out.end().end();
  }

  private void stageCompleted(SchedulerEvent.StageCompleted end) throws IOException {
    out.event("SparkListenerStageCompleted").object("Stage Info");
    stage(end.stage());
    out.put("Submission Time", end.submissionTime()).put("Completion Time", end.time());
    putIfPresent("Failure Reason", end.failure());
    out.end().end();
  }

  private void stage(StageAttempt stage) throws IOException {
    out.put("Stage ID", stage.stageId())
        .put("Stage Attempt ID", stage.attemptNumber())
        .put("Stage Name", stage.name())
        .put("Number of Tasks", stage.numTasks())
        .put("Parent IDs", stage.outline().parentIds())
        .put("Details", stage.outline().callStack())
        .array("RDD Info");
    for (DatasetOutline dataset : stage.outline().datasets()) {
      StorageLevel level = dataset.level();
      out.element()
          .put("RDD ID", dataset.id())
          .put("Name", dataset.name())
          .put("Callsite", dataset.callSite())
          .put("Parent IDs", dataset.parentIds())
          .object("Storage Level")
          .put("Use Disk", level.useDisk())
          .put("Use Memory", level.useMemory())
          .put("Use Off Heap", level.useOffHeap())
          .put("Deserialized", level.deserialized())
          .put("Replication", level.replication())
          .end()
          .put("Number of Partitions", dataset.numPartitions())
          .put("Number of Cached Partitions", 0)
          .put("Memory Size", 0)
          .put("Disk Size", 0)
          .end();
    }
    out.end();
  }

  private void putIfPresent(String key, Optional<String> value) throws IOException {
    if (value.isPresent()) {
      out.put(key, value.get());
    }
  }
}
