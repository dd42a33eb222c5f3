package dev.firesteel.monitoring.application;

import dev.firesteel.common.Hosts;
import dev.firesteel.core.scheduler.SchedulerEvent.ExecutorAdded;
import dev.firesteel.core.scheduler.events.ExecutorStatus;
import dev.firesteel.core.scheduler.events.JobStatus;
import dev.firesteel.core.scheduler.events.StageStatus;
import dev.firesteel.monitoring.http.HttpException;
import dev.firesteel.monitoring.http.HttpRequest;
import dev.firesteel.monitoring.status.ApplicationStatus;
import dev.firesteel.monitoring.status.TaskStatus;
import dev.firesteel.monitoring.ui.Json;
import dev.firesteel.monitoring.ui.Query;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.lang3.EnumUtils;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;

/** Answers one request to {@code /api/v1/applications}: finds and filters what it names. */
record RestApi(ApplicationStatus status, HttpRequest request, long now) {
  static final int DEFAULT_TASKS = 20;
  static final int MOST_TASKS = 10_000;

  /** Spark's, which has no killed job. */
  private enum JobState {
    RUNNING,
    SUCCEEDED,
    FAILED,
    UNKNOWN
  }

  /** Spark's, which has no killed stage, and skips those that a failed job did not reach. */
  private enum StageState {
    ACTIVE,
    COMPLETE,
    FAILED,
    PENDING,
    SKIPPED
  }

  JsonNode jobs() {
    return Json.array(
        inStates(request, status.store().jobs(), JobState.class, RestApi::stateOf), RestApi::form);
  }

  JsonNode job() {
    return form(status.store().job(id("job")).orElseThrow(() -> unknown("job")));
  }

  JsonNode stages() {
    return Json.array(
        inStates(request, status.store().stages(), StageState.class, RestApi::stateOf),
        RestApi::form);
  }

  JsonNode attempts() {
    List<StageStatus> attempts = status.store().attemptsOf(id("stage"));
    if (attempts.isEmpty()) {
      throw unknown("stage");
    }
    return Json.array(attempts, RestApi::form);
  }

  JsonNode stage() {
    return form(attempt());
  }

  JsonNode taskList() {
    Query query = Query.of(request);
    long length = query.number("length", DEFAULT_TASKS);
    List<TaskStatus> tasks =
        new ArrayList<>(
            inStates(
                request, status.tasks().of(attempt()), TaskStatus.State.class, TaskStatus::state));
    Comparator<TaskStatus> byRunTime = Comparator.comparingLong(task -> task.usage().runNanos());
    switch (query.text("sortBy").orElse("id").toLowerCase(Locale.ROOT)) {
      case "id" -> {}
      case "runtime", "increasing_runtime" -> tasks.sort(byRunTime);
      case "-runtime", "decreasing_runtime" -> tasks.sort(byRunTime.reversed());
      default -> throw new HttpException(400, "sortBy must be id, runtime or -runtime.");
    }
    List<TaskStatus> page = tasks.stream().skip(query.number("offset", 0)).limit(length).toList();
    if (page.size() > MOST_TASKS) {
      throw new HttpException(
          400, "One answer holds at most " + MOST_TASKS + " tasks. Page with offset and length.");
    }
    return Json.array(page, task -> RestForms.task(task, now));
  }

  JsonNode liveExecutors() {
    return executors(status.store().liveExecutors());
  }

  JsonNode allExecutors() {
    return executors(status.store().executors());
  }

  JsonNode datasets() {
    return Json.array(status.storage().all(), RestForms::dataset);
  }

  JsonNode dataset() {
    return RestForms.dataset(status.storage().find(id("rdd")).orElseThrow(() -> unknown("rdd")));
  }

  /** Programs count executors as this list's length less one, so the driver is always on it. */
  private JsonNode executors(List<ExecutorStatus> executors) {
    List<ExecutorStatus> listed = new ArrayList<>(executors);
    if (status.store().executor("driver").isEmpty()) {
      String host =
          status
              .header()
              .environment()
              .settings()
              .getOrDefault("spark.driver.host", Hosts.LOOPBACK);
      listed.add(
          0,
          new ExecutorStatus(
              new ExecutorAdded(
                  "driver",
                  host,
                  0,
                  0,
                  0,
                  0,
                  status.header().driverResources(),
                  Map.of(),
                  status.header().startTime())));
    }
    Map<String, Long> blocks = status.storage().blocksByExecutor();
    return Json.array(
        listed, executor -> RestForms.executor(executor, blocks.getOrDefault(executor.id(), 0L)));
  }

  private StageStatus attempt() {
    return status.store().stage(id("stage"), id("attempt")).orElseThrow(() -> unknown("stage"));
  }

  /** Those in any of the states that the request names; all, if it names none. */
  static <T, S extends Enum<S>> List<T> inStates(
      HttpRequest request, List<T> items, Class<S> states, Function<T, S> stateOf) {
    Set<S> wanted = EnumSet.noneOf(states);
    for (String name : request.values("status")) {
      S state = EnumUtils.getEnumIgnoreCase(states, name);
      if (state == null) {
        throw new HttpException(
            400, "status must be one of " + Arrays.toString(states.getEnumConstants()) + ".");
      }
      wanted.add(state);
    }
    return items.stream()
        .filter(item -> wanted.isEmpty() || wanted.contains(stateOf.apply(item)))
        .toList();
  }

  private static JobState stateOf(JobStatus job) {
    return switch (job.state()) {
      case RUNNING -> JobState.RUNNING;
      case SUCCEEDED -> JobState.SUCCEEDED;
      case FAILED, KILLED -> JobState.FAILED;
    };
  }

  private static StageState stateOf(StageStatus stage) {
    return switch (stage.state()) {
      case PENDING -> StageState.PENDING;
      case ACTIVE -> StageState.ACTIVE;
      case COMPLETE -> StageState.COMPLETE;
      case FAILED, KILLED -> StageState.FAILED;
      case SKIPPED, NOT_REACHED -> StageState.SKIPPED;
    };
  }

  private static JsonNode form(JobStatus job) {
    return RestForms.job(job, stateOf(job).name());
  }

  private static JsonNode form(StageStatus stage) {
    return RestForms.stage(stage, stateOf(stage).name());
  }

  private int id(String name) {
    return Query.id(name, request.variable(name));
  }

  private HttpException unknown(String name) {
    return new HttpException(404, "unknown " + name + ": " + request.variable(name));
  }
}
