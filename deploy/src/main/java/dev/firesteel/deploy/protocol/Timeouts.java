package dev.firesteel.deploy.protocol;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.firesteel.common.Setting;
import java.time.Duration;

/** The times that both ends of a connection go by. */
public final class Timeouts {
  public static final Setting<Duration> WORKER_TIMEOUT =
      Setting.duration("spark.worker.timeout", "60s", SECONDS)
          .atLeast(1000)
          .describedAs(
              "The silence after which the Master counts a Worker as lost, and a Worker or a driver"
                  + " the Master.");

  private static final long LONGEST_HEARTBEAT_INTERVAL_MILLIS = 2_500;

  private Timeouts() {}

  /** Short enough for a Master whose timeout is only ten seconds, whatever the sender's is. */
  public static long heartbeatInterval(long timeoutMillis) {
    return Math.min(timeoutMillis / 4, LONGEST_HEARTBEAT_INTERVAL_MILLIS);
  }
}
