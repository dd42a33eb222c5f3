package dev.firesteel.deploy.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Clock;
import org.junit.jupiter.api.Test;

class AwakeTimeTest implements Clock {
  private long millis = 1_000_000;

  @Test
  void anHourAtABreakpointCountsAsAMoment() {
    AwakeTime time = new AwakeTime(this);
    millis += 200;
    assertThat(time.millis()).isEqualTo(200);

    millis += 3_600_000;
    assertThat(time.millis()).isEqualTo(600);
  }

  @Override
  public long millis() {
    return millis;
  }

  @Override
  public long nanos() {
    return millis * 1_000_000;
  }
}
