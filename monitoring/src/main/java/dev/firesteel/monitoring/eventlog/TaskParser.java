package dev.firesteel.monitoring.eventlog;

import dev.firesteel.core.data.task.TaskCounters;
import dev.firesteel.core.scheduler.Locality;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.SchedulerEvent.Ending;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskStarted;
import dev.firesteel.core.scheduler.StageAttempt;
import dev.firesteel.core.scheduler.StageOutline;
import dev.firesteel.core.scheduler.TaskAttempt;
import dev.firesteel.core.scheduler.TaskUsage;
import dev.firesteel.core.scheduler.Thrown;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonParser;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.MissingNode;

/** Reads the starts and ends of tasks, which are nearly all of a log, without building trees. */
final class TaskParser {
  /** The names in a task's event are distinct at all the depths that matter. */
  private static final class Fields {
    int stageId = -1;
    int stageAttempt;
    long taskId = -1;
    int index;
    int attempt;
    int partition = -1;
    long launchTime;
    long finishTime;
    String executorId = "";
    String host = "";
    Locality locality = Locality.ANY;
    boolean speculative;
    JsonNode reason = MissingNode.getInstance();
    long runMillis;
    long gcMillis;
    final TaskCounters counters = new TaskCounters();
  }

  private static final StageOutline NO_OUTLINE = new StageOutline(false, List.of(), "", List.of());
  private static final int MOST_SHARED_NAMES = 100_000;

  private final Consumer<SchedulerEvent> events;
  private final Map<String, String> sharedNames = new HashMap<>();

  /** A task needs only its stage's ids. */
  private StageAttempt stage = new StageAttempt(-1, 0, "", 0, NO_OUTLINE);

  TaskParser(Consumer<SchedulerEvent> events) {
    this.events = events;
  }

  void started(LogLines line) throws IOException {
    events.accept(new TaskStarted(task(read(line))));
  }

  void ended(LogLines line) throws IOException {
    Fields fields = read(line);
    TaskAttempt task = task(fields);
    TaskUsage usage =
        TaskUsage.of(
            TimeUnit.MILLISECONDS.toNanos(fields.runMillis), fields.gcMillis, fields.counters);
    JsonNode reason = fields.reason;
    String kind = reason.path("Reason").asText("");
    if (kind.equals("Resubmitted")) {
      // Spark ends a task for a second time when its output is lost.
      events.accept(new TaskStarted(task));
      events.accept(
          new TaskEnded(
              task,
              Ending.EXECUTOR_LOST,
              "Its output was lost.",
              Optional.empty(),
              TaskUsage.NONE,
              task.launchTime()));
      return;
    }
    Ending ending =
        switch (kind) {
          case "Success" -> Ending.SUCCESS;
          case "TaskKilled", "TaskCommitDenied" -> Ending.KILLED;
          case "FetchFailed" -> Ending.FETCH_FAILED;
          case "ExecutorLostFailure" -> Ending.EXECUTOR_LOST;
          default -> Ending.EXCEPTION;
        };
    Optional<Thrown> thrown =
        kind.equals("ExceptionFailure") ? Optional.of(thrown(reason)) : Optional.empty();
    String text =
        ending == Ending.SUCCESS
            ? ""
            : thrown.map(TaskParser::headline).orElseGet(() -> explanation(reason, kind));
    events.accept(new TaskEnded(task, ending, text, thrown, usage, fields.finishTime));
  }

  private static Thrown thrown(JsonNode reason) {
    return new Thrown(
        reason.path("Class Name").asText(""),
        reason.path("Description").asText(""),
        reason.path("Full Stack Trace").asText(""));
  }

  private static String headline(Thrown thrown) {
    return thrown.className() + ": " + thrown.message();
  }

  private static String explanation(JsonNode reason, String kind) {
    return Stream.of("Kill Reason", "Loss Reason", "Message")
        .map(name -> reason.path(name).asText(""))
        .filter(text -> !text.isEmpty())
        .findFirst()
        .orElse(kind);
  }

  private TaskAttempt task(Fields fields) throws IOException {
    if (fields.stageId < 0 || fields.taskId < 0 || fields.index < 0) {
      throw new IOException("A task has no id.");
    }
    if (stage.stageId() != fields.stageId || stage.attemptNumber() != fields.stageAttempt) {
      stage = new StageAttempt(fields.stageId, fields.stageAttempt, "", 0, NO_OUTLINE);
    }
    return new TaskAttempt(
        fields.taskId,
        stage,
        fields.index,
        fields.partition < 0 ? fields.index : fields.partition,
        fields.attempt,
        fields.speculative,
        fields.executorId,
        fields.host,
        fields.locality,
        fields.launchTime);
  }

  private Fields read(LogLines line) throws IOException {
    Fields fields = new Fields();
    try (JsonParser json = line.parser()) {
      json.nextToken();
      readObject(json, fields);
    }
    return fields;
  }

  private void readObject(JsonParser json, Fields task) throws IOException {
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      json.nextToken();
      switch (name) {
        case "Task Info",
            "Task Metrics",
            "Shuffle Read Metrics",
            "Shuffle Write Metrics",
            "Input Metrics",
            "Output Metrics" -> {
          if (json.isExpectedStartObjectToken()) {
            readObject(json, task);
          }
        }
        case "Task End Reason" -> task.reason = json.readValueAsTree();
        case "Stage ID" -> task.stageId = json.getIntValue();
        case "Stage Attempt ID" -> task.stageAttempt = json.getIntValue();
        case "Task ID" -> task.taskId = json.getLongValue();
        case "Index" -> task.index = json.getIntValue();
        case "Attempt" -> task.attempt = json.getIntValue();
        case "Partition ID" -> task.partition = json.getIntValue();
        case "Launch Time" -> task.launchTime = json.getLongValue();
        case "Finish Time" -> task.finishTime = json.getLongValue();
        case "Executor ID" -> task.executorId = shared(json.getText());
        case "Host" -> task.host = shared(json.getText());
        case "Locality" ->
            task.locality = EnumUtils.getEnum(Locality.class, json.getText(), Locality.ANY);
        case "Speculative" -> task.speculative = json.getBooleanValue();
        case "Executor Run Time" -> task.runMillis = json.getLongValue();
        case "JVM GC Time" -> task.gcMillis = json.getLongValue();
        default -> readCounter(name, json, task.counters);
      }
    }
  }

  private static void readCounter(String name, JsonParser json, TaskCounters counters)
      throws IOException {
    switch (name) {
      case "Memory Bytes Spilled" -> counters.memorySpilledBytes = json.getLongValue();
      case "Disk Bytes Spilled" -> counters.diskSpilledBytes = json.getLongValue();
      case "Remote Bytes Read", "Local Bytes Read" ->
          counters.shuffleReadBytes += json.getLongValue();
      case "Total Records Read" -> counters.shuffleReadRecords = json.getLongValue();
      case "Shuffle Bytes Written" -> counters.shuffleWriteBytes = json.getLongValue();
      case "Shuffle Records Written" -> counters.shuffleWriteRecords = json.getLongValue();
      case "Bytes Read" -> counters.inputBytes = json.getLongValue();
      case "Records Read" -> counters.inputRecords = json.getLongValue();
      case "Bytes Written" -> counters.outputBytes = json.getLongValue();
      case "Records Written" -> counters.outputRecords = json.getLongValue();
      default -> json.skipChildren();
    }
  }

  /** The tasks that are kept would otherwise each hold a copy. */
  private String shared(String name) {
    return sharedNames.size() < MOST_SHARED_NAMES
        ? sharedNames.computeIfAbsent(name, same -> same)
        : name;
  }
}
