package dev.firesteel.deploy.master;

import dev.firesteel.deploy.master.Stored.DriverEntry;
import dev.firesteel.deploy.protocol.Demand;
import dev.firesteel.deploy.protocol.DriverDescription;
import dev.firesteel.deploy.protocol.DriverSpec;
import dev.firesteel.deploy.protocol.DriverState;
import dev.firesteel.deploy.protocol.MasterSnapshot.DriverSummary;
import dev.firesteel.deploy.protocol.ProcessId;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.deploy.protocol.WorkerDescription;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The Master's view of one cluster-mode driver, through all its attempts. */
final class DriverInfo<L> {
  private static final long FIRST_PAUSE_MILLIS = 1_000;
  private static final long LONGEST_PAUSE_MILLIS = 60_000;

  final String id;
  final Demand demand;
  final boolean supervised;
  private final String mainClass;
  private final long submitTime;
  private @Nullable DriverDescription description;
  private DriverState state;
  private int attempts;
  private @Nullable WorkerInfo<L> worker;
  private @Nullable WorkerDescription lastWorker;
  private @Nullable String applicationId;
  private Map<String, List<String>> addresses;
  private Optional<Integer> exitCode;
  private String note;
  private long launchedAt;
  private long pause;
  private long notBefore;

  /** A running one is on no Worker until it is told to {@link #occupy} one. */
  DriverInfo(DriverEntry entry) {
    id = entry.id();
    demand = entry.demand();
    supervised = entry.supervised();
    mainClass = entry.mainClass();
    submitTime = entry.submitTime();
    description = entry.description();
    state = entry.state();
    attempts = entry.attempts();
    lastWorker = entry.worker() == null ? null : WorkerInfo.descriptionOf(entry.worker());
    addresses = entry.addresses();
    exitCode = Optional.ofNullable(entry.exitCode());
    note = entry.note();
  }

  void launch(WorkerInfo<L> chosen, long now) {
    attempts++;
    state = DriverState.RUNNING;
    addresses = chosen.free().pick(demand).addresses();
    lastWorker = chosen.description();
    exitCode = Optional.empty();
    note = "";
    launchedAt = now;
    occupy(chosen);
  }

  void occupy(WorkerInfo<L> chosen) {
    worker = chosen;
    Resources resources = new Resources(demand.cores(), demand.memoryMiB(), addresses);
    chosen.reserve(
        new DriverSpec(attempt(), resources, supervised, Objects.requireNonNull(description)));
  }

  /** Each pause is twice the last, unless the attempt ran for longer than any pause. Returns it. */
  long awaitRelaunch(Optional<Integer> code, String reason, long now) {
    leave(DriverState.RELAUNCHING, code, reason);
    pause =
        pause == 0 || now - launchedAt > LONGEST_PAUSE_MILLIS
            ? FIRST_PAUSE_MILLIS
            : Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
    notBefore = now + pause;
    return pause;
  }

  void end(DriverState finalState, Optional<Integer> code, String reason) {
    leave(finalState, code, reason);
    description = null;
  }

  void runs(String application) {
    applicationId = application;
  }

  /** The last application of the attempt that is ending. */
  Optional<String> takeApplication() {
    Optional<String> last = Optional.ofNullable(applicationId);
    applicationId = null;
    return last;
  }

  void explainWait(String reason) {
    if (state == DriverState.SUBMITTED) {
      note = reason;
    }
  }

  boolean isDue(long now) {
    return worker == null && now >= notBefore;
  }

  ProcessId attempt() {
    return new ProcessId(id, attempts - 1);
  }

  @Nullable WorkerInfo<L> worker() {
    return worker;
  }

  DriverEntry entry() {
    return new DriverEntry(
        id,
        mainClass,
        submitTime,
        demand,
        supervised,
        state,
        attempts,
        lastWorker == null ? null : WorkerInfo.entryOf(lastWorker),
        addresses,
        exitCode.orElse(null),
        note,
        description);
  }

  DriverSummary summary(Map<String, WorkerInfo<L>> workers) {
    Optional<WorkerDescription> where = Optional.empty();
    if (lastWorker != null) {
      WorkerInfo<L> live = workers.get(lastWorker.id());
      where = Optional.of(live != null ? live.description() : lastWorker);
    }
    DriverState shown = worker != null && worker.link() == null ? DriverState.UNKNOWN : state;
    return new DriverSummary(
        id,
        mainClass,
        shown,
        submitTime,
        demand,
        supervised,
        attempts,
        where,
        addresses,
        exitCode,
        note);
  }

  private void leave(DriverState next, Optional<Integer> code, String reason) {
    if (worker != null) {
      worker.releaseDriver(attempt());
      worker = null;
    }
    state = next;
    exitCode = code;
    note = reason;
  }
}
