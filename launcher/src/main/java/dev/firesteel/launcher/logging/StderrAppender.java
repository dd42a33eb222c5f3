package dev.firesteel.launcher.logging;

import java.util.TimeZone;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.spi.LoggingEvent;

/**
 * Writes {@code 14:05:09 INFO Worker: message} to standard error.
 *
 * <p>A ConsoleAppender with a PatternLayout would do the same, but they start bean introspection
 * and the locale data, which every driver and executor would have to wait for.
 */
public final class StderrAppender extends AppenderSkeleton {
  private static final int SECONDS_IN_DAY = 24 * 60 * 60;

  @Override
  protected void append(LoggingEvent event) {
    System.err.print(format(event, TimeZone.getDefault()));
  }

  static String format(LoggingEvent event, TimeZone zone) {
    long millis = event.getTimeStamp() + zone.getOffset(event.getTimeStamp());
    int second = Math.floorMod(millis / 1000, SECONDS_IN_DAY);
    String logger = event.getLoggerName();
    StringBuilder text = new StringBuilder();
    text.append(twoDigits(second / 3600)).append(':').append(twoDigits(second / 60 % 60));
    text.append(':').append(twoDigits(second % 60)).append(' ').append(event.getLevel());
    text.append(' ').append(logger.substring(logger.lastIndexOf('.') + 1));
    text.append(": ").append(event.getRenderedMessage()).append('\n');
    String[] stackTrace = event.getThrowableStrRep();
    if (stackTrace != null) {
      text.append(String.join("\n", stackTrace)).append('\n');
    }
    return text.toString();
  }

  private static String twoDigits(int number) {
    return (number < 10 ? "0" : "") + number;
  }

  @Override
  public boolean requiresLayout() {
    return false;
  }

  @Override
  public void close() {}
}
