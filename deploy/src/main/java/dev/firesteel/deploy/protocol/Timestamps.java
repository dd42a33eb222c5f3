package dev.firesteel.deploy.protocol;

import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** The time as it appears in the ids of Workers and applications. */
public final class Timestamps {
  private Timestamps() {}

  /** {@code yyyyMMddHHmmss} in UTC. A formatter or a time zone would slow every start. */
  public static String compact(long epochMillis) {
    LocalDateTime time = LocalDateTime.ofEpochSecond(epochMillis / 1000, 0, ZoneOffset.UTC);
    long date = (time.getYear() * 100L + time.getMonthValue()) * 100 + time.getDayOfMonth();
    return Long.toString(
        ((date * 100 + time.getHour()) * 100 + time.getMinute()) * 100 + time.getSecond());
  }
}
