package dev.firesteel.monitoring.application;

import dev.firesteel.monitoring.http.HttpRequest;
import dev.firesteel.monitoring.status.ApplicationHeader;
import dev.firesteel.monitoring.status.Environment;
import dev.firesteel.monitoring.ui.Json;
import dev.firesteel.monitoring.ui.Query;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

/** The answer of {@code /api/v1/applications}. */
public final class ApplicationList {
  /**
   * One run of an application.
   *
   * @param attemptId "" unless a cluster manager may restart its driver
   * @param endTime 0 if it has not ended
   */
  public record Attempt(
      String id,
      String attemptId,
      String name,
      String user,
      String sparkVersion,
      long startTime,
      long endTime,
      long lastUpdated) {
    public static Attempt of(ApplicationHeader header, long endTime, long lastUpdated) {
      Environment environment = header.environment();
      return new Attempt(
          header.id(),
          header.attemptId(),
          header.name(),
          environment.user(),
          environment.sparkVersion(),
          header.startTime(),
          endTime,
          lastUpdated);
    }
  }

  private enum Phase {
    RUNNING,
    COMPLETED
  }

  private ApplicationList() {}

  public static JsonNode json(List<Attempt> newestFirst, HttpRequest request) {
    Map<String, List<Attempt>> byApplication =
        newestFirst.stream()
            .collect(Collectors.groupingBy(Attempt::id, LinkedHashMap::new, Collectors.toList()));
    List<List<Attempt>> wanted =
        RestApi.inStates(
            request,
            List.copyOf(byApplication.values()),
            Phase.class,
            attempts -> attempts.get(0).endTime == 0 ? Phase.RUNNING : Phase.COMPLETED);
    long limit = Query.of(request).number("limit", Long.MAX_VALUE);
    return Json.array(wanted.stream().limit(limit).toList(), ApplicationList::jsonOfOne);
  }

  public static JsonNode jsonOfOne(List<Attempt> attempts) {
    return Json.object()
        .put("id", attempts.get(0).id)
        .put("name", attempts.get(0).name)
        .set("attempts", Json.array(attempts, ApplicationList::jsonOf));
  }

  private static JsonNode jsonOf(Attempt attempt) {
    long endTime = attempt.endTime == 0 ? -1 : attempt.endTime;
    ObjectNode json = Json.object();
    RestForms.putText(json, "attemptId", attempt.attemptId);
    return json.put("startTime", RestForms.date(attempt.startTime))
        .put("endTime", RestForms.date(endTime))
        .put("lastUpdated", RestForms.date(attempt.lastUpdated))
        .put("duration", Math.max(attempt.endTime, attempt.lastUpdated) - attempt.startTime)
        .put("sparkUser", attempt.user)
        .put("completed", attempt.endTime != 0)
        .put("appSparkVersion", attempt.sparkVersion)
        .put("startTimeEpoch", attempt.startTime)
        .put("endTimeEpoch", endTime)
        .put("lastUpdatedEpoch", attempt.lastUpdated);
  }
}
