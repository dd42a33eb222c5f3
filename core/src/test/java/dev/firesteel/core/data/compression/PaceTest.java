package dev.firesteel.core.data.compression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PaceTest {
  private static final int REPLY = 480 << 10;

  /** Carries replies as the transport does, and returns the share that went plain. */
  private static double plainShare(Pace pace, long megabitsPerSecond, long bytes) {
    long plain = 0;
    for (long sent = 0; sent < bytes; sent += REPLY) {
      if (pace.isSlow()) {
        pace.passed(REPLY);
      } else {
        pace.timed(REPLY, REPLY * 8000L / megabitsPerSecond);
        plain += REPLY;
      }
    }
    return (double) plain / bytes;
  }

  @Test
  void timingASlowLinkAgainCostsNextToNothing() {
    assertThat(plainShare(Pace.ofEncryptedLink(), 500, 1L << 30)).isBetween(0.001, 0.005);
  }

  @Test
  void anEncryptedLinkIsSlowUntilItProvesFast() {
    Pace pace = Pace.ofEncryptedLink();
    assertThat(plainShare(pace, 25_000, Pace.FIRST_STRETCH)).isZero();
    assertThat(plainShare(pace, 25_000, 1L << 30)).isGreaterThan(0.999);
  }

  @Test
  void followsALinkThatChanges() {
    Pace pace = Pace.ofEncryptedLink();
    plainShare(pace, 25_000, 1L << 30);
    assertThat(plainShare(pace, 500, 100 << 20)).isLessThan(0.05);
    assertThat(plainShare(pace, 25_000, 1L << 30)).isGreaterThan(0.9);
  }

  @Test
  void aBurstNowAndThenDoesNotHideThatLoopbackIsSlow() {
    Pace pace = Pace.ofLoopback();
    for (int reply = 0; reply < 60; reply++) {
      pace.timed(REPLY, reply % 20 == 0 ? 400_000 : 8_000_000);
    }
    assertThat(pace.isSlow()).isTrue();
  }

  @Test
  void pausesDoNotMakeLoopbackSlow() {
    Pace pace = Pace.ofLoopback();
    for (int reply = 0; reply < 1000; reply++) {
      pace.timed(REPLY, reply % 9 == 0 ? 400_000 : 200_000_000);
      assertThat(pace.isSlow()).isFalse();
    }
  }

  @ParameterizedTest
  @CsvSource({"10000, NONE", "1000, LZ4", "250, LZ4", "100, ZSTD"})
  void theCodecFollowsTheSpeed(int megabitsPerSecond, ByteCodec expected) {
    Pace pace = Pace.ofEncryptedLink();
    plainShare(pace, megabitsPerSecond, 2 * Pace.FIRST_STRETCH);
    boolean lacksZstd = expected == ByteCodec.ZSTD && !NativeCode.isWelcome();
    assertThat(new Compressor(Settings.empty()).wantedAt(pace))
        .isEqualTo(lacksZstd ? ByteCodec.LZ4 : expected);
  }

  @Test
  void latencyAloneDoesNotCallForZstd() {
    Pace pace = Pace.ofEncryptedLink();
    pace.passed(Pace.FIRST_STRETCH);
    for (int reply = 0; reply < 10; reply++) {
      pace.timed(4000, 1_000_000);
    }
    assertThat(new Compressor(Settings.empty()).wantedAt(pace)).isEqualTo(ByteCodec.LZ4);
  }
}
