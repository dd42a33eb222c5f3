package dev.firesteel.kubernetes.allocation;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.ExecutorTally;
import dev.firesteel.kubernetes.allocation.Obstacle.Outlook;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The pods of an {@link ExecutorTally}'s executors. Events and the time go in, and commands come
 * out.
 *
 * <ul>
 *   <li>A pod is asked for, and is created or refused. It waits, runs, and its executor registers.
 *   <li>A pod that is told to leave is drained, and replaced at once.
 *   <li>A pod ends, or the driver releases or abandons its executor.
 *   <li>A watch may be down for a pod's whole life. So a pod is looked up if it has never been
 *       seen, and when its executor has disconnected.
 *   <li>An application with no executor fails when nothing in the way is worth more waiting.
 * </ul>
 */
public final class PodAllocation {
  public static final Setting<Duration> BATCH_DELAY =
      Setting.duration("spark.kubernetes.allocation.batch.delay", "1s", TimeUnit.MILLISECONDS)
          .atLeast(1)
          .describedAs("The time between batches of new executors' pods.");
  public static final Setting<Boolean> DELETE_ENDED =
      Setting.bool("spark.kubernetes.executor.deleteOnTermination", true)
          .describedAs("If false, the pods of executors that have ended stay, with their logs.");
  static final Setting<Integer> BATCH_SIZE =
      Setting.integer("spark.kubernetes.allocation.batch.size", 10)
          .atLeast(1)
          .describedAs("The most executors' pods to create at a time.");
  static final Setting<Integer> MAX_PENDING =
      Setting.integer("spark.kubernetes.allocation.maxPendingPods", Integer.MAX_VALUE)
          .atLeast(1)
          .describedAs("The most executors' pods that may be waiting to start.");

  static final long LOOK_MILLIS = 5_000;
  static final long RETRY_MILLIS = 5_000;
  private static final long NEVER = Long.MAX_VALUE;
  private static final int MOST_CAUSES_SHOWN = 3;

  public sealed interface Command {}

  /** The answer goes to {@link #created} or {@link #refused}. */
  public record Create(String executorId) implements Command {}

  public record Delete(String executorId) implements Command {}

  /** The answer, if one comes, goes to {@link #observed}. */
  public record Look(String executorId) implements Command {}

  public record Drain(String executorId, String reason) implements Command {}

  public record TellLost(String executorId, String reason, boolean causedByApp)
      implements Command {}

  public record Warn(String message) implements Command {}

  public record Fail(String reason) implements Command {}

  private record Delay(Obstacle obstacle, long since) {
    Delay then(Obstacle next, long now) {
      return new Delay(next, next.outlook() == obstacle.outlook() ? since : now);
    }
  }

  private static final class Tracked {
    Delay delay;
    boolean isSeen;
    boolean hasStarted;
    boolean isReady = true;
    boolean isRegistered;
    boolean isLeaving;
    long lookAt = NEVER;

    Tracked(long now) {
      delay = new Delay(new Obstacle(Outlook.STARTING, "No pod has been created yet."), now);
    }
  }

  private final Settings settings;
  private final ExecutorTally tally;
  private final boolean deletesEnded;
  private final int batchSize;
  private final int maxPending;
  private final long timeoutMillis;
  private final Obstacle unregistered;
  private final Map<String, Tracked> pods = new LinkedHashMap<>();
  private final Set<String> unanswered = new HashSet<>();
  private final Set<String> refusedIds = new HashSet<>();
  private final Set<Outlook> warnedOf = EnumSet.noneOf(Outlook.class);
  private @Nullable Delay refusal;
  private String lastLoss = "";
  private long retryAt = Long.MIN_VALUE;
  private long unservedSince = NEVER;
  private boolean hasFailed;

  public PodAllocation(Settings settings, String driverAddress) {
    this.settings = settings;
    tally = new ExecutorTally(settings, "");
    deletesEnded = settings.get(DELETE_ENDED);
    batchSize = settings.get(BATCH_SIZE);
    maxPending = settings.get(MAX_PENDING);
    timeoutMillis = settings.get(Obstacle.TIMEOUT).toMillis();
    unregistered =
        new Obstacle(
            Outlook.STARTING,
            "A pod runs, but has not reached the driver at "
                + driverAddress
                + ". See spark.driver.host.");
  }

