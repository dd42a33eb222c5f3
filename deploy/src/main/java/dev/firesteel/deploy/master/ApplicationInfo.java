package dev.firesteel.deploy.master;

import dev.firesteel.deploy.protocol.ApplicationDescription;
import dev.firesteel.deploy.protocol.ApplicationMessage;
import dev.firesteel.deploy.protocol.ApplicationMessage.ApplicationFailed;
import dev.firesteel.deploy.protocol.ApplicationMessage.ApplicationStatus;
import dev.firesteel.deploy.protocol.ExecutorId;
import dev.firesteel.deploy.protocol.ExecutorLoss;
import dev.firesteel.deploy.protocol.ExecutorSpec;
import dev.firesteel.deploy.protocol.Resources;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The Master's view of one application. It is registered, wants executors from its first heartbeat
 * on, and may fail. A failed one is kept until its driver leaves, so that it can be told why.
 */
final class ApplicationInfo<L> {
  final String id;
  final L link;
  final ApplicationDescription description;
  final LaunchCrashes crashes;
  private final int maxCores;
  private final Map<Integer, ExecutorInfo<L>> executors = new TreeMap<>();
  private final Deque<ExecutorLoss> unacknowledged = new ArrayDeque<>();
  private int cores;
  private int executorsPlaced;
  private int losses;
  private long lastHeard;
  private boolean askedForExecutors;
  private @Nullable Shortage shortage;
  private long shortageBegan;
  private Optional<String> waitingBecause = Optional.empty();
  private @Nullable String failure;

  ApplicationInfo(
      String id, L link, ApplicationDescription description, MasterRules rules, long now) {
    this.id = id;
    this.link = link;
    this.description = description;
    this.crashes = new LaunchCrashes(rules.maxExecutorRetries());
    this.maxCores = description.maxCores().orElse(rules.defaultCores());
    this.lastHeard = now;
  }

  void heardFrom(int lossesSeen, long now) {
    lastHeard = now;
    askedForExecutors = true;
    while (!unacknowledged.isEmpty() && unacknowledged.getFirst().sequence() <= lossesSeen) {
      unacknowledged.removeFirst();
    }
  }

  ExecutorInfo<L> place(WorkerInfo<L> worker, Resources resources, long now) {
    ExecutorId executorId = new ExecutorId(id, executorsPlaced++);
    ExecutorSpec spec = new ExecutorSpec(executorId, resources, description.launch());
    ExecutorInfo<L> executor = new ExecutorInfo<>(spec, this, worker, now);
    executors.put(executorId.number(), executor);
    cores += resources.cores();
    shortage = null;
    waitingBecause = Optional.empty();
    return executor;
  }

  void lose(ExecutorInfo<L> executor, String reason, boolean exited) {
    int number = executor.spec.id().number();
    executors.remove(number);
    cores -= executor.spec.resources().cores();
    unacknowledged.add(new ExecutorLoss(++losses, number, reason, exited));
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

  void fail(String reason) {
    failure = reason;
  }

  ApplicationMessage status() {
    Optional<Integer> granted = askedForExecutors ? Optional.of(cores) : Optional.empty();
    return failure != null
        ? new ApplicationFailed(id, failure)
        : new ApplicationStatus(id, granted, new ArrayList<>(unacknowledged), waitingBecause);
  }

  boolean wantsExecutors() {
    return askedForExecutors && failure == null;
  }

  boolean hasExecutors() {
    return !executors.isEmpty();
  }

  @Nullable ExecutorInfo<L> executor(int number) {
    return executors.get(number);
  }

  List<ExecutorInfo<L>> executors() {
    return new ArrayList<>(executors.values());
  }

  int coresLacking() {
    return maxCores - cores;
  }

  long lastHeard() {
    return lastHeard;
  }
}
