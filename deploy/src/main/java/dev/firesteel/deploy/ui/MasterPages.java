package dev.firesteel.deploy.ui;

import dev.firesteel.common.LogTail;
import dev.firesteel.deploy.protocol.MasterSnapshot;
import dev.firesteel.deploy.protocol.MasterSnapshot.ApplicationSummary;
import dev.firesteel.deploy.protocol.MasterSnapshot.DriverSummary;
import dev.firesteel.deploy.protocol.MasterSnapshot.ExecutorSummary;
import dev.firesteel.deploy.protocol.MasterSnapshot.WorkerSummary;
import dev.firesteel.deploy.protocol.WorkerDescription;
import dev.firesteel.monitoring.http.HttpException;
import dev.firesteel.monitoring.ui.Block;
import dev.firesteel.monitoring.ui.Cell;
import dev.firesteel.monitoring.ui.Facts;
import dev.firesteel.monitoring.ui.Formats;
import dev.firesteel.monitoring.ui.Link;
import dev.firesteel.monitoring.ui.Notice;
import dev.firesteel.monitoring.ui.Page;
import dev.firesteel.monitoring.ui.Query;
import dev.firesteel.monitoring.ui.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The whole cluster, and one application on it. */
record MasterPages(MasterSnapshot master, boolean canKill, long now) {
  static final String KILL_APPLICATION = "/app/kill";
  static final String KILL_DRIVER = "/driver/kill";

  static long millis(ApplicationSummary application, long now) {
    return Math.max(0, application.endTime().orElse(now) - application.startTime());
  }

  Page cluster(Query query) {
    Capacity capacity = Capacity.of(master);
    List<Block> blocks = new ArrayList<>();
    blocks.add(Facts.line().add("Master", master.url()));
    if (master.status() == MasterSnapshot.Status.STANDBY) {
      blocks.add(new Notice("This Master stands by.", "The leader's page shows the cluster."));
      return new Page("Cluster", List.of(Cell.state(master.status())), blocks);
    }
    blocks.add(
        Facts.tiles()
            .add("Live Workers", Formats.count(capacity.workers().size()))
            .add("Cores in use", Cell.share(capacity.coresUsed(), capacity.cores(), Formats::count))
            .add(
                "Memory in use",
                Cell.share(capacity.memoryUsedMiB(), capacity.memoryMiB(), Formats::mebibytes))
            .add("Applications", Formats.count(master.activeApplications().size()))
            .add("Drivers", Formats.count(master.activeDrivers().size())));
    blocks.add(workers().paged(query));
    blocks.add(applications("Applications", master.activeApplications(), true).paged(query));
    if (!master.activeDrivers().isEmpty()) {
      blocks.add(drivers("Drivers", master.activeDrivers()).paged(query));
    }
    blocks.add(
        applications("Ended applications", master.completedApplications(), false).paged(query));
    if (!master.completedDrivers().isEmpty()) {
      blocks.add(drivers("Ended drivers", master.completedDrivers()).paged(query));
    }
    return new Page("Cluster", List.of(Cell.state(master.status())), blocks);
  }

  Page application(Query query) {
    String id = query.required("appId");
    ApplicationSummary application =
        Stream.concat(master.activeApplications().stream(), master.completedApplications().stream())
            .filter(known -> known.id().equals(id))
            .findFirst()
            .orElseThrow(() -> new HttpException(404, "unknown app: " + id));
    boolean active = master.activeApplications().contains(application);
    List<Block> blocks = new ArrayList<>();
    blocks.add(
        Facts.line()
            .add("Id", id)
            .add("User", application.user())
            .add("Submitted", Formats.time(application.startTime()))
            .add(
                "Jobs",
                application
                    .webUiUrl()
                    .filter(url -> active)
                    .map(url -> Cell.link(url, url))
                    .orElse(Cell.EMPTY)));
    if (!application.note().isEmpty()) {
      blocks.add(new Notice("", LogTail.removeFrom(application.note())));
    }
    blocks.add(
        Facts.tiles()
            .add("Duration", Formats.duration(millis(application, now)))
            .add(
                "Cores",
                Cell.text(application.cores())
                    .withNote(application.maxCores().map(most -> "at most " + most).orElse("")))
            .add(
                "Memory for each executor",
                Formats.mebibytes(application.perExecutor().memoryMiB())));
    blocks.add(executors(application).paged(query));
    return new Page(
        application.name(),
        List.of(
            Cell.state(application.state()),
            kill(active, KILL_APPLICATION, "application", id, application.name())),
        blocks);
  }

