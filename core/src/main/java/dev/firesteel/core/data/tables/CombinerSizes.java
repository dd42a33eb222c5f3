package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.memory.RecordSizer;
import dev.firesteel.core.data.memory.SizeEstimator;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the memory of combiners that change in place. A sample of the updates finds the large
 * ones, which are then followed one by one; a sample of the keys gives the mean of all the others.
 */
final class CombinerSizes {
  private static final int LARGE_BYTES = 4 << 10;
  private static final int MOST_BYTES_BETWEEN_SAMPLES = 32 << 10;
  private static final int MOST_UPDATES_BETWEEN_SAMPLES = 512;
  private static final int MOST_VALUE_BYTES_REMEMBERED = 2 << 20;
  private static final int SAMPLES_IN_MEAN = 32;

  private final Column combiners;
  private final RecordSizer values = new RecordSizer();
  private final Map<Integer, Large> large = new HashMap<>();
  private long largeBytes;
  private long meanOfOthers;
  private int othersMeasured;

  private long samples;
  private int updatesUntilSample;
  private long valueBytesAtSample;
  private long firstValueBytes;
  private long newCombinerBytes;
  private long createdBytes;

  /** Measuring a large combiner is slow, so it waits until it may have grown by an eighth. */
  private static final class Large {
    long bytes;
    long bytesAddedSince;
    long sightings;
    long sightingsWhenMeasured;

    boolean isStale(long addedBytes) {
      bytesAddedSince += addedBytes;
      return 8 * bytesAddedSince >= bytes || 8 * ++sightings >= 9 * sightingsWhenMeasured;
    }

    /** Returns the growth. */
    long measured(long now) {
      long growth = now - bytes;
      bytes = now;
      bytesAddedSince = 0;
      sightingsWhenMeasured = sightings;
      return growth;
    }
  }

  CombinerSizes(Column combiners) {
    this.combiners = combiners;
  }

  long bytes() {
    return largeBytes + meanOfOthers * (combiners.size() - large.size());
  }

  /** Returns whether it took a sample, which may have changed the estimate. */
  boolean afterUpdate(int id, boolean isNew, @Nullable Object value) {
    long valueBytes = values.add(value);
    if (isNew) {
      createdBytes += newCombinerBytes;
    }
    long addedBytes = valueBytes - valueBytesAtSample;
    boolean due =
        --updatesUntilSample < 0 || addedBytes + createdBytes >= MOST_BYTES_BETWEEN_SAMPLES;
    if (due) {
      sample(id, isNew, valueBytes);
    }
    return due;
  }

  private void sample(int id, boolean isNew, long valueBytes) {
    long scattered = (++samples * KeyIndex.GOLDEN_RATIO) >>> 33;
    sampleUpdated(id, isNew, valueBytes - valueBytesAtSample);
    sampleOther((int) (scattered * combiners.size() >>> 31));
    updatesUntilSample = (int) (scattered % Math.min(samples, MOST_UPDATES_BETWEEN_SAMPLES));
    valueBytesAtSample = valueBytes;
    createdBytes = 0;
    forgetValues();
  }

  /**
   * The sizer remembers the values that it sampled, which would otherwise be garbage. Its first
   * total is left out of this, since that includes whatever all values share.
   */
  private void forgetValues() {
    if (firstValueBytes == 0) {
      firstValueBytes = valueBytesAtSample;
    } else if (valueBytesAtSample - firstValueBytes > MOST_VALUE_BYTES_REMEMBERED) {
      values.reset();
      valueBytesAtSample = 0;
      firstValueBytes = 0;
    }
  }

  private void sampleUpdated(int id, boolean isNew, long addedBytes) {
    Large known = large.get(id);
    if (known != null && !known.isStale(addedBytes)) {
      return;
    }
    long bytes = SizeEstimator.estimate(combiners.get(id));
    if (isNew) {
      newCombinerBytes = bytes;
    }
    if (known == null && bytes >= LARGE_BYTES) {
      known = new Large();
      large.put(id, known);
    }
    if (known != null) {
      largeBytes += known.measured(bytes);
    }
  }

  private void sampleOther(int id) {
    if (!large.containsKey(id)) {
      othersMeasured = Math.min(othersMeasured + 1, SAMPLES_IN_MEAN);
      long bytes = SizeEstimator.estimate(combiners.get(id));
      meanOfOthers =
          (meanOfOthers * (othersMeasured - 1) + bytes + othersMeasured / 2) / othersMeasured;
    }
  }
}
