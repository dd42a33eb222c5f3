package dev.firesteel.monitoring.application;

import com.fasterxml.jackson.databind.JsonNode;
import dev.firesteel.common.Hosts;
import dev.firesteel.core.env.SparkEnv;
import dev.firesteel.core.events.ServiceContext;
import dev.firesteel.core.scheduler.SchedulerEvent.ExecutorAdded;
import dev.firesteel.monitoring.http.HttpException;
import dev.firesteel.monitoring.http.HttpRequest;
import dev.firesteel.monitoring.status.ApplicationStatus;
import dev.firesteel.monitoring.status.ExecutorStatus;
import dev.firesteel.monitoring.status.JobStatus;
import dev.firesteel.monitoring.status.StageStatus;
import dev.firesteel.monitoring.status.TaskStatus;
import dev.firesteel.monitoring.ui.Json;
import dev.firesteel.monitoring.ui.Query;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.EnumUtils;

/** Answers one request to {@code /api/v1/applications}: finds, filters and pages what it names. */
record RestApi(ServiceContext context, ApplicationStatus status, HttpRequest request, long now) {
  static final int DEFAULT_TASKS = 20;
  static final int MOST_TASKS = 10_000;

  private enum Phase {
    RUNNING,
    COMPLETED
  }

  JsonNode applications() {
    return Json.array(
        inState(List.of(status), Phase.class, any -> Phase.RUNNING), any -> application());
  }

  JsonNode application() {
    return RestForms.application(status, context.sparkVersion(), now);
  }

  JsonNode jobs() {
    return Json.array(
        inState(status.jobs(), JobStatus.State.class, JobStatus::state), RestForms::job);
  }

  JsonNode job() {
    return RestForms.job(status.job(id("job")).orElseThrow(() -> unknown("job")));
  }

  JsonNode stages() {
    return Json.array(
        inState(status.stages().all(), StageStatus.State.class, StageStatus::state),
        RestForms::stage);
  }

  JsonNode attempts() {
    List<StageStatus> attempts = status.stages().attemptsOf(id("stage"));
    if (attempts.isEmpty()) {
      throw unknown("stage");
    }
    return Json.array(attempts, RestForms::stage);
  }

  JsonNode stage() {
    return RestForms.stage(attempt());
  }

  JsonNode taskList() {
    Query query = Query.of(request);
    long length = query.number("length", DEFAULT_TASKS);
    List<TaskStatus> tasks =
        new ArrayList<>(inState(attempt().tasks(), TaskStatus.State.class, TaskStatus::state));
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
    return executors(status.liveExecutors());
  }

  JsonNode allExecutors() {
    return executors(status.executors());
  }

  JsonNode datasets() {
    return Json.array(status.storage().all(), cached -> RestForms.dataset(cached, status));
  }

  JsonNode dataset() {
    return RestForms.dataset(
        status.storage().find(id("rdd")).orElseThrow(() -> unknown("rdd")), status);
  }

  /** Programs count executors as this list's length less one, so the driver is always on it. */
  private JsonNode executors(List<ExecutorStatus> executors) {
    List<ExecutorStatus> listed = new ArrayList<>(executors);
    if (status.executor("driver").isEmpty()) {
      String host = context.settings().get(SparkEnv.DRIVER_HOST).orElse(Hosts.LOOPBACK);
      listed.add(
          0,
          new ExecutorStatus(
              new ExecutorAdded(
                  "driver", host, 0, 0, 0, 0, context.resources(), Map.of(), status.startTime())));
    }
    Map<String, Long> blocks = status.storage().blocksByExecutor();
    return Json.array(
        listed, executor -> RestForms.executor(executor, blocks.getOrDefault(executor.id(), 0L)));
  }

  private StageStatus attempt() {
    return status.stages().find(id("stage"), id("attempt")).orElseThrow(() -> unknown("stage"));
  }

  private <T, S extends Enum<S>> List<T> inState(
      List<T> items, Class<S> states, Function<T, S> stateOf) {
    Optional<String> wanted = request.parameter("status");
    if (wanted.isEmpty()) {
      return items;
    }
    S state = EnumUtils.getEnumIgnoreCase(states, wanted.get());
    if (state == null) {
      throw new HttpException(
          400, "status must be one of " + Arrays.toString(states.getEnumConstants()) + ".");
    }
    return items.stream().filter(item -> stateOf.apply(item) == state).toList();
  }

  private int id(String name) {
    return Query.id(name, request.variable(name));
  }

  private HttpException unknown(String name) {
    return new HttpException(404, "unknown " + name + ": " + request.variable(name));
  }
}
