package org.apache.spark.util;

import org.jspecify.annotations.Nullable;

/** {@link SizeEstimator}, as Scala programs link to it. */
public final class SizeEstimator$ {
  public static final SizeEstimator$ MODULE$ = new SizeEstimator$();

  private SizeEstimator$() {}

  public long estimate(@Nullable Object object) {
    return SizeEstimator.estimate(object);
  }
}
