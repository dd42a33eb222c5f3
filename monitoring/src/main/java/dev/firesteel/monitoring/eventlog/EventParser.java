package dev.firesteel.monitoring.eventlog;

import dev.firesteel.core.scheduler.DatasetOutline;
import dev.firesteel.core.scheduler.JobProperties;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.SchedulerEvent.ApplicationEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.DatasetUnpersisted;
import dev.firesteel.core.scheduler.SchedulerEvent.EventsDropped;
import dev.firesteel.core.scheduler.SchedulerEvent.ExecutorAdded;
import dev.firesteel.core.scheduler.SchedulerEvent.ExecutorRemoved;
import dev.firesteel.core.scheduler.SchedulerEvent.JobEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.JobStarted;
import dev.firesteel.core.scheduler.SchedulerEvent.StageCompleted;
import dev.firesteel.core.scheduler.SchedulerEvent.StageSubmitted;
import dev.firesteel.core.scheduler.StageAttempt;
import dev.firesteel.core.scheduler.StageOutline;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.MissingNode;
import org.apache.spark.storage.StorageLevel;

/**
 * Turns the lines of one event log back into the scheduler's events. Other kinds are passed over.
 */
final class EventParser {
  /** Spark gives each job all of the application's settings as its properties. */
  private static final Set<String> SHOWN_PROPERTIES =
      Set.of(JobProperties.DESCRIPTION, JobProperties.GROUP, JobProperties.TAGS);

  /** A job's failure as its log has it, without a class. */
  private static final class LoggedFailure extends Exception {
    private static final long serialVersionUID = 1L;

    LoggedFailure(JsonNode exception) {
      super(exception.path("Message").asText(""));
      setStackTrace(frames(exception.path("Stack Trace")));
    }

    @Override
    public String toString() {
      return String.valueOf(getMessage());
    }
  }

  private final Consumer<SchedulerEvent> events;
  private final TaskParser tasks;

  // Spark describes an executor and its block manager apart, in either order.
  private final Map<String, JsonNode> executors = new HashMap<>();
  private final Map<String, JsonNode> blockManagers = new HashMap<>();

  EventParser(Consumer<SchedulerEvent> events) {
    this.events = events;
    this.tasks = new TaskParser(events);
  }

  void parse(LogLines line) throws IOException {
    switch (line.event()) {
      case "SparkListenerTaskStart" -> tasks.started(line);
      case "SparkListenerTaskEnd" -> tasks.ended(line);
      case "SparkListenerStageSubmitted" -> stageSubmitted(line.tree().required("Stage Info"));
      case "SparkListenerStageCompleted" -> stageCompleted(line.tree().required("Stage Info"));
      case "SparkListenerJobStart" -> jobStarted(line.tree());
      case "SparkListenerJobEnd" -> jobEnded(line.tree());
      case "SparkListenerExecutorAdded" -> describeExecutor(executors, line.tree(), "/Executor ID");
      case "SparkListenerBlockManagerAdded" ->
          describeExecutor(blockManagers, line.tree(), "/Block Manager ID/Executor ID");
      case "SparkListenerExecutorRemoved" -> executorRemoved(line.tree());
      case "SparkListenerUnpersistRDD" ->
          events.accept(new DatasetUnpersisted(line.tree().required("RDD ID").asInt()));
      case "SparkListenerApplicationEnd" ->
          events.accept(new ApplicationEnded(line.tree().required("Timestamp").asLong()));
      case "FiresteelEventsDropped" ->
          events.accept(new EventsDropped(line.tree().path("Count").asLong()));
      default -> {}
    }
  }

  static Map<String, String> texts(JsonNode object) {
    Map<String, String> texts = new LinkedHashMap<>();
    object.properties().forEach(field -> texts.put(field.getKey(), field.getValue().asText("")));
    return texts;
  }

  static StackTraceElement[] frames(JsonNode trace) {
    return trace
        .valueStream()
        .map(
            frame ->
                new StackTraceElement(
                    frame.path("Declaring Class").asText(""),
                    frame.path("Method Name").asText(""),
                    frame.path("File Name").textValue(),
                    frame.path("Line Number").asInt()))
        .toArray(StackTraceElement[]::new);
  }

