package dev.firesteel.core.scheduler;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The settings of dynamic allocation, checked against each other. Times are in milliseconds. */
public record AllocationRules(
    boolean enabled,
    int min,
    int initial,
    int max,
    double ratio,
    long backlogMillis,
    long sustainedBacklogMillis,
    long idleMillis,
    long cachedIdleMillis,
    long shuffleIdleMillis,
    DecommissionRules decommission) {
  private static final String FOR_EVER = "2147483647s";

  static final Setting<Boolean> ENABLED =
      Setting.bool("spark.dynamicAllocation.enabled", false)
          .describedAs(
              "Whether an application on a cluster asks for executors as tasks wait, and gives back idle ones.");
  static final Setting<Integer> MIN =
      Setting.integer("spark.dynamicAllocation.minExecutors", 0)
          .atLeast(0)
          .describedAs("The fewest executors under dynamic allocation.");
  static final Setting<Integer> INITIAL =
      Setting.integer("spark.dynamicAllocation.initialExecutors", 0)
          .atLeast(0)
          .describedAs(
              "How many executors to start with, if more than the minimum and spark.executor.instances.");
  static final Setting<Integer> MAX =
      Setting.integer("spark.dynamicAllocation.maxExecutors", Integer.MAX_VALUE)
          .atLeast(1)
          .describedAs("The most executors under dynamic allocation.");
  static final Setting<Double> RATIO =
      Setting.decimal("spark.dynamicAllocation.executorAllocationRatio", 1)
          .describedAs(
              "The share of the unfinished tasks for which slots are asked: above 0, and at most 1.");
  static final Setting<Duration> BACKLOG =
      timeout("schedulerBacklogTimeout", "1s")
          .describedAs(
              "How long tasks wait before another executor is asked for. The first is asked for at once.");
  static final Setting<Duration> SUSTAINED_BACKLOG =
      timeout("sustainedSchedulerBacklogTimeout", "1s")
          .orElse(BACKLOG)
          .describedAs(
              "The time between further requests, each for twice as many executors as the last.");
  static final Setting<Duration> IDLE =
      timeout("executorIdleTimeout", "60s")
          .describedAs("How long an executor stays without a task.");
  static final Setting<Duration> CACHED_IDLE =
      timeout("cachedExecutorIdleTimeout", FOR_EVER)
          .describedAs(
              "How long an executor stays without a task while it holds cached objects, or serialized blocks that it cannot hand over.");
  static final Setting<Duration> SHUFFLE_IDLE =
      timeout("shuffleTracking.timeout", FOR_EVER, TimeUnit.MILLISECONDS)
          .describedAs(
              "How long an executor stays without a task while it holds shuffle output that it cannot hand over, and that only a later job could read.");
  static final Setting<Boolean> SHUFFLE_TRACKING =
      Setting.bool("spark.dynamicAllocation.shuffleTracking.enabled", true)
          .describedAs(
              "If false, an executor is kept only for shuffle output that a running job needs.");
  public static final Setting<Optional<Integer>> INSTANCES =
      Setting.optionalInteger("spark.executor.instances")
          .atLeast(0)
          .describedAs(
              "How many executors to ask YARN or Kubernetes for; under dynamic allocation, how many to start with.");

  private static Setting<Duration> timeout(String name, String defaultText) {
    return timeout(name, defaultText, TimeUnit.SECONDS);
  }

  private static Setting<Duration> timeout(String name, String defaultText, TimeUnit bare) {
    return Setting.duration("spark.dynamicAllocation." + name, defaultText, bare).atLeast(0);
  }

  public static AllocationRules of(Settings settings) {
    boolean enabled = settings.get(ENABLED);
    int min = settings.get(MIN);
    int max = settings.get(MAX);
    int initial = Math.max(min, Math.max(settings.get(INITIAL), settings.get(INSTANCES).orElse(0)));
    double ratio = settings.get(RATIO);
    if (enabled && initial > max) {
      throw new IllegalArgumentException(
          MAX.key()
              + " is "
              + max
              + ", but minExecutors, initialExecutors or spark.executor.instances asks for "
              + initial
              + ". Raise the one or lower the other.");
    }
    if (enabled && !(ratio > 0 && ratio <= 1)) {
      throw new IllegalArgumentException(
          RATIO.key() + " must be above 0 and at most 1, but is " + ratio + ".");
    }
    return new AllocationRules(
        enabled,
        min,
        initial,
        max,
        ratio,
        settings.get(BACKLOG).toMillis(),
        settings.get(SUSTAINED_BACKLOG).toMillis(),
        settings.get(IDLE).toMillis(),
        settings.get(CACHED_IDLE).toMillis(),
        settings.get(SHUFFLE_TRACKING) ? settings.get(SHUFFLE_IDLE).toMillis() : 0,
        DecommissionRules.of(settings));
  }
}
