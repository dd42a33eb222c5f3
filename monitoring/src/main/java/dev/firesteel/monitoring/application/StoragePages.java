package dev.firesteel.monitoring.application;

import dev.firesteel.monitoring.http.HttpException;
import dev.firesteel.monitoring.status.Storage;
import dev.firesteel.monitoring.ui.Block;
import dev.firesteel.monitoring.ui.Cell;
import dev.firesteel.monitoring.ui.Facts;
import dev.firesteel.monitoring.ui.Formats;
import dev.firesteel.monitoring.ui.Link;
import dev.firesteel.monitoring.ui.Notice;
import dev.firesteel.monitoring.ui.Page;
import dev.firesteel.monitoring.ui.Query;
import dev.firesteel.monitoring.ui.Table;

/** The cached RDDs, and where one of them is. */
record StoragePages(ApplicationView view) {
  Page list(Query query) {
    Block table =
        new Table<>("Cached RDDs", view.status().storage().all())
            .text("Id", cached -> cached.dataset().id())
            .cell(
                "RDD",
                cached ->
                    Cell.link(
                            cached.name(),
                            Link.address("/storage/rdd/", "id", cached.dataset().id()))
                        .withNote(cached.dataset().callSite()))
            .text("Storage level", Storage.Cached::level)
            .cell("Cached partitions", StoragePages::partitions)
            .quantity("In memory", Storage.Cached::memoryBytes, Formats::bytes)
            .quantity("On disk", Storage.Cached::diskBytes, Formats::bytes)
            .paged(query);
    return view.root().isEmpty()
        ? Page.of("Storage", table)
        : Page.of(
            "Storage",
            new Notice(
                "",
                "An event log does not say where partitions were cached. A job's graph shows which RDDs were."));
  }

  Page one(Query query) {
    int id = query.id("id");
    Storage.Cached cached =
        view.status()
            .storage()
            .find(id)
            .orElseThrow(() -> new HttpException(404, "RDD " + id + " is not cached now."));
    return Page.of(
        "RDD " + id,
        Facts.line()
            .add("Name", cached.name())
            .add("Made by", cached.dataset().callSite())
            .add("Storage level", cached.level()),
        Facts.tiles()
            .add("Cached partitions", partitions(cached))
            .add("In memory", Formats.bytes(cached.memoryBytes()))
            .add("On disk", Formats.bytes(cached.diskBytes())),
        new Table<>("Blocks", cached.copies())
            .text("Partition", Storage.Copy::partition)
            .text("Executor", Storage.Copy::executorId)
            .sparse("In memory", Storage.Copy::memoryBytes, Formats::bytes)
            .sparse("On disk", Storage.Copy::diskBytes, Formats::bytes)
            .paged(query));
  }

  private static Cell partitions(Storage.Cached cached) {
    return Cell.share(cached.partitions(), cached.dataset().numPartitions(), Formats::count);
  }
}