  /** A lower total takes back only pods that have not started, the newest first. */
  public List<Command> want(int executors) {
    tally.want(hasFailed ? 0 : executors);
    List<Command> commands = new ArrayList<>();
    List<String> waiting = waiting();
    for (int i = waiting.size() - 1; i >= 0 && tally.surplus() > 0; i--) {
      commands.add(new TellLost(waiting.get(i), "It is no longer needed.", false));
      commands.addAll(release(waiting.get(i)));
    }
    return commands;
  }

  public List<Command> created(String executorId, long now) {
    unanswered.remove(executorId);
    refusal = null;
    Tracked pod = pods.get(executorId);
    if (pod != null && !pod.isSeen) {
      pod.lookAt = now + LOOK_MILLIS;
    }
    return List.of();
  }

  /** With no answer the pod may exist after all, and is deleted when it is seen. */
  public List<Command> refused(String executorId, Obstacle obstacle, long now) {
    unanswered.remove(executorId);
    Tracked pod = pods.get(executorId);
    if (pod == null || pod.isSeen) {
      return List.of();
    }
    forget(executorId);
    if (obstacle.outlook() == Outlook.NO_ANSWER) {
      refusedIds.add(executorId);
    }
    refusal = refusal == null ? new Delay(obstacle, now) : refusal.then(obstacle, now);
    retryAt = now + RETRY_MILLIS;
    return warn(obstacle);
  }

  /** News may be repeated, late, or of a pod that was forgotten. */
  public List<Command> observed(String executorId, PodState state, long now) {
    Tracked pod = pods.get(executorId);
    if (pod == null) {
      return refusedIds.remove(executorId)
          ? List.of(new TellLost(executorId, "It was replaced.", false), new Delete(executorId))
          : List.of();
    }
    if (!pod.isSeen) {
      pod.isSeen = true;
      pod.lookAt = NEVER;
    }
    if (state instanceof PodState.Waiting waiting && !pod.hasStarted) {
      pod.delay = pod.delay.then(waiting.obstacle(), now);
      return warn(waiting.obstacle());
    } else if (state instanceof PodState.Running running) {
      pod.hasStarted = true;
      pod.isReady = running.isReady();
      pod.delay = pod.delay.then(unregistered, now);
    } else if (state instanceof PodState.Leaving leaving && !pod.isLeaving) {
      pod.isLeaving = true;
      lastLoss = leaving.reason();
      tally.remove(executorId);
      return List.of(new Drain(executorId, leaving.reason()));
    } else if (state instanceof PodState.Ended ended) {
      List<Command> commands = lose(executorId, ended.reason(), ended.isOwnDoing(), now);
      if (deletesEnded) {
        commands.add(new Delete(executorId));
      }
      return commands;
    }
    return List.of();
  }

  public List<Command> registered(String executorId) {
    Tracked pod = pods.get(executorId);
    if (pod != null) {
      pod.isRegistered = true;
      pod.hasStarted = true;
      unservedSince = NEVER;
      lastLoss = "";
      warnedOf.clear();
    }
    return List.of();
  }

  public List<Command> disconnected(String executorId, long now) {
    Tracked pod = pods.get(executorId);
    if (pod != null) {
      pod.lookAt = now;
    }
    return List.of();
  }

  /** A released executor ends by itself, since the driver hangs up. */
  public List<Command> release(String executorId) {
    Tracked pod = forget(executorId);
    return pod != null && (deletesEnded || !pod.hasStarted)
        ? List.of(new Delete(executorId))
        : List.of();
  }

  /** The driver has given the executor up, though Kubernetes has not said that it ended. */
  public List<Command> abandon(String executorId, long now) {
    Tracked pod = pods.get(executorId);
    if (pod == null) {
      return List.of();
    }
    String reason = pod.isReady ? "It stopped answering the driver." : "Its node is out of reach.";
    List<Command> commands = lose(executorId, reason, pod.isReady, now);
    commands.add(new Delete(executorId));
    return commands;
  }

