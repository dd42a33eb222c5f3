package dev.firesteel.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantitiesTest {
  @ParameterizedTest
  @CsvSource({
    "7,7168",
    "7b,7",
    "1k,1024",
    "1KB,1024",
    "' 2Mi ',2097152",
    "3gib,3221225472",
    "1t,1099511627776",
    "8191p,9222246136947933184",
    "0g,0"
  })
  void readsSizes(String text, long bytes) {
    assertThat(Sizes.parse(text, ByteUnit.KiB)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "g", "-1", "1.5g", "1 g", "1x", "8192p", "99999999999999999999"})
  void refusesWhatIsNoSize(String text) {
    assertThatThrownBy(() -> Sizes.parse(text, ByteUnit.BYTE))
        .isInstanceOf(NumberFormatException.class)
        .hasMessageContainingAll("'" + text + "'", "512m");
  }

  @ParameterizedTest
  @CsvSource({
    "0,0.0 B",
    "1023,1023.0 B",
    "1536,1.5 KiB",
    "2097152,2.0 MiB",
    "9223372036854775807,8192.0 PiB"
  })
  void writesSizes(long bytes, String text) {
    assertThat(Sizes.format(bytes)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({
    "5,PT5S",
    "1500us,PT0.0015S",
    "10MS,PT0.01S",
    "2m,PT2M",
    "' 2min',PT2M",
    "-1s,PT-1S",
    "3h,PT3H",
    "1d,PT24H"
  })
  void readsDurations(String text, Duration expected) {
    assertThat(Durations.parse(text, TimeUnit.SECONDS)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "s", "1sec", "1.5s", "1 s"})
  void refusesWhatIsNoDuration(String text) {
    assertThatThrownBy(() -> Durations.parse(text, TimeUnit.SECONDS))
        .isInstanceOf(NumberFormatException.class)
        .hasMessageContaining("30s");
  }

  @Test
  void anEndlessDurationStillFitsNanoseconds() {
    assertThat(Durations.parse("9999999999d", TimeUnit.SECONDS).toNanos())
        .isEqualTo(Long.MAX_VALUE);
  }
}
