package dev.firesteel.deploy.master;

import dev.firesteel.common.LogTail;
import dev.firesteel.core.cluster.ApplicationOutcome;
import dev.firesteel.deploy.master.Stored.ApplicationEntry;
import dev.firesteel.deploy.master.Stored.ExecutorEntry;
import dev.firesteel.deploy.protocol.ApplicationMessage.ApplicationStatus;
import dev.firesteel.deploy.protocol.Demand;
import dev.firesteel.deploy.protocol.ExecutorLoss;
import dev.firesteel.deploy.protocol.ExecutorSpec;
import dev.firesteel.deploy.protocol.MasterMessage.ApplicationHeartbeat;
import dev.firesteel.deploy.protocol.MasterSnapshot.ApplicationPhase;
import dev.firesteel.deploy.protocol.MasterSnapshot.ApplicationSummary;
import dev.firesteel.deploy.protocol.MasterSnapshot.ExecutorState;
import dev.firesteel.deploy.protocol.MasterSnapshot.ExecutorSummary;
import dev.firesteel.deploy.protocol.ProcessId;
import dev.firesteel.deploy.protocol.Resources;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The Master's view of one application. One that comes from the store has no link and no launch
 * options until its driver reports.
 */
final class ApplicationInfo<L> {
  private static final int RETAINED_EXECUTORS = 100;

  /** All of an application's executors are in one stored record, whose size is limited. */
  private static final int MOST_EXECUTORS = 2_000;

  final String id;
  final String name;
  final long startTime;
  final Demand smallestExecutor;
  final boolean takesFreeCores;
  final LaunchCrashes crashes;
  private final String user;
  private final Optional<Integer> maxCores;
  private final int coreLimit;
  private final Map<Integer, ExecutorInfo<L>> executors = new TreeMap<>();
  private final Deque<ExecutorSummary> lastLost = new ArrayDeque<>();
  private final Deque<ExecutorLoss> unacknowledged = new ArrayDeque<>();
  private final BitSet lostInThisTerm = new BitSet();
  private @Nullable L link;
  private @Nullable ApplicationHeartbeat newest;
  private int executorsPlaced;
  private int losses;
  private long lastHeard;
  private @Nullable Shortage shortage;
  private long shortageBegan;
  private Optional<String> waitingBecause = Optional.empty();
  private UnaryOperator<ApplicationOutcome> correction = UnaryOperator.identity();

  /** Has none of the entry's executors until they are {@link #add}ed. */
  ApplicationInfo(ApplicationEntry entry, @Nullable L link, MasterRules rules, long now) {
    this.id = entry.id();
    this.name = entry.name();
    this.user = entry.user();
    this.startTime = entry.startTime();
    this.smallestExecutor = entry.smallestExecutor();
    this.takesFreeCores = entry.takesFreeCores();
    this.maxCores = Optional.ofNullable(entry.maxCores());
    this.coreLimit = maxCores.orElse(rules.defaultCores());
    this.executorsPlaced = entry.executorsPlaced();
    this.crashes = new LaunchCrashes(rules.maxExecutorRetries());
    this.link = link;
    this.lastHeard = now;
  }

  /** False for a heartbeat that a newer one has overtaken. */
  boolean heardFrom(ApplicationHeartbeat heartbeat, L sender, long term, long now) {
    if (newest != null && heartbeat.sequence() <= newest.sequence()) {
      return false;
    }
    newest = heartbeat;
    link = sender;
    lastHeard = now;
    int lossesSeen = heartbeat.term() == term ? heartbeat.lossesSeen() : 0;
    while (!unacknowledged.isEmpty() && unacknowledged.getFirst().sequence() <= lossesSeen) {
      unacknowledged.removeFirst();
    }
    return true;
  }

  void place(WorkerInfo<L> worker, Demand demand, long now) {
    add(executorsPlaced++, worker, worker.free().pick(demand), now);
    stopWaiting();
  }

  void add(int number, WorkerInfo<L> worker, Resources resources, long now) {
    ExecutorInfo<L> executor =
        new ExecutorInfo<>(new ProcessId(id, number), resources, this, worker, now);
    executors.put(number, executor);
    worker.reserve(executor);
  }

  void lose(ExecutorInfo<L> executor, ExecutorState state, String reason, boolean exited) {
    executors.remove(executor.id.number());
    executor.worker.release(executor);
    lastLost.add(executor.summary(state, LogTail.removeFrom(reason)));
    if (lastLost.size() > RETAINED_EXECUTORS) {
      lastLost.removeFirst();
    }
    reportLoss(executor.id.number(), reason, exited);
  }