  /** To be called after each {@link #BATCH_DELAY}. */
  public List<Command> tick(long now) {
    List<Command> commands = new ArrayList<>();
    pods.forEach(
        (executorId, pod) -> {
          if (now >= pod.lookAt) {
            pod.lookAt = now + LOOK_MILLIS;
            commands.add(new Look(executorId));
          }
        });
    if (tally.wanted() == 0
        || pods.values().stream().anyMatch(pod -> pod.isRegistered && !pod.isLeaving)) {
      unservedSince = NEVER;
    } else {
      unservedSince = Math.min(unservedSince, now);
      commands.addAll(failIfOutOfPatience(now));
    }
    if (unanswered.isEmpty() && now >= retryAt) {
      int room = Math.min(refusal == null ? batchSize : 1, maxPending - waiting().size());
      for (int i = Math.min(room, tally.missing()); i > 0; i--) {
        String executorId = tally.add();
        pods.put(executorId, new Tracked(now));
        unanswered.add(executorId);
        commands.add(new Create(executorId));
      }
    }
    return commands;
  }

  private List<Command> failIfOutOfPatience(long now) {
    List<Delay> delays = new ArrayList<>();
    if (refusal != null) {
      delays.add(refusal);
    }
    pods.forEach(
        (executorId, pod) -> {
          if (!pod.isLeaving && (refusal == null || !unanswered.contains(executorId))) {
            delays.add(pod.delay);
          }
        });
    boolean isOverdue = now - unservedSince >= timeoutMillis;
    if (!isOverdue && (delays.isEmpty() || delays.stream().anyMatch(d -> isBearable(d, now)))) {
      return List.of();
    }
    String causes =
        delays.stream()
            .map(delay -> delay.obstacle().description())
            .distinct()
            .limit(MOST_CAUSES_SHOWN)
            .collect(Collectors.joining(" "));
    String summary =
        isOverdue
            ? "No executor has started for %s s (%s). "
                .formatted(timeoutMillis / 1000, Obstacle.TIMEOUT.key())
            : "No executor can start. ";
    return fail((summary + causes + " " + lastLoss).strip());
  }

  private boolean isBearable(Delay delay, long now) {
    return now - Math.max(unservedSince, delay.since()) < delay.obstacle().patienceMillis(settings);
  }

  private List<Command> lose(String executorId, String reason, boolean isOwnDoing, long now) {
    Tracked pod = forget(executorId);
    boolean isFailure = isOwnDoing && pod != null && !pod.isLeaving;
    lastLoss = reason;
    List<Command> commands = new ArrayList<>(List.of(new TellLost(executorId, reason, isFailure)));
    if (isFailure) {
      if (pod != null && !pod.isRegistered) {
        commands.add(new Warn("Executor " + executorId + " did not start. " + reason));
      }
      tally.fail(executorId, reason, now).ifPresent(fatal -> commands.addAll(fail(fatal)));
    }
    return commands;
  }

  private List<Command> fail(String reason) {
    if (hasFailed) {
      return List.of();
    }
    hasFailed = true;
    List<Command> commands = new ArrayList<>(List.of(new Fail(reason)));
    commands.addAll(want(0));
    return commands;
  }

  private List<Command> warn(Obstacle obstacle) {
    return obstacle.outlook() != Outlook.STARTING && warnedOf.add(obstacle.outlook())
        ? List.of(new Warn("An executor is held up. " + obstacle.description()))
        : List.of();
  }

  private List<String> waiting() {
    List<String> waiting = new ArrayList<>();
    pods.forEach(
        (executorId, pod) -> {
          if (!pod.hasStarted && !pod.isLeaving) {
            waiting.add(executorId);
          }
        });
    return waiting;
  }

  private @Nullable Tracked forget(String executorId) {
    tally.remove(executorId);
    return pods.remove(executorId);
  }
}
