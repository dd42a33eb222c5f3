package dev.firesteel.monitoring.eventlog;

import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.TaskAttempt;
import dev.firesteel.core.scheduler.TaskUsage;
import dev.firesteel.core.scheduler.Thrown;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkException;

/** Writes the starts and ends of tasks. What the engine does not measure is 0. */
final class TaskJson {
  private final JsonLines out;

  TaskJson(JsonLines out) {
    this.out = out;
  }

  void started(TaskAttempt task) throws IOException {
    begin("SparkListenerTaskStart", task);
    info(task, 0, false, false);
    out.end();
  }

  void ended(SchedulerEvent.TaskEnded end) throws IOException {
    begin("SparkListenerTaskEnd", end.task());
    out.put(
        "Task Type",
        end.task().stage().outline().writesShuffle() ? "ShuffleMapTask" : "ResultTask");
    reason(end);
    boolean killed = end.ending() == SchedulerEvent.Ending.KILLED;
    info(end.task(), end.time(), !killed && end.ending() != SchedulerEvent.Ending.SUCCESS, killed);
    metrics(end.usage());
    out.end();
  }

  private void begin(String event, TaskAttempt task) throws IOException {
    out.event(event)
        .put("Stage ID", task.stage().stageId())
        .put("Stage Attempt ID", task.stage().attemptNumber());
  }

  private void info(TaskAttempt task, long finishTime, boolean failed, boolean killed)
      throws IOException {
    out.object("Task Info")
        .put("Task ID", task.taskId())
        .put("Index", task.index())
        .put("Attempt", task.attemptNumber())
        .put("Partition ID", task.partition())
        .put("Launch Time", task.launchTime())
        .put("Executor ID", task.executorId())
        .put("Host", task.host())
        .put("Locality", task.locality().name())
        .put("Speculative", task.speculative())
        .put("Getting Result Time", 0)
        .put("Finish Time", finishTime)
        .put("Failed", failed)
        .put("Killed", killed)
        .end();
  }

  private void reason(SchedulerEvent.TaskEnded end) throws IOException {
    out.object("Task End Reason");
    switch (end.ending()) {
      case SUCCESS -> out.put("Reason", "Success");
      case KILLED -> out.put("Reason", "TaskKilled").put("Kill Reason", end.reason());
      case EXECUTOR_LOST ->
          out.put("Reason", "ExecutorLostFailure")
              .put("Executor ID", end.task().executorId())
              .put("Loss Reason", end.reason());
      default -> {
        // A failed fetch is among these, since it concerns an executor's blocks and not one map's.
        Thrown thrown =
            end.thrown()
                .orElseGet(
                    () -> new Thrown(SparkException.class.getName(), end.reason(), end.reason()));
        out.put("Reason", "ExceptionFailure")
            .put("Class Name", thrown.className())
            .put("Description", thrown.message())
            .put("Stack Trace", List.of())
            .put("Full Stack Trace", thrown.stackTrace())
            .put("Accumulator Updates", List.of());
      }
    }
    out.end();
  }

  private void metrics(TaskUsage usage) throws IOException {
    out.object("Task Metrics")
        .put("Executor Deserialize Time", 0)
        .put("Executor Run Time", TimeUnit.NANOSECONDS.toMillis(usage.runNanos()))
        .put("Result Size", 0)
        .put("JVM GC Time", usage.gcMillis())
        .put("Result Serialization Time", 0)
        .put("Memory Bytes Spilled", usage.memorySpilledBytes())
        .put("Disk Bytes Spilled", usage.diskSpilledBytes());
    // Local and remote reads are counted together.
    out.object("Shuffle Read Metrics")
        .put("Remote Blocks Fetched", 0)
        .put("Local Blocks Fetched", 0)
        .put("Fetch Wait Time", 0)
        .put("Remote Bytes Read", 0)
        .put("Local Bytes Read", usage.shuffleReadBytes())
        .put("Total Records Read", usage.shuffleReadRecords())
        .end();
    out.object("Shuffle Write Metrics")
        .put("Shuffle Bytes Written", usage.shuffleWriteBytes())
        .put("Shuffle Write Time", 0)
        .put("Shuffle Records Written", usage.shuffleWriteRecords())
        .end();
    out.object("Input Metrics")
        .put("Bytes Read", usage.inputBytes())
        .put("Records Read", usage.inputRecords())
        .end();
    out.object("Output Metrics")
        .put("Bytes Written", usage.outputBytes())
        .put("Records Written", usage.outputRecords())
        .end();
    out.end();
  }
}
