package dev.firesteel.kubernetes.allocation;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Why a pod is not at work yet.
 *
 * @param description whole sentences
 */
public record Obstacle(Outlook outlook, String description) {
  public static final Setting<Duration> TIMEOUT =
      Setting.duration(
              "spark.kubernetes.allocation.executor.timeout", "600s", TimeUnit.MILLISECONDS)
          .atLeast(1)
          .describedAs(
              "How long an application waits for its driver's pod, or goes without any executor, before it fails.");

  private static final long STUCK_MILLIS = 60_000;

  public enum Outlook {
    /** Nothing is known to be wrong. */
    STARTING,
    /** Another application may end, or an autoscaler may add a node. */
    NO_ROOM,
    /** The API server is busy or out of reach. */
    NO_ANSWER,
    /** The kubelet tries again, which seldom helps. */
    STUCK,
    HOPELESS
  }

  /** How long it is worth waiting for this to pass. */
  public long patienceMillis(Settings settings) {
    long timeout = settings.get(TIMEOUT).toMillis();
    return switch (outlook) {
      case STARTING, NO_ROOM, NO_ANSWER -> timeout;
      case STUCK -> Math.min(timeout, STUCK_MILLIS);
      case HOPELESS -> 0;
    };
  }
}
