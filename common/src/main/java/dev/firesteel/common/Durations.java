package dev.firesteel.common;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Reads lengths of time such as {@code 120s}. */
public final class Durations {
  static final String GRAMMAR =
      "a whole number of us, ms, s, m, min, h or d, such as 100ms, 30s or 2min";

  private Durations() {}

  /**
   * A number with no suffix counts in the unit {@code bare}. The result is cut off at about 292
   * years, so that it always fits a long of nanoseconds.
   *
   * @throws NumberFormatException if the text is not a length of time
   */
  public static Duration parse(String text, TimeUnit bare) {
    try {
      Quantity quantity = Quantity.parse(text);
      return Duration.ofNanos(unitOf(quantity.suffix(), bare).toNanos(quantity.amount()));
    } catch (NumberFormatException e) {
      throw new NumberFormatException(
          "'" + text + "' is not a length of time. Give " + GRAMMAR + ".");
    }
  }

  private static TimeUnit unitOf(String suffix, TimeUnit bare) {
    return switch (suffix) {
      case "" -> bare;
      case "us" -> TimeUnit.MICROSECONDS;
      case "ms" -> TimeUnit.MILLISECONDS;
      case "s" -> TimeUnit.SECONDS;
      case "m", "min" -> TimeUnit.MINUTES;
      case "h" -> TimeUnit.HOURS;
      case "d" -> TimeUnit.DAYS;
      default -> throw new NumberFormatException();
    };
  }
}
