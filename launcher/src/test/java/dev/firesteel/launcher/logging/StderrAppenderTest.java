package dev.firesteel.launcher.logging;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.TimeZone;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.LoggingEvent;
import org.junit.jupiter.api.Test;

class StderrAppenderTest {
  @Test
  void aRecordIsOneLineInLocalTime() {
    assertThat(format(null)).isEqualTo("01:05:09 WARN Worker: Lost it\n");
  }

  @Test
  void aStackTraceFollowsItsLine() {
    assertThat(format(new IllegalStateException("why")))
        .contains("Lost it\njava.lang.IllegalStateException: why\n\tat ")
        .endsWith("\n");
  }

  private static String format(Throwable failure) {
    long time = Instant.parse("2026-01-01T23:05:09.900Z").toEpochMilli();
    LoggingEvent event =
        new LoggingEvent(
            "", Logger.getLogger("dev.firesteel.Worker"), time, Level.WARN, "Lost it", failure);
    return StderrAppender.format(event, TimeZone.getTimeZone("GMT+2"));
  }
}
