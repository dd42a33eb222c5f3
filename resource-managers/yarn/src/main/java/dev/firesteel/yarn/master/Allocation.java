package dev.firesteel.yarn.master;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.yarn.launch.DriverNotice.ExecutorLost;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Which container runs which executor, how many more are needed, and how many have failed. Events
 * and the time go in, and commands come out.
 *
 * <p>A container is granted, and then runs an executor or is handed back as surplus. An executor is
 * released, or ends, or is abandoned by its driver. An abandoned one has a few seconds in which
 * YARN may say how it ended; after that its container is handed back, and it counts as failed.
 */
final class Allocation {
  static final Setting<Optional<Integer>> MAX_FAILURES =
      Setting.optionalInteger("spark.executor.maxNumFailures")
          .atLeast(1)
          .alsoNamed("spark.yarn.max.executor.failures", "spark.yarn.max.worker.failures")
          .describedAs(
              "An application on YARN fails once so many executors have. If unset, twice the most executors it has wanted, and at least 3.");
  static final Setting<Duration> FAILURE_MEMORY =
      Setting.duration("spark.executor.failuresValidityInterval", "0", TimeUnit.MILLISECONDS)
          .alsoNamed("spark.yarn.executor.failuresValidityInterval")
          .describedAs("How long an executor's failure counts on YARN; 0 for ever.");

  static final long EXIT_WAIT_MILLIS = 10_000;

  sealed interface Command {}

  record Launch(String container, String executorId) implements Command {}

  record HandBack(String container) implements Command {}

  record Tell(ExecutorLost notice) implements Command {}

  record Fail(String reason) implements Command {}

  private final Optional<Integer> maxFailures;
  private final long failureMemoryMillis;
  private final String idPrefix;
  private final Map<String, String> executorByContainer = new HashMap<>();
  private final Map<String, String> containerByExecutor = new HashMap<>();
  private final Map<String, Long> deadlineByAbandonedContainer = new LinkedHashMap<>();
  private final Deque<Long> failureTimes = new ArrayDeque<>();
  private int wanted;
  private int mostWanted;
  private int launched;

  /** A client-mode driver outlives an attempt, and never takes the same executor id twice. */
  Allocation(Settings settings, int attempt) {
    maxFailures = settings.get(MAX_FAILURES);
    failureMemoryMillis = settings.get(FAILURE_MEMORY).toMillis();
    idPrefix = attempt == 1 ? "" : attempt + "-";
  }

  /** A lower total ends no executor: the driver releases those that it can spare. */
  void want(int executors) {
    wanted = executors;
    mostWanted = Math.max(mostWanted, executors);
  }

  /** How many requests YARN should have open. */
  int missing() {
    return Math.max(0, wanted - executorByContainer.size());
  }

  /** Whether someone waits for what the next heartbeat may bring. */
  boolean expectsNews() {
    return missing() > 0 || !deadlineByAbandonedContainer.isEmpty();
  }

  List<Command> granted(String container) {
    if (missing() == 0) {
      return List.of(new HandBack(container));
    }
    String executorId = idPrefix + ++launched;
    executorByContainer.put(container, executorId);
    containerByExecutor.put(executorId, container);
    return List.of(new Launch(container, executorId));
  }

  List<Command> release(String executorId) {
    String container = containerByExecutor.get(executorId);
    if (container == null) {
      return List.of();
    }
    forget(container);
    return List.of(new HandBack(container));
  }

  List<Command> releaseAll() {
    wanted = 0;
    List<Command> commands = new ArrayList<>();
    for (String executorId : List.copyOf(containerByExecutor.keySet())) {
      commands.addAll(release(executorId));
    }
    return commands;
  }

  void abandon(String executorId, long now) {
    String container = containerByExecutor.get(executorId);
    if (container != null) {
      deadlineByAbandonedContainer.putIfAbsent(container, now + EXIT_WAIT_MILLIS);
    }
  }

  /** Also told of containers that were handed back, which are of no interest. */
  List<Command> ended(String container, ContainerExit exit, long now) {
    String executorId = executorByContainer.get(container);
    if (executorId == null) {
      return List.of();
    }
    forget(container);
    String reason = "Its container " + container + " " + exit.reason();
    Tell tell = new Tell(new ExecutorLost(executorId, reason, exit.isFailure()));
    if (!exit.isFailure() || !isOneFailureTooMany(now)) {
      return List.of(tell);
    }
    return List.of(
        tell,
        new Fail(
            failureTimes.size()
                + " executors have failed, which is the limit ("
                + MAX_FAILURES.key()
                + "). The last was executor "
                + executorId
                + ". "
                + reason));
  }

  /** The container is of no use, though YARN does not know that. */
  List<Command> spoiled(String container, String reason, long now) {
    List<Command> commands = new ArrayList<>(List.of(new HandBack(container)));
    commands.addAll(ended(container, new ContainerExit(reason, true), now));
    return commands;
  }

  List<Command> tick(long now) {
    List<Command> commands = new ArrayList<>();
    for (var abandoned : new LinkedHashMap<>(deadlineByAbandonedContainer).entrySet()) {
      if (now >= abandoned.getValue()) {
        commands.addAll(spoiled(abandoned.getKey(), "stopped answering the driver.", now));
      }
    }
    return commands;
  }

  private boolean isOneFailureTooMany(long now) {
    failureTimes.add(now);
    while (failureMemoryMillis > 0 && now - failureTimes.getFirst() > failureMemoryMillis) {
      failureTimes.removeFirst();
    }
    return failureTimes.size()
        >= maxFailures.orElse((int) Math.max(3, Math.min(Integer.MAX_VALUE, 2L * mostWanted)));
  }

  private void forget(String container) {
    containerByExecutor.remove(executorByContainer.remove(container));
    deadlineByAbandonedContainer.remove(container);
  }
}
