package dev.firesteel.yarn.master;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.scheduler.Exclusion;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The nodes on which no executor is to start: those that the user has named, for good, and for a
 * while those on which launches keep failing. A launch that works clears its node's failures.
 */
final class AvoidedNodes {
  static final Setting<List<String>> EXCLUDED =
      Setting.list("spark.yarn.exclude.nodes")
          .describedAs("Nodes that get no executor, by the host names that YARN shows.");
  static final Setting<Boolean> AVOID_FAILING =
      Setting.bool("spark.yarn.executor.launch.excludeOnFailure.enabled", true)
          .alsoNamed("spark.yarn.blacklist.executor.launch.blacklisting.enabled")
          .describedAs(
              "Whether a YARN node on which executors fail to start is avoided, for spark.excludeOnFailure.timeout.");
  static final Setting<Integer> MAX_FAILURES =
      Setting.integer("spark.excludeOnFailure.application.maxFailedExecutorsPerNode", 2)
          .alsoNamed("spark.blacklist.application.maxFailedExecutorsPerNode")
          .atLeast(1)
          .describedAs("How many failed launches in a row get a YARN node avoided.");

  private final Set<String> excluded;
  private final int maxFailures;
  private final Duration timeout;
  private final Map<String, Integer> failures = new HashMap<>();
  private final Map<String, Long> avoidedSince = new HashMap<>();

  AvoidedNodes(Settings settings) {
    excluded = Set.copyOf(settings.get(EXCLUDED));
    maxFailures = settings.get(AVOID_FAILING) ? settings.get(MAX_FAILURES) : Integer.MAX_VALUE;
    timeout = settings.get(Exclusion.TIMEOUT);
  }

  Set<String> all() {
    Set<String> all = new TreeSet<>(excluded);
    all.addAll(avoidedSince.keySet());
    return all;
  }

  void launchWorked(String node) {
    failures.remove(node);
  }

  void launchFailed(String node, long now) {
    if (failures.merge(node, 1, Integer::sum) >= maxFailures) {
      failures.remove(node);
      avoidedSince.put(node, now);
    }
  }

  void expire(long now) {
    avoidedSince.values().removeIf(since -> now - since >= timeout.toMillis());
  }

  void forgiveFailures() {
    avoidedSince.clear();
  }
}
