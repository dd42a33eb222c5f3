package dev.firesteel.core.scheduler;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/**
 * Says when a task has run so much longer than its finished siblings that a copy is worth trying.
 */
final class Speculation {
  static final Setting<Boolean> ENABLED =
      Setting.bool("spark.speculation", false)
          .describedAs(
              "Whether to run a copy of a slow task on another executor, and keep the first to finish.");
  static final Setting<Duration> INTERVAL =
      Setting.duration("spark.speculation.interval", "100ms", TimeUnit.MILLISECONDS)
          .atLeast(0)
          .describedAs("The least time between two looks for slow tasks.");
  static final Setting<Double> QUANTILE =
      Setting.decimal("spark.speculation.quantile", 0.9)
          .describedAs(
              "The share of a stage's tasks that must have finished before any is copied.");
  static final Setting<Double> MULTIPLIER =
      Setting.decimal("spark.speculation.multiplier", 3)
          .describedAs("How many times the median task's time counts as slow.");
  static final Setting<Duration> MIN_RUNTIME =
      Setting.duration("spark.speculation.minTaskRuntime", "100ms", TimeUnit.MILLISECONDS)
          .atLeast(0)
          .describedAs("How long a task runs before it can count as slow.");

  private final boolean enabled;
  private final long intervalMillis;
  private final double quantile;
  private final double multiplier;
  private final long minMillis;
  private long nextLook = Long.MIN_VALUE;

  Speculation(Settings settings) {
    enabled = settings.get(ENABLED);
    intervalMillis = settings.get(INTERVAL).toMillis();
    quantile = settings.get(QUANTILE);
    multiplier = settings.get(MULTIPLIER);
    minMillis = settings.get(MIN_RUNTIME).toMillis();
  }

  /** Whether it is time to look; if so, the next look is an interval away. */
  boolean beginLook(long now) {
    if (!enabled || now < nextLook) {
      return false;
    }
    nextLook = now + intervalMillis;
    return true;
  }

  /**
   * The milliseconds past which a task is slow, given the first {@code finished} of a set's
   * durations.
   */
  long slowAfter(long[] durations, int finished) {
    if (finished < Math.max(1, (int) (quantile * durations.length))) {
      return Long.MAX_VALUE;
    }
    Arrays.sort(durations, 0, finished);
    return Math.max(minMillis, (long) (multiplier * durations[finished / 2]));
  }
}
