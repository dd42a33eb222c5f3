package dev.firesteel.yarn.master;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.ExecutorTally;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Which container runs which of an {@link ExecutorTally}'s executors. Events and the time go in,
 * and commands come out.
 *
 * <ul>
 *   <li>A container is granted, and then runs an executor, or is handed back because it is surplus
 *       or on an avoided node.
 *   <li>An executor registers with its driver. If it fails before that, its launch has failed.
 *   <li>An executor is released, or ends, or is abandoned by its driver.
 *   <li>A cluster takes minutes to notice that a node has crashed. So if it says nothing of an
 *       abandoned executor, the node is asked. A node that stays silent too is to blame itself.
 *   <li>Failing nodes are tried again when there may be no others, so that an application whose
 *       executors cannot start anywhere fails, and does not wait.
 * </ul>
 */
final class Allocation {

  /** How long the cluster gets to say why an abandoned executor ended, and then its node. */
  static final long EXIT_WAIT_MILLIS = 10_000;

  /** How long an application goes without any executor before it tries failing nodes again. */
  static final long STARVATION_MILLIS = 30_000;

  sealed interface Command {}

  record Launch(String container, String executorId) implements Command {}

  record HandBack(String container) implements Command {}

  /** The answer, if one comes, goes to {@link #giveUp}. */
  record AskNode(String container) implements Command {}

  record TellLost(String executorId, String reason, boolean causedByApp) implements Command {}

  record Fail(String reason) implements Command {}

  private enum Phase {
    STARTING,
    REGISTERED,
    AWAITING_CLUSTER,
    AWAITING_NODE
  }

  private static final class Placed {
    final String executorId;
    final String container;
    final String node;
    Phase phase = Phase.STARTING;
    long deadline = Long.MAX_VALUE;

    Placed(String executorId, String container, String node) {
      this.executorId = executorId;
      this.container = container;
      this.node = node;
    }

    boolean isAbandoned() {
      return phase == Phase.AWAITING_CLUSTER || phase == Phase.AWAITING_NODE;
    }

    void await(Phase next, long now) {
      phase = next;
      deadline = now + EXIT_WAIT_MILLIS;
    }
  }

  private final ExecutorTally tally;
  private final AvoidedNodes avoided;
  private final Map<String, Placed> byContainer = new LinkedHashMap<>();
  private final Map<String, Placed> byExecutor = new HashMap<>();

  private boolean hasAnyRegistered;
  private long lastServed;

  /** A client-mode driver outlives an attempt, and never takes the same executor id twice. */
  Allocation(Settings settings, int attempt) {
    tally = new ExecutorTally(settings, attempt == 1 ? "" : attempt + "-");
    avoided = new AvoidedNodes(settings);
  }

  void want(int executors) {
    tally.want(executors);
  }

  /** How many requests the cluster should have open. */
  int missing() {
    return tally.missing();
  }

  /** Whether someone waits for what the next heartbeat may bring. */
  boolean expectsNews() {
    return missing() > 0 || byContainer.values().stream().anyMatch(Placed::isAbandoned);
  }

  /** Where the cluster should grant nothing. */
  Set<String> avoidedNodes() {
    return avoided.all();
  }

  List<Command> granted(String container, String node) {
    if (missing() == 0 || avoided.all().contains(node)) {
      return List.of(new HandBack(container));
    }
    Placed executor = new Placed(tally.add(), container, node);
    byContainer.put(container, executor);
    byExecutor.put(executor.executorId, executor);
    return List.of(new Launch(container, executor.executorId));
  }

  void registered(String executorId) {
    hasAnyRegistered = true;
    Placed executor = byExecutor.get(executorId);
    if (executor != null && executor.phase == Phase.STARTING) {
      executor.phase = Phase.REGISTERED;
      avoided.launchWorked(executor.node);
    }
  }

  List<Command> release(String executorId) {
    Placed executor = byExecutor.get(executorId);
    if (executor == null) {
      return List.of();
    }
    forget(executor);
    return List.of(new HandBack(executor.container));
  }

  List<Command> releaseAll() {
    tally.want(0);
    List<Command> commands = new ArrayList<>();
    for (String executorId : List.copyOf(byExecutor.keySet())) {
      commands.addAll(release(executorId));
    }
    return commands;
  }

  void abandon(String executorId, long now) {
    Placed executor = byExecutor.get(executorId);
    if (executor != null && !executor.isAbandoned()) {
      executor.await(Phase.AWAITING_CLUSTER, now);
    }
  }

  /** Also told of containers that were handed back, which are of no interest. */
  List<Command> ended(String container, ContainerExit exit, long now) {
    Placed executor = byContainer.get(container);
    if (executor == null) {
      return List.of();
    }
    forget(executor);
    lastServed = now;
    if (exit.isFailure() && executor.phase == Phase.STARTING) {
      avoided.launchFailed(executor.node, now);
    }
    String reason = "Its container " + container + " " + exit.reason();
    TellLost tell = new TellLost(executor.executorId, reason, exit.isFailure());
    Optional<String> fatal =
        exit.isFailure() ? tally.fail(executor.executorId, reason, now) : Optional.empty();
    return fatal.isPresent() ? List.of(tell, new Fail(fatal.get())) : List.of(tell);
  }

  /** The container is of no use, though the cluster does not know that. */
  List<Command> giveUp(String container, ContainerExit exit, long now) {
    if (!byContainer.containsKey(container)) {
      return List.of();
    }
    List<Command> commands = new ArrayList<>(List.of(new HandBack(container)));
    commands.addAll(ended(container, exit, now));
    return commands;
  }

  /** Once some launch has worked, a node that does not answer one has crashed. */
  List<Command> nodeUnreachable(String container, String reason, long now) {
    Placed executor = byContainer.get(container);
    if (executor != null && hasAnyRegistered) {
      avoided.launchFailed(executor.node, now);
    }
    return giveUp(container, new ContainerExit(reason, !hasAnyRegistered), now);
  }

  /**
   * @param clusterNodes how many nodes the cluster has
   */
  List<Command> tick(int clusterNodes, long now) {
    if (!byContainer.isEmpty() || tally.wanted() == 0) {
      lastServed = now;
    }
    avoided.expire(now);
    if (avoided.all().size() >= clusterNodes || now - lastServed >= STARVATION_MILLIS) {
      avoided.forgiveFailures();
    }
    List<Command> commands = new ArrayList<>();
    for (Placed executor : List.copyOf(byContainer.values())) {
      if (now >= executor.deadline && executor.phase == Phase.AWAITING_CLUSTER) {
        executor.await(Phase.AWAITING_NODE, now);
        commands.add(new AskNode(executor.container));
      } else if (now >= executor.deadline) {
        String reason = "is on " + executor.node + ", which has stopped answering.";
        commands.addAll(giveUp(executor.container, new ContainerExit(reason, false), now));
      }
    }
    return commands;
  }

  private void forget(Placed executor) {
    tally.remove(executor.executorId);
    byContainer.remove(executor.container);
    byExecutor.remove(executor.executorId);
  }
}
