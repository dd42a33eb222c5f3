package dev.firesteel.deploy.ui;

import dev.firesteel.common.LogTail;
import dev.firesteel.common.Setting;
import dev.firesteel.core.cluster.ApplicationOutcome;
import dev.firesteel.deploy.protocol.MasterSnapshot;
import dev.firesteel.deploy.protocol.MasterSnapshot.ApplicationSummary;
import dev.firesteel.deploy.protocol.MasterSnapshot.DriverSummary;
import dev.firesteel.deploy.protocol.MasterSnapshot.ExecutorSummary;
import dev.firesteel.deploy.protocol.MasterSnapshot.WorkerSummary;
import dev.firesteel.deploy.protocol.Resources;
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
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The whole cluster, and one application on it. */
record MasterPages(MasterSnapshot master, boolean canKill, Optional<String> historyUrl, long now) {
  static final Setting<Optional<String>> HISTORY_URL =
      Setting.optionalString("spark.master.ui.historyServerUrl")
          .describedAs(
              "The history server to which the Master links ended applications, such as http://host:18080.");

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
        allApplications()
            .filter(known -> known.id().equals(id))
            .findFirst()
            .orElseThrow(
                () ->
                    new HttpException(
                        404,
                        "This Master knows no application "
                            + id
                            + ". It forgets ended ones when it restarts, and beyond spark.deploy.retainedApplications."));
    boolean active = master.activeApplications().contains(application);
    List<Block> blocks = new ArrayList<>();
    blocks.add(
        Facts.line()
            .add("Id", id)
            .add("User", application.user())
            .add("Submitted", Formats.time(application.startTime()))
            .add("Driver", driverOf(application))
            .add(
                "Driver's logs",
                allDrivers()
                    .filter(driver -> application.driverId().equals(Optional.of(driver.id())))
                    .findAny()
                    .map(this::logs)
                    .orElse(Cell.EMPTY))
            .add("Web UI", webUi(application)));
    if (!noteOn(application).isEmpty()) {
      blocks.add(new Notice("", LogTail.removeFrom(noteOn(application))));
    }
    if (!active && historyUrl.isEmpty()) {
      blocks.add(
          Facts.line()
              .add(
                  "History",
                  "Run bin/spark-history on the driver's host, or set "
                      + HISTORY_URL
                      + " to have a link here."));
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
            state(application),
            kill(active, KILL_APPLICATION, "application", id, application.name())),
        blocks);
  }

  private Table<ExecutorSummary> executors(ApplicationSummary application) {
    return new Table<>("Executors", application.executors())
        .text("Id", ExecutorSummary::id)
        .cell("Worker", executor -> workerLinks().to(executor.worker()))
        .cell(
            "State",
            executor -> Cell.state(executor.state()).withNote(Formats.headline(executor.note())))
        .quantity("Cores", executor -> executor.resources().cores(), Formats::count)
        .quantity("Memory", executor -> executor.resources().memoryMiB(), Formats::mebibytes)
        .text("Resources", executor -> Formats.addresses(executor.resources().addresses()))
        .cell(
            "Logs",
            executor ->
                workerLinks()
                    .toLogsOn(
                        executor.worker(),
                        url -> LogExcerpt.ofExecutor(url, application.id(), executor.id())));
  }

  private Table<WorkerSummary> workers() {
    return new Table<>("Workers", master.workers())
        .cell("Worker", worker -> workerLinks().to(worker.description()))
        .cell("State", MasterPages::state)
        .text("Address", worker -> worker.description().address())
        .cell("Cores in use", worker -> share(worker, Resources::cores, Formats::count))
        .cell("Memory in use", worker -> share(worker, Resources::memoryMiB, Formats::mebibytes))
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
            application -> state(application).withNote(Formats.headline(noteOn(application))))
        .cell("Driver", MasterPages::driverOf)
        .text("User", ApplicationSummary::user)
        .text("Submitted", application -> Formats.time(application.startTime()))
        .quantity("Duration", application -> millis(application, now), Formats::duration)
        .quantity("Cores", ApplicationSummary::cores, Formats::count)
        .quantity(
            "Executor memory",
            application -> application.perExecutor().memoryMiB(),
            Formats::mebibytes)
        .cell("", this::webUi)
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
        .cell("Logs", this::logs)
        .cell("Application", this::applicationOf)
        .cell("Worker", driver -> driver.worker().map(workerLinks()::to).orElse(Cell.EMPTY))
        .text("Submitted", driver -> Formats.time(driver.submitTime()))
        .sparse("Attempts", driver -> driver.supervised() ? driver.attempts() : 0, Formats::count)
        .quantity("Cores", driver -> driver.demand().cores(), Formats::count)
        .quantity("Memory", driver -> driver.demand().memoryMiB(), Formats::mebibytes)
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

  private static Cell share(
      WorkerSummary worker, ToLongFunction<Resources> amount, LongFunction<String> format) {
    return worker.state() == MasterSnapshot.WorkerStatus.DEAD
        ? Cell.EMPTY
        : Cell.share(
            amount.applyAsLong(worker.used()),
            amount.applyAsLong(worker.description().offered()),
            format);
  }

  private static Cell state(WorkerSummary worker) {
    return worker.state() == MasterSnapshot.WorkerStatus.DEAD && worker.loss().isEmpty()
        ? Cell.state("STOPPED")
        : Cell.state(worker.state()).withNote(worker.loss().orElse(""));
  }

  private static Cell state(ApplicationSummary application) {
    return application
        .outcome()
        .map(outcome -> Cell.state(outcome.kind()))
        .orElse(Cell.state(application.state()));
  }

  private static String noteOn(ApplicationSummary application) {
    return application.outcome().map(ApplicationOutcome::reason).orElse(application.note());
  }

  private Cell webUi(ApplicationSummary application) {
    Optional<Cell> link =
        application.endTime().isEmpty()
            ? application.webUiUrl().map(url -> Cell.link("Jobs", url))
            : historyUrl.map(
                url ->
                    Cell.link(
                        "History",
                        StringUtils.stripEnd(url, "/") + "/history/" + application.id()));
    return link.orElse(Cell.EMPTY);
  }

  private static Cell driverOf(ApplicationSummary application) {
    return application.driverId().map(Cell::text).orElse(Cell.EMPTY);
  }

  /** The last that it has made. */
  private Cell applicationOf(DriverSummary driver) {
    return allApplications()
        .filter(application -> application.driverId().equals(Optional.of(driver.id())))
        .max(Comparator.comparingLong(ApplicationSummary::startTime))
        .map(
            application ->
                Cell.link(application.id(), Link.address("/app/", "appId", application.id())))
        .orElse(Cell.EMPTY);
  }

  private Cell logs(DriverSummary driver) {
    return driver
        .worker()
        .map(worker -> workerLinks().toLogsOn(worker, url -> LogExcerpt.ofDriver(url, driver.id())))
        .orElse(Cell.EMPTY);
  }

  private WorkerLinks workerLinks() {
    return new WorkerLinks(master.workers());
  }

  private Stream<ApplicationSummary> allApplications() {
    return Stream.concat(
        master.activeApplications().stream(), master.completedApplications().stream());
  }

  private Stream<DriverSummary> allDrivers() {
    return Stream.concat(master.activeDrivers().stream(), master.completedDrivers().stream());
  }

  private static <T> List<T> newestFirst(List<T> items, ToLongFunction<T> time) {
    return items.stream().sorted(Comparator.comparingLong(time).reversed()).toList();
  }
}
