package dev.firesteel.monitoring.application;

import dev.firesteel.monitoring.http.HttpException;
import dev.firesteel.monitoring.status.ApplicationStatus;
import dev.firesteel.monitoring.status.ExecutorStatus;
import dev.firesteel.monitoring.status.Storage;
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

/** The executors, and what they have cached. */
record ExecutorPages(ApplicationStatus status) {
  Page executors(Query query) {
    List<ExecutorStatus> live = status.liveExecutors();
    Table<ExecutorStatus> table =
        new Table<>("Executors", status.executors())
            .cell("Executor", executor -> Cell.text(executor.id()).withNote(executor.hostPort()))
            .cell("State", ExecutorPages::state)
            .cell(
                "Busy task slots",
                executor -> executor.isActive() ? busySlots(List.of(executor)) : Cell.EMPTY)
            .text("Resources", executor -> Formats.addresses(executor.added().resources()))
            .quantity("Succeeded", executor -> executor.tally().succeeded(), Formats::count)
            .sparse("Failed", executor -> executor.tally().failed(), Formats::count)
            .quantity("Time in tasks", executor -> executor.tally().millis(), Formats::duration)
            .sparse("GC time", executor -> executor.tally().usage().gcMillis(), Formats::duration)
            .sparse("Cached", ExecutorStatus::cachedBytes, Formats::bytes);
    return Page.of(
        "Executors",
        Facts.tiles()
            .add("Live executors", Formats.count(live.size()))
            .add("Cores", Formats.count(sum(live, executor -> executor.added().cores())))
            .add("Busy task slots", busySlots(live))
            .add("Cached", cached(live)),
        StagePages.withMeasures(table, StagePages.TRAFFIC, executor -> executor.tally().usage())
            .cell("Logs", ExecutorPages::logs)
            .paged(query));
  }

  Page storage(Query query) {
    return Page.of(
        "Storage",
        new Table<>("Cached RDDs", status.storage().all())
            .text("Id", cached -> cached.dataset().id())
            .cell(
                "RDD",
                cached ->
                    Cell.link(
                            cached.name(),
                            Link.address("/storage/rdd/", "id", cached.dataset().id()))
                        .withNote(cached.dataset().callSite()))
            .text("Storage level", cached -> cached.dataset().level().description())
            .cell("Cached partitions", ExecutorPages::partitions)
            .quantity("Size", Storage.Cached::bytes, Formats::bytes)
            .paged(query));
  }

  Page dataset(Query query) {
    int id = query.id("id");
    Storage.Cached cached =
        status.storage().find(id).orElseThrow(() -> new HttpException(404, "unknown rdd: " + id));
    return Page.of(
        "RDD " + id,
        Facts.line()
            .add("Name", cached.name())
            .add("Made by", cached.dataset().callSite())
            .add("Storage level", cached.dataset().level().description()),
        Facts.tiles()
            .add("Cached partitions", partitions(cached))
            .add("Size", Formats.bytes(cached.bytes())),
        new Table<>("Blocks", cached.copies())
            .text("Partition", Storage.Copy::partition)
            .text("Executor", Storage.Copy::executorId)
            .quantity("Size", Storage.Copy::bytes, Formats::bytes)
            .paged(query));
  }

  static Cell busySlots(List<ExecutorStatus> executors) {
    return Cell.share(
        sum(executors, executor -> executor.tally().active()),
        sum(executors, executor -> executor.added().slots()),
        Formats::count);
  }

  static Cell logs(ExecutorStatus executor) {
    List<Link> links = new ArrayList<>();
    new TreeMap<>(executor.added().logUrls())
        .descendingMap()
        .forEach((name, address) -> links.add(new Link(name, address)));
    return Cell.links(links);
  }

  static long sum(List<ExecutorStatus> executors, ToLongFunction<ExecutorStatus> amount) {
    return executors.stream().mapToLong(amount).sum();
  }

  private static Cell cached(List<ExecutorStatus> executors) {
    return Cell.share(
        sum(executors, ExecutorStatus::cachedBytes),
        sum(executors, executor -> executor.added().storageBytes()),
        Formats::bytes);
  }

  private static Cell state(ExecutorStatus executor) {
    return executor
        .removal()
        .map(removed -> Cell.state("REMOVED").withNote(Formats.headline(removed.reason())))
        .orElse(Cell.state("ALIVE"));
  }

  private static Cell partitions(Storage.Cached cached) {
    return Cell.share(cached.partitions(), cached.dataset().numPartitions(), Formats::count);
  }
}
