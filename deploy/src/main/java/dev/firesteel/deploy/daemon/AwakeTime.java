package dev.firesteel.deploy.daemon;

import dev.firesteel.common.Clock;
import java.util.concurrent.TimeUnit;

/**
 * The time for which this process has been awake. While it stands at a breakpoint or is stopped it
 * hears nobody, and that silence must not count against its peers. Read it at every tick.
 */
public final class AwakeTime {
  private static final long LONGEST_STEP_NANOS =
      TimeUnit.MILLISECONDS.toNanos(2 * Ticker.INTERVAL_MILLIS);

  private final Clock clock;
  private long lastReading;
  private long awakeNanos;

  public AwakeTime(Clock clock) {
    this.clock = clock;
    this.lastReading = clock.nanos();
  }

  public long millis() {
    long reading = clock.nanos();
    awakeNanos += Math.min(reading - lastReading, LONGEST_STEP_NANOS);
    lastReading = reading;
    return TimeUnit.NANOSECONDS.toMillis(awakeNanos);
  }
}
