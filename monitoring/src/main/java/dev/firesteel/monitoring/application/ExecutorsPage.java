package dev.firesteel.monitoring.application;

import dev.firesteel.core.scheduler.events.ExecutorStatus;
import dev.firesteel.monitoring.status.ApplicationStatus;
import dev.firesteel.monitoring.ui.Cell;
import dev.firesteel.monitoring.ui.Facts;
import dev.firesteel.monitoring.ui.Formats;
import dev.firesteel.monitoring.ui.Link;
import dev.firesteel.monitoring.ui.Page;
import dev.firesteel.monitoring.ui.Query;
import dev.firesteel.monitoring.ui.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** The executors, live and lost. */
record ExecutorsPage(ApplicationStatus status) {
  Page page(Query query) {
    List<ExecutorStatus> live = status.store().liveExecutors();
    Table<ExecutorStatus> table =
        new Table<>("Executors", status.store().executors())
            .cell("Executor", executor -> Cell.text(executor.id()).withNote(executor.hostPort()))
            .cell("State", this::state)
            .cell(
                "Busy task slots",
                executor -> executor.isActive() ? busySlots(List.of(executor)) : Cell.EMPTY)
            .text("Resources", executor -> Formats.addresses(executor.added().resources()))
            .quantity("Succeeded", executor -> executor.tally().succeeded(), Formats::count)
            .sparse("Failed", executor -> executor.tally().failed(), Formats::count)
            .quantity("Time in tasks", executor -> executor.tally().millis(), Formats::duration)
            .sparse("GC time", executor -> executor.tally().usage().gcMillis(), Formats::duration)
            .sparse("In memory", ExecutorStatus::memoryUsed, Formats::bytes)
            .sparse("On disk", ExecutorStatus::diskUsed, Formats::bytes);
    return Page.of(
        "Executors",
        Facts.tiles()
            .add("Live executors", Formats.count(live.size()))
            .add("Cores", Formats.count(sum(live, executor -> executor.added().cores())))
            .add("Busy task slots", busySlots(live))
            .add("Cached in memory", cached(live))
            .add("Cached on disk", Formats.bytes(sum(live, ExecutorStatus::diskUsed))),
        Measure.addColumns(table, Measure.TRAFFIC, executor -> executor.tally().usage())
            .cell("Logs", ExecutorsPage::logs)
            .paged(query));
  }

  static Cell busySlots(List<ExecutorStatus> executors) {
    return Cell.share(
        sum(executors, executor -> executor.tally().active()),
        sum(executors, executor -> executor.added().slots()),
        Formats::count);
  }

  static Cell logs(ExecutorStatus executor) {
    return Cell.links(logLinks(executor));
  }

  static List<Link> logLinks(ExecutorStatus executor) {
    List<Link> links = new ArrayList<>();
    new TreeMap<>(executor.added().logUrls())
        .descendingMap()
        .forEach((name, address) -> links.add(new Link(name, address)));
    return links;
  }

  static long sum(List<ExecutorStatus> executors, ToLongFunction<ExecutorStatus> amount) {
    return executors.stream().mapToLong(amount).sum();
  }

  private static Cell cached(List<ExecutorStatus> executors) {
    return Cell.share(
        sum(executors, ExecutorStatus::memoryUsed),
        sum(executors, executor -> executor.added().storageBytes()),
        Formats::bytes);
  }

  private Cell state(ExecutorStatus executor) {
    return executor
        .removal()
        .map(removed -> Cell.state("REMOVED").withNote(Formats.headline(removed.reason())))
        .orElse(Cell.state(status.endTime() == 0 ? "ALIVE" : "ENDED"));
  }
}
