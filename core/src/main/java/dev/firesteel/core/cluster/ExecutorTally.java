package dev.firesteel.core.cluster;

import dev.firesteel.common.Public;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * How many executors a cluster manager has to start, under which ids, and when so many have failed
 * that it stops replacing them. Events and the time go in. It belongs to one thread.
 *
 * <p>An executor counts from {@link #add} until {@link #remove} or {@link #fail}. After either, one
 * more is {@link #missing}, unless fewer are wanted by then.
 */
@Public
public final class ExecutorTally {
  static final Setting<Optional<Integer>> MAX_FAILURES =
      Setting.optionalInteger("spark.executor.maxNumFailures")
          .atLeast(1)
          .alsoNamed("spark.yarn.max.executor.failures", "spark.yarn.max.worker.failures")
          .describedAs(
              "An application on YARN or Kubernetes fails once so many executors have. If unset, twice the most executors it has wanted, and at least 3.");
  static final Setting<Duration> FAILURE_MEMORY =
      Setting.duration("spark.executor.failuresValidityInterval", "0", TimeUnit.MILLISECONDS)
          .alsoNamed("spark.yarn.executor.failuresValidityInterval")
          .describedAs("How long an executor's failure counts on YARN or Kubernetes; 0 for ever.");

  private final Optional<Integer> maxFailures;
  private final long failureMemoryMillis;
  private final String idPrefix;
  private final Set<String> counted = new HashSet<>();
  private final Deque<Long> failureTimes = new ArrayDeque<>();
  private int wanted;
  private int mostWanted;
  private int added;

  /** The prefix keeps ids apart where one driver outlives several tallies. */
  public ExecutorTally(Settings settings, String idPrefix) {
    maxFailures = settings.get(MAX_FAILURES);
    failureMemoryMillis = settings.get(FAILURE_MEMORY).toMillis();
    this.idPrefix = idPrefix;
  }

  /** A lower total ends no executor: the driver releases those that it can spare. */
  public void want(int executors) {
    wanted = executors;
    mostWanted = Math.max(mostWanted, executors);
  }

  public int wanted() {
    return wanted;
  }

  /** How many more executors to start. */
  public int missing() {
    return Math.max(0, wanted - counted.size());
  }

  /** How many more there are than are wanted. */
  public int surplus() {
    return Math.max(0, counted.size() - wanted);
  }

  /** Counts one more executor, and returns an id that none has had. */
  public String add() {
    String executorId = idPrefix + ++added;
    counted.add(executorId);
    return executorId;
  }

  /** The executor was released, or the cluster took it away or is about to. */
  public void remove(String executorId) {
    counted.remove(executorId);
  }

  /** Returns the message that fails the application, if this is one failure too many. */
  public Optional<String> fail(String executorId, String reason, long nowMillis) {
    remove(executorId);
    failureTimes.add(nowMillis);
    while (failureMemoryMillis > 0 && nowMillis - failureTimes.getFirst() > failureMemoryMillis) {
      failureTimes.removeFirst();
    }
    if (failureTimes.size() < maxFailures.map(Long::valueOf).orElse(Math.max(3, 2L * mostWanted))) {
      return Optional.empty();
    }
    return Optional.of(
        "%s executors have failed, which is the limit (%s). The last was executor %s. %s"
            .formatted(failureTimes.size(), MAX_FAILURES.key(), executorId, reason));
  }
}
