package org.apache.spark.util;

import org.jspecify.annotations.Nullable;

/** Estimates the bytes of heap that an object takes, with all that it refers to. */
public final class SizeEstimator {
  private SizeEstimator() {}

  public static long estimate(@Nullable Object object) {
    return dev.firesteel.core.data.memory.SizeEstimator.estimate(object);
  }
}
