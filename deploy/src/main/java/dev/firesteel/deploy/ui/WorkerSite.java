package dev.firesteel.deploy.ui;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.deploy.protocol.WorkerMessage;
import dev.firesteel.deploy.protocol.WorkerSnapshot;
import dev.firesteel.deploy.protocol.WorkerSnapshot.ProcessSummary;
import dev.firesteel.monitoring.http.HttpException;
import dev.firesteel.monitoring.http.HttpResponse;
import dev.firesteel.monitoring.http.HttpService;
import dev.firesteel.monitoring.http.Routes;
import dev.firesteel.monitoring.ui.Block;
import dev.firesteel.monitoring.ui.Cell;
import dev.firesteel.monitoring.ui.Facts;
import dev.firesteel.monitoring.ui.Formats;
import dev.firesteel.monitoring.ui.Json;
import dev.firesteel.monitoring.ui.Link;
import dev.firesteel.monitoring.ui.Page;
import dev.firesteel.monitoring.ui.Query;
import dev.firesteel.monitoring.ui.Site;
import dev.firesteel.monitoring.ui.Table;
import dev.firesteel.rpc.RpcEndpointRef;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Spark's paths on a Worker's web port. */
public final class WorkerSite {
  private final RpcEndpointRef<WorkerMessage> worker;

  private WorkerSite(RpcEndpointRef<WorkerMessage> worker) {
    this.worker = worker;
  }

  /** Returns at once. */
  public static HttpService start(
      String host,
      int port,
      Settings settings,
      SecurityManager security,
      RpcEndpointRef<WorkerMessage> worker) {
    return HttpService.start(
        "WorkerUI", host, port, settings, security, new WorkerSite(worker)::routes);
  }

  private Routes routes() {
    Site site = new Site("Worker", new Link("Processes", "/"));
    return site.routes()
        .status("/", site.page(this::page))
        .status("/json", request -> Json.response(ClusterJson.worker(snapshot())))
        .status("/metrics/prometheus", Site.metrics(() -> ClusterMetrics.ofWorker(snapshot())))
        .confidential("/logPage", site.page(this::logPage))
        .confidential("/log", request -> HttpResponse.text(log(Query.of(request)).text()));
  }

  private Page page(Query query) {
    WorkerSnapshot snapshot = snapshot();
    Resources offered = snapshot.description().offered();
    List<Block> blocks = new ArrayList<>();
    blocks.add(
        Facts.line()
            .add("Address", snapshot.description().address().toString())
            .add(
                "Master",
                Cell.link(
                    snapshot.masterUrl().orElse("none yet"), snapshot.masterWebUiUrl().orElse("")))
            .add("Resources", Formats.addresses(offered.addresses())));
    blocks.add(
        Facts.tiles()
            .add(
                "Cores in use",
                Cell.share(snapshot.used().cores(), offered.cores(), Formats::count))
            .add(
                "Memory in use",
                Cell.share(snapshot.used().memoryMiB(), offered.memoryMiB(), Formats::mebibytes))
            .add("Executors", Formats.count(snapshot.executors().size()))
            .add("Drivers", Formats.count(snapshot.drivers().size())));
    blocks.add(executors("Executors", snapshot.executors()).paged(query));
    if (!snapshot.drivers().isEmpty()) {
      blocks.add(drivers("Drivers", snapshot.drivers()).paged(query));
    }
    blocks.add(executors("Ended executors", snapshot.finishedExecutors()).paged(query));
    if (!snapshot.finishedDrivers().isEmpty()) {
      blocks.add(drivers("Ended drivers", snapshot.finishedDrivers()).paged(query));
    }
    return new Page(
        snapshot.description().id(),
        List.of(Cell.state(snapshot.draining() ? "DECOMMISSIONED" : "ALIVE")),
        blocks);
  }

  private static Table<ProcessSummary> executors(String title, List<ProcessSummary> executors) {
    return processes(title, "Application", "Executor", executors)
        .cell("Logs", executor -> LogExcerpt.ofExecutor("", executor.ownerId(), executor.number()));
  }

  private static Table<ProcessSummary> drivers(String title, List<ProcessSummary> drivers) {
    return processes(title, "Driver", "Attempt", drivers)
        .cell("Logs", driver -> LogExcerpt.ofDriver("", driver.ownerId()));
  }

  private static Table<ProcessSummary> processes(
      String title, String owner, String number, List<ProcessSummary> processes) {
    Comparator<ProcessSummary> oldestFirst =
        Comparator.comparing(ProcessSummary::ownerId).thenComparingInt(ProcessSummary::number);
    return new Table<>(title, processes.stream().sorted(oldestFirst.reversed()).toList())
        .cell(owner, process -> Cell.text(process.name()).withNote(process.ownerId()))
        .text(number, ProcessSummary::number)
        .cell(
            "State",
            process -> Cell.state(process.state()).withNote(Formats.headline(process.note())))
        .text("User", ProcessSummary::user)
        .quantity("Cores", process -> process.resources().cores(), Formats::count)
        .quantity("Memory", process -> process.resources().memoryMiB(), Formats::mebibytes)
        .text("Resources", process -> Formats.addresses(process.resources().addresses()));
  }

  private Page logPage(Query query) {
    LogExcerpt excerpt = log(query);
    String process =
        query.text("driverId").orElseGet(() -> "executor " + query.required("executorId"));
    return Page.of(
        query.required("logType") + " of " + process,
        Facts.line().add("Application", query.text("appId").orElse("")),
        excerpt);
  }

  /** No path is made from what the client sent: the Worker names the file, or does not. */
  private LogExcerpt log(Query query) {
    String stream = query.required("logType");
    WorkerMessage.LogFileRequest request =
        query
            .text("driverId")
            .map(id -> new WorkerMessage.LogFileRequest(id, Optional.empty(), stream))
            .orElseGet(
                () ->
                    new WorkerMessage.LogFileRequest(
                        query.required("appId"), Optional.of(query.id("executorId")), stream));
    return worker
        .ask(request)
        .join()
        .flatMap(file -> LogExcerpt.read(Path.of(file), query))
        .orElseThrow(() -> new HttpException(404, "This Worker has no such log."));
  }

  private WorkerSnapshot snapshot() {
    return worker.ask(new WorkerMessage.WorkerSnapshotRequest()).join();
  }
}