  /** Does nothing if the loss has been reported in this term. */
  void reportLoss(int number, String reason, boolean exited) {
    if (number >= 0 && number < executorsPlaced && !lostInThisTerm.get(number)) {
      lostInThisTerm.set(number);
      unacknowledged.add(new ExecutorLoss(++losses, number, reason, exited));
    }
  }

  /** Notes why it has no executor, and returns for how long that has been the reason. */
  long suffer(Shortage current, long now) {
    if (shortage == null || shortage.kind() != current.kind()) {
      shortageBegan = now;
    }
    shortage = current;
    return now - shortageBegan;
  }

  void explainWait(String reason) {
    waitingBecause = Optional.of(reason);
  }

  void stopWaiting() {
    shortage = null;
    waitingBecause = Optional.empty();
  }

  ApplicationStatus status(long term) {
    List<Integer> draining = new ArrayList<>();
    for (ExecutorInfo<L> executor : executors.values()) {
      if (executor.worker.isDraining()) {
        draining.add(executor.id.number());
      }
    }
    Optional<Integer> granted = wanted().isPresent() ? Optional.of(cores()) : Optional.empty();
    return new ApplicationStatus(
        id, term, granted, new ArrayList<>(unacknowledged), draining, waitingBecause);
  }

  /** Null until the driver has reported. */
  @Nullable ExecutorSpec specOf(ExecutorInfo<L> executor) {
    return newest == null
        ? null
        : new ExecutorSpec(executor.id, executor.resources, name, user, newest.launch());
  }

  ApplicationEntry entry() {
    List<ExecutorEntry> entries = new ArrayList<>();
    for (ExecutorInfo<L> executor : executors.values()) {
      entries.add(new ExecutorEntry(executor.id.number(), executor.worker.id, executor.resources));
    }
    return new ApplicationEntry(
        id,
        name,
        user,
        startTime,
        smallestExecutor,
        takesFreeCores,
        maxCores.orElse(null),
        executorsPlaced,
        entries);
  }

  ApplicationSummary summary() {
    ApplicationPhase phase =
        link == null
            ? ApplicationPhase.UNKNOWN
            : hasHadExecutors() ? ApplicationPhase.RUNNING : ApplicationPhase.WAITING;
    return summary(phase, Optional.empty(), cores(), Optional.empty());
  }

  ApplicationSummary summary(
      ApplicationPhase phase,
      Optional<Long> endTime,
      int cores,
      Optional<ApplicationOutcome> outcome) {
    List<ExecutorSummary> all = new ArrayList<>();
    for (ExecutorInfo<L> executor : executors.values()) {
      all.add(executor.summary());
    }
    all.addAll(lastLost);
    Optional<String> webUiUrl =
        newest == null || endTime.isPresent() ? Optional.empty() : newest.webUiUrl();
    return new ApplicationSummary(
        id,
        name,
        user,
        phase,
        startTime,
        endTime,
        cores,
        maxCores,
        smallestExecutor,
        webUiUrl,
        driverId(),
        outcome.isPresent() ? "" : waitingBecause.orElse(""),
        outcome,
        all);
  }

  /** News of its program has overtaken its own end. */
  void correctLater(UnaryOperator<ApplicationOutcome> news) {
    correction = news;
  }

  ApplicationOutcome corrected(ApplicationOutcome outcome) {
    return correction.apply(outcome);
  }

  Optional<String> driverId() {
    return newest == null ? Optional.empty() : newest.driverId();
  }

  /** Absent until the driver would let executors in. */
  Optional<Integer> wanted() {
    return newest == null ? Optional.empty() : newest.wantedExecutors();
  }

  /** A draining executor counts against neither limit, so that its replacement starts at once. */
  int executorsLacking() {
    int lacking = wanted().orElse(0);
    for (ExecutorInfo<L> executor : executors.values()) {
      lacking -= executor.worker.isDraining() ? 0 : 1;
    }
    return Math.max(0, Math.min(lacking, MOST_EXECUTORS - executors.size()));
  }

  int coresLacking() {
    return Math.max(0, coreLimit - cores());
  }

  int cores() {
    int cores = 0;
    for (ExecutorInfo<L> executor : executors.values()) {
      cores += executor.worker.isDraining() ? 0 : executor.resources.cores();
    }
    return cores;
  }

  boolean hasExecutors() {
    return !executors.isEmpty();
  }

  boolean hasHadExecutors() {
    return executorsPlaced > 0;
  }

  @Nullable ExecutorInfo<L> executor(int number) {
    return executors.get(number);
  }

  List<ExecutorInfo<L>> executors() {
    return new ArrayList<>(executors.values());
  }

  @Nullable L link() {
    return link;
  }

  long lastHeard() {
    return lastHeard;
  }
}