  private static Table<ExecutorSummary> executors(ApplicationSummary application) {
    return new Table<>("Executors", application.executors())
        .text("Id", ExecutorSummary::id)
        .cell(
            "Worker",
            executor -> Cell.link(executor.workerId(), executor.workerWebUiUrl().orElse("")))
        .cell("State", executor -> Cell.state(executor.state()))
        .quantity("Cores", executor -> executor.resources().cores(), Formats::count)
        .quantity("Memory", executor -> executor.resources().memoryMiB(), Formats::mebibytes)
        .text("Resources", executor -> Formats.addresses(executor.resources().addresses()))
        .cell(
            "Logs",
            executor ->
                executor
                    .workerWebUiUrl()
                    .map(url -> LogExcerpt.ofExecutor(url, application.id(), executor.id()))
                    .orElse(Cell.EMPTY));
  }

  private Table<WorkerSummary> workers() {
    return new Table<>("Workers", master.workers())
        .cell("Worker", worker -> link(worker.description()))
        .text("Address", worker -> worker.description().address())
        .cell("State", worker -> Cell.state(worker.state()))
        .cell(
            "Cores in use",
            worker ->
                Cell.share(
                    worker.used().cores(), worker.description().offered().cores(), Formats::count))
        .cell(
            "Memory in use",
            worker ->
                Cell.share(
                    worker.used().memoryMiB(),
                    worker.description().offered().memoryMiB(),
                    Formats::mebibytes))
        .text("Resources", worker -> Formats.addresses(worker.description().offered().addresses()));
  }

  private Table<ApplicationSummary> applications(
      String title, List<ApplicationSummary> applications, boolean active) {
    return new Table<>(title, newestFirst(applications, ApplicationSummary::startTime))
        .cell(
            "Application",
            application ->
                Cell.link(application.name(), Link.address("/app/", "appId", application.id()))
                    .withNote(application.id()))
        .cell(
            "State",
            application ->
                Cell.state(application.state()).withNote(Formats.headline(application.note())))
        .text("User", ApplicationSummary::user)
        .text("Submitted", application -> Formats.time(application.startTime()))
        .quantity("Duration", application -> millis(application, now), Formats::duration)
        .quantity("Cores", ApplicationSummary::cores, Formats::count)
        .quantity(
            "Executor memory",
            application -> application.perExecutor().memoryMiB(),
            Formats::mebibytes)
        .cell(
            "",
            application ->
                application
                    .webUiUrl()
                    .filter(url -> active)
                    .map(url -> Cell.link("Jobs", url))
                    .orElse(Cell.EMPTY))
        .cell(
            "",
            application ->
                kill(
                    active, KILL_APPLICATION, "application", application.id(), application.name()));
  }

  private Table<DriverSummary> drivers(String title, List<DriverSummary> drivers) {
    return new Table<>(title, newestFirst(drivers, DriverSummary::submitTime))
        .cell("Driver", driver -> Cell.text(driver.mainClass()).withNote(driver.id()))
        .cell(
            "State", driver -> Cell.state(driver.state()).withNote(Formats.headline(driver.note())))
        .cell("Worker", driver -> driver.worker().map(MasterPages::link).orElse(Cell.EMPTY))
        .text("Submitted", driver -> Formats.time(driver.submitTime()))
        .sparse("Attempts", driver -> driver.supervised() ? driver.attempts() : 0, Formats::count)
        .quantity("Cores", driver -> driver.demand().cores(), Formats::count)
        .quantity("Memory", driver -> driver.demand().memoryMiB(), Formats::mebibytes)
        .cell(
            "Logs",
            driver ->
                driver
                    .worker()
                    .flatMap(WorkerDescription::webUiUrl)
                    .map(url -> LogExcerpt.ofDriver(url, driver.id()))
                    .orElse(Cell.EMPTY))
        .cell(
            "",
            driver ->
                kill(
                    !driver.state().hasEnded(),
                    KILL_DRIVER,
                    "driver",
                    driver.id(),
                    driver.mainClass()));
  }

  private Cell kill(boolean active, String address, String what, String id, String name) {
    return canKill && active ? Cell.kill(address, what, id, name) : Cell.EMPTY;
  }

  private static Cell link(WorkerDescription worker) {
    return Cell.link(worker.id(), worker.webUiUrl().orElse(""));
  }

  private static <T> List<T> newestFirst(List<T> items, ToLongFunction<T> time) {
    return items.stream().sorted(Comparator.comparingLong(time).reversed()).toList();
  }
}
