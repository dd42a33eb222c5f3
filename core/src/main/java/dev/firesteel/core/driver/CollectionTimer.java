package dev.firesteel.core.driver;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Says when the driver should force a collection. A driver makes so little garbage that it may
 * never learn which shuffles are unreachable, while their output fills the executors' heaps and
 * disks. So it also collects after much output, if that is a short pause. Thread-safe.
 */
final class CollectionTimer {
  static final Setting<Duration> PERIODIC_GC =
      Setting.duration("spark.cleaner.periodicGC.interval", "30min", TimeUnit.SECONDS)
          .atLeast(1)
          .describedAs(
              "How often the driver forces a collection, to find the shuffles, broadcasts and cached RDDs that can be freed. Much shuffle output may bring one sooner.");

  static final long MUCH_OUTPUT_BYTES = 128 << 20;
  static final long SMALL_HEAP_BYTES = 256 << 20;
  static final int WORK_PER_PAUSE = 20;

  private final long intervalNanos;
  private long lastEnd;
  private long lastPause;
  private long outputBytes;

  CollectionTimer(Settings settings, long nowNanos) {
    this.intervalNanos = settings.get(PERIODIC_GC).toNanos();
    this.lastEnd = nowNanos;
  }

  synchronized void mapOutputWritten(long bytes) {
    outputBytes += bytes;
  }

  /** Whoever hears yes is to collect, and then call {@link #ended}. */
  synchronized boolean tryBegin(long nowNanos, long heapInUse) {
    long since = nowNanos - lastEnd;
    boolean due =
        since > intervalNanos
            || (outputBytes >= MUCH_OUTPUT_BYTES
                && heapInUse <= SMALL_HEAP_BYTES
                && since >= WORK_PER_PAUSE * lastPause);
    if (due) {
      lastEnd = nowNanos;
      outputBytes = 0;
    }
    return due;
  }

  synchronized void ended(long nowNanos) {
    lastPause = nowNanos - lastEnd;
    lastEnd = nowNanos;
  }
}
