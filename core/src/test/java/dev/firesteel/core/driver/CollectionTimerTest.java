package dev.firesteel.core.driver;

import static dev.firesteel.core.driver.CollectionTimer.MUCH_OUTPUT_BYTES;
import static dev.firesteel.core.driver.CollectionTimer.SMALL_HEAP_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Settings;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class CollectionTimerTest {
  private final CollectionTimer timer = new CollectionTimer(Settings.empty(), 0);

  @Test
  void muchOutputIsWorthOneCollectionOfASmallHeap() {
    timer.mapOutputWritten(MUCH_OUTPUT_BYTES - 1);
    assertThat(timer.tryBegin(1, SMALL_HEAP_BYTES)).isFalse();

    timer.mapOutputWritten(1);
    assertThat(timer.tryBegin(2, SMALL_HEAP_BYTES + 1)).isFalse();
    assertThat(timer.tryBegin(3, SMALL_HEAP_BYTES)).isTrue();
    assertThat(timer.tryBegin(4, SMALL_HEAP_BYTES)).isFalse();
  }

  @Test
  void pausesTakeAtMostATwentiethOfTheTime() {
    timer.mapOutputWritten(MUCH_OUTPUT_BYTES);
    assertThat(timer.tryBegin(0, 0)).isTrue();
    timer.ended(100);
    timer.mapOutputWritten(MUCH_OUTPUT_BYTES);

    assertThat(timer.tryBegin(2099, 0)).isFalse();
    assertThat(timer.tryBegin(2100, 0)).isTrue();
  }

  @Test
  void theIntervalHoldsForAnyHeap() {
    assertThat(timer.tryBegin(TimeUnit.MINUTES.toNanos(29), Long.MAX_VALUE)).isFalse();
    assertThat(timer.tryBegin(TimeUnit.MINUTES.toNanos(31), Long.MAX_VALUE)).isTrue();
  }
}
