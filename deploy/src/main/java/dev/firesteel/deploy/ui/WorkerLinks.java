package dev.firesteel.deploy.ui;

import dev.firesteel.deploy.protocol.MasterSnapshot.WorkerStatus;
import dev.firesteel.deploy.protocol.MasterSnapshot.WorkerSummary;
import dev.firesteel.deploy.protocol.WorkerDescription;
import dev.firesteel.monitoring.ui.Cell;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** The ways from the Master's web UI to its Workers'. */
record WorkerLinks(List<WorkerSummary> workers) {
  /** A dead Worker gets no link, since another may have its port by now. */
  Cell to(WorkerDescription worker) {
    return Cell.link(
        worker.id(),
        serving().stream()
            .filter(live -> live.id().equals(worker.id()))
            .findAny()
            .flatMap(WorkerDescription::webUiUrl)
            .orElse(""));
  }

  /** Logs outlast their Worker, and the one that takes its place on the host serves them. */
  Cell toLogsOn(WorkerDescription worker, Function<String, Cell> linksBelow) {
    return serving().stream()
        .filter(live -> live.address().host().equals(worker.address().host()))
        .max(
            Comparator.comparing((WorkerDescription live) -> live.id().equals(worker.id()))
                .thenComparing(live -> live.webUiUrl().equals(worker.webUiUrl()))
                .thenComparing(WorkerDescription::id))
        .flatMap(WorkerDescription::webUiUrl)
        .map(linksBelow)
        .orElse(Cell.EMPTY);
  }

  private List<WorkerDescription> serving() {
    return workers.stream()
        .filter(worker -> worker.state() != WorkerStatus.DEAD)
        .map(WorkerSummary::description)
        .filter(worker -> worker.webUiUrl().isPresent())
        .toList();
  }
}
