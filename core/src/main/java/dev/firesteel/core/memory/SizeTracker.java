package dev.firesteel.core.memory;

/**
 * Follows the size of an object that keeps changing, by measuring it now and then and
 * extrapolating.
 */
public final class SizeTracker {
  private static final long MANY_UPDATES = 1 << 14;
  private static final long MANY_BYTES = 4 << 20;
  private static final long SMALL = 1 << 20;

  private final Object root;
  private long updates;
  private long measuredAt;
  private long nextMeasurement;
  private long measuredBytes;
  private double bytesPerUpdate;

  public SizeTracker(Object root) {
    this.root = root;
    nextMeasurement = 1;
  }

  public void afterUpdate() {
    if (++updates >= nextMeasurement) {
      measure();
    }
  }

  public long estimate() {
    return measuredBytes + (long) (bytesPerUpdate * (updates - measuredAt));
  }

  /** Starts again, after the object was emptied. */
  public void reset() {
    updates = 0;
    measuredAt = 0;
    measuredBytes = 0;
    bytesPerUpdate = 0;
    nextMeasurement = 1;
  }

  private void measure() {
    SizeEstimator estimator = new SizeEstimator();
    long bytes = estimator.measure(root);
    bytesPerUpdate = Math.max(0, (double) (bytes - measuredBytes) / (updates - measuredAt));
    measuredBytes = bytes;
    measuredAt = updates;
    // A graph that is costly to walk is walked seldom.
    long longest = Math.max(MANY_UPDATES, 16L * estimator.objectsSeen());
    long interval = Math.min(bytes < SMALL ? updates : updates / 4, longest);
    double muchGrowth = Math.max(MANY_BYTES, bytes / 16.0);
    // The average, unlike the latest rate, is free of the noise of sampling.
    long untilMuchGrowth = (long) (muchGrowth * updates / Math.max(1, bytes));
    nextMeasurement = updates + Math.max(1, Math.min(interval, untilMuchGrowth));
  }
}
