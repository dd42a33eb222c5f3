package dev.firesteel.deploy.master;

import java.util.HashMap;
import java.util.Map;

/**
 * How many of one application's executors in a row have ended on each Worker before reaching the
 * driver. A Worker that has reached the limit gets one more try a minute, in case it is mended.
 */
final class LaunchCrashes {
  private static final long PAUSE_MILLIS = 60_000;
  private static final int LIMIT_WHEN_RETRYING_FOR_EVER = 10;

  private record Streak(int length, long lastCrash) {}

  private final Map<String, Streak> streaks = new HashMap<>();
  private final int limit;
  private String lastReason = "";

  LaunchCrashes(int maxExecutorRetries) {
    limit = maxExecutorRetries < 0 ? LIMIT_WHEN_RETRYING_FOR_EVER : Math.max(1, maxExecutorRetries);
  }

  void crashed(String workerId, String reason, long now) {
    Streak streak = streaks.get(workerId);
    streaks.put(workerId, new Streak(streak == null ? 1 : streak.length + 1, now));
    lastReason = reason;
  }

  void launchedWell(String workerId) {
    streaks.remove(workerId);
  }

  void forget(String workerId) {
    streaks.remove(workerId);
  }

  boolean rulesOut(String workerId, long now) {
    Streak streak = streaks.get(workerId);
    return streak != null && streak.length >= limit && now - streak.lastCrash < PAUSE_MILLIS;
  }

  String describe() {
    return "Executors keep crashing at launch, "
        + limit
        + " in a row on each Worker that could run them ("
        + MasterRules.MAX_EXECUTOR_RETRIES
        + "). The last one: "
        + lastReason;
  }
}
