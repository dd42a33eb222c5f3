package dev.firesteel.core.plan.operations;

import java.util.function.IntPredicate;

/**
 * Binary search among sorted bounds that may repeat, for which the JDK's picks any of the equal.
 */
final class Bounds {
  private Bounds() {}

  /** How many of the bounds pass a test that holds up to some index, and fails from there on. */
  static int countUpTo(int bounds, IntPredicate passes) {
    int low = 0;
    int high = bounds;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (passes.test(middle)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
