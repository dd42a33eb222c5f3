package dev.firesteel.deploy.ui;

import dev.firesteel.deploy.protocol.DriverState;
import dev.firesteel.deploy.protocol.MasterSnapshot;
import dev.firesteel.deploy.protocol.MasterSnapshot.ApplicationSummary;
import dev.firesteel.deploy.protocol.MasterSnapshot.DriverSummary;
import dev.firesteel.deploy.protocol.MasterSnapshot.WorkerSummary;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.deploy.protocol.WorkerDescription;
import dev.firesteel.deploy.protocol.WorkerSnapshot;
import dev.firesteel.deploy.protocol.WorkerSnapshot.ProcessSummary;
import dev.firesteel.monitoring.ui.Formats;
import dev.firesteel.monitoring.ui.Json;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

/** Spark's {@code /json} documents. Memory is in MiB. */
final class ClusterJson {
  private ClusterJson() {}

  static ObjectNode master(MasterSnapshot master, long now) {
    Capacity capacity = Capacity.of(master);
    ObjectNode json = Json.object().put("url", master.url());
    json.set("workers", Json.array(master.workers(), ClusterJson::worker));
    withCapacity(json.put("aliveworkers", capacity.workers().size()), capacity);
    json.set(
        "resources",
        Json.array(
            capacity.workers(),
            worker -> Json.resources(worker.description().offered().addresses())));
    json.set(
        "resourcesused",
        Json.array(capacity.workers(), worker -> Json.resources(worker.used().addresses())));
    json.set(
        "activeapps",
        Json.array(master.activeApplications(), application -> application(application, now)));
    json.set(
        "completedapps",
        Json.array(master.completedApplications(), application -> application(application, now)));
    json.set("activedrivers", Json.array(master.activeDrivers(), ClusterJson::driver));
    json.set("completeddrivers", Json.array(master.completedDrivers(), ClusterJson::driver));
    return json.put("status", master.status().name());
  }

  static JsonNode utilization(MasterSnapshot master) {
    Capacity capacity = Capacity.of(master);
    long waiting =
        master.activeDrivers().stream()
            .filter(driver -> driver.state() == DriverState.SUBMITTED)
            .count();
    return withCapacity(Json.object().put("waitingDrivers", waiting), capacity)
        .put("coresutilization", Formats.percent(capacity.coresUsed(), capacity.cores()))
        .put("memoryutilization", Formats.percent(capacity.memoryUsedMiB(), capacity.memoryMiB()));
  }

  static JsonNode worker(WorkerSnapshot worker) {
    ObjectNode json =
        Json.object()
            .put("id", worker.description().id())
            .put("masterurl", worker.masterUrl().orElse(""))
            .put("masterwebuiurl", worker.masterWebUiUrl().orElse(""));
    putResources(json, "", worker.description().offered());
    putResources(json, "used", worker.used());
    json.set("executors", Json.array(worker.executors(), ClusterJson::executor));
    return json.set(
        "finishedexecutors", Json.array(worker.finishedExecutors(), ClusterJson::executor));
  }

  private static JsonNode worker(WorkerSummary worker) {
    WorkerDescription description = worker.description();
    ObjectNode json =
        Json.object()
            .put("id", description.id())
            .put("host", description.address().host())
            .put("port", description.address().port())
            .put("webuiaddress", description.webUiUrl().orElse(""));
    putResources(json, "", description.offered());
    putResources(json, "used", worker.used());
    putResources(json, "free", description.offered().minus(worker.used()));
    return json.put("state", worker.state().name()).put("lastheartbeat", worker.lastHeartbeat());
  }

  private static JsonNode application(ApplicationSummary application, long now) {
    ObjectNode json =
        Json.object()
            .put("id", application.id())
            .put("starttime", application.startTime())
            .put("name", application.name())
            .put("cores", application.cores())
            .put("user", application.user());
    return withDemand(
            json, application.perExecutor().memoryMiB(), application.perExecutor().amounts())
        .put("submitdate", new Date(application.startTime()).toString())
        .put("state", application.state().name())
        .put("duration", MasterPages.millis(application, now));
  }

  private static JsonNode driver(DriverSummary driver) {
    ObjectNode json =
        Json.object()
            .put("id", driver.id())
            .put("starttime", Long.toString(driver.submitTime()))
            .put("state", driver.state().name());
    putResources(
        json,
        "",
        new Resources(driver.demand().cores(), driver.demand().memoryMiB(), driver.addresses()));
    return json.put("submitdate", new Date(driver.submitTime()).toString())
        .put("worker", driver.worker().map(WorkerDescription::id).orElse("None"))
        .put("mainclass", driver.mainClass());
  }

  /** Spark's {@code command} is left out: it holds settings, and this needs no token. */
  private static JsonNode executor(ProcessSummary executor) {
    Resources held = executor.resources();
    ObjectNode json =
        Json.object()
            .put("id", executor.number())
            .put("memory", held.memoryMiB())
            .put("appid", executor.ownerId());
    json.set("resources", Json.resources(held.addresses()));
    Map<String, Integer> amounts = new TreeMap<>();
    held.addresses().forEach((name, addresses) -> amounts.put(name, addresses.size()));
    withDemand(
            json.putObject("appdesc").put("name", executor.name()).put("cores", held.cores()),
            held.memoryMiB(),
            amounts)
        .put("user", executor.user());
    return json;
  }

  private static ObjectNode withDemand(
      ObjectNode json, int memoryMiB, Map<String, Integer> amounts) {
    for (String suffix : List.of("perexecutor", "perslave")) {
      json.put("memory" + suffix, memoryMiB);
      json.set(
          "resources" + suffix,
          Json.array(
              amounts.entrySet(),
              amount ->
                  Json.object().put("name", amount.getKey()).put("amount", amount.getValue())));
    }
    return json;
  }

  private static ObjectNode withCapacity(ObjectNode json, Capacity capacity) {
    return json.put("cores", capacity.cores())
        .put("coresused", capacity.coresUsed())
        .put("memory", capacity.memoryMiB())
        .put("memoryused", capacity.memoryUsedMiB());
  }

  private static void putResources(ObjectNode json, String suffix, Resources resources) {
    json.put("cores" + suffix, resources.cores()).put("memory" + suffix, resources.memoryMiB());
    json.set("resources" + suffix, Json.resources(resources.addresses()));
  }
}