  private void stageSubmitted(JsonNode stage) {
    events.accept(
        new StageSubmitted(stage(stage), Map.of(), stage.path("Submission Time").asLong()));
  }

  private void stageCompleted(JsonNode stage) {
    events.accept(
        new StageCompleted(
            stage(stage),
            Optional.ofNullable(stage.path("Failure Reason").textValue()),
            stage.path("Submission Time").asLong(),
            stage.path("Completion Time").asLong()));
  }

  private void jobStarted(JsonNode job) {
    Map<String, String> properties = texts(job.path("Properties"));
    properties.keySet().retainAll(SHOWN_PROPERTIES);
    events.accept(
        new JobStarted(
            job.required("Job ID").asInt(),
            job.path("Stage Infos")
                .valueStream()
                .map(EventParser::stage)
                .sorted(Comparator.comparingInt(StageAttempt::stageId))
                .toList(),
            Map.copyOf(properties),
            job.path("Submission Time").asLong()));
  }

  private void jobEnded(JsonNode job) {
    JsonNode result = job.required("Job Result");
    events.accept(
        new JobEnded(
            job.required("Job ID").asInt(),
            result.path("Result").asText().equals("JobSucceeded")
                ? Optional.empty()
                : Optional.of(new LoggedFailure(result.path("Exception"))),
            job.path("Completion Time").asLong()));
  }

  private void describeExecutor(Map<String, JsonNode> half, JsonNode event, String idPointer) {
    String id = event.requiredAt(idPointer).asText();
    half.put(id, event);
    JsonNode added = executors.get(id);
    if (added == null) {
      return;
    }
    JsonNode info = added.path("Executor Info");
    JsonNode blockManager = blockManagers.getOrDefault(id, MissingNode.getInstance());
    Map<String, List<String>> resources = new TreeMap<>();
    info.path("Resources")
        .forEachEntry(
            (name, resource) ->
                resources.put(
                    name, resource.path("addresses").valueStream().map(JsonNode::asText).toList()));
    int cores = info.path("Total Cores").asInt();
    events.accept(
        new ExecutorAdded(
            id,
            info.path("Host").asText(""),
            blockManager.at("/Block Manager ID/Port").asInt(),
            cores,
            cores,
            blockManager.path("Maximum Memory").asLong(),
            resources,
            texts(info.path("Log Urls")),
            added.path("Timestamp").asLong()));
  }

  private void executorRemoved(JsonNode event) {
    String id = event.required("Executor ID").asText();
    executors.remove(id);
    blockManagers.remove(id);
    events.accept(
        new ExecutorRemoved(
            id, event.path("Removed Reason").asText(""), event.path("Timestamp").asLong()));
  }

  private static StageAttempt stage(JsonNode stage) {
    List<DatasetOutline> lastFirst =
        stage
            .path("RDD Info")
            .valueStream()
            .map(EventParser::dataset)
            .sorted(Comparator.comparingInt(DatasetOutline::id).reversed())
            .toList();
    return new StageAttempt(
        stage.required("Stage ID").asInt(),
        stage.path("Stage Attempt ID").asInt(),
        stage.path("Stage Name").asText(""),
        stage.path("Number of Tasks").asInt(),
        new StageOutline(false, ids(stage.path("Parent IDs")), "", lastFirst));
  }

  private static DatasetOutline dataset(JsonNode rdd) {
    JsonNode level = rdd.path("Storage Level");
    return new DatasetOutline(
        rdd.path("RDD ID").asInt(),
        rdd.path("Name").asText(""),
        rdd.path("Callsite").asText(""),
        ids(rdd.path("Parent IDs")),
        rdd.path("Number of Partitions").asInt(),
        StorageLevel.apply(
            level.path("Use Disk").asBoolean(),
            level.path("Use Memory").asBoolean(),
            level.path("Use Off Heap").asBoolean(),
            level.path("Deserialized").asBoolean(),
            level.path("Replication").asInt(1)));
  }

  private static List<Integer> ids(JsonNode array) {
    return array.valueStream().map(JsonNode::asInt).toList();
  }
}
