package dev.firesteel.core.data.memory;

import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Adds up the sizes of records that are being kept. It measures one in many while they are small,
 * and every one after a large one. Objects that the records share count once.
 */
public final class RecordSizer {
  private static final int LONGEST_GAP = 128;
  private static final int BYTES_BETWEEN_SAMPLES = 128 << 10;
  private static final int LONG = 8192;
  private static final int OBJECTS_REMEMBERED = 512;

  private SizeEstimator estimator = new SizeEstimator();
  private int objectLimit = OBJECTS_REMEMBERED;
  private long total;
  private long sampledBytes;
  private long largestLately;
  private int samples;
  private int gap;

  /** Returns the total so far, which includes a reference to each record. */
  public long add(@Nullable Object record) {
    if (--gap < 0 || looksLarge(record)) {
      sample(record);
    }
    total += sampledBytes;
    return total;
  }

  /** Starts again from nothing, and lets go of the sampled records. */
  public void reset() {
    estimator = new SizeEstimator();
    total = 0;
    samples = 0;
    gap = 0;
  }

  /** A glance, cheap enough for every record, that finds the usual kinds of outlier. */
  private static boolean looksLarge(@Nullable Object record) {
    return record instanceof Tuple2<?, ?> pair
        ? isLong(pair._1()) || isLong(pair._2())
        : isLong(record);
  }

  private static boolean isLong(@Nullable Object value) {
    if (value instanceof String text) {
      return text.length() > LONG;
    }
    return value != null && value.getClass().isArray() && Array.getLength(value) > LONG;
  }

  private void sample(@Nullable Object record) {
    sampledBytes = ObjectLayout.REFERENCE + estimator.measure(record);
    if (estimator.objectsSeen() > objectLimit) {
      estimator = new SizeEstimator();
      estimator.measure(record);
      objectLimit = Math.max(OBJECTS_REMEMBERED, 4 * estimator.objectsSeen());
    }
    largestLately = Math.max(sampledBytes, largestLately - largestLately / 256);
    samples++;
    long longest =
        Math.min(
            Math.min(Integer.toUnsignedLong(samples), LONGEST_GAP),
            BYTES_BETWEEN_SAMPLES / largestLately);
    // A gap that varies cannot fall into step with a pattern in the records.
    gap = (int) (Integer.toUnsignedLong(samples * 0x9E3779B9) * longest >>> 32);
  }
}
