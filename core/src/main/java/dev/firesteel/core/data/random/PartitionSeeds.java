package dev.firesteel.core.data.random;

import java.util.Random;

/** The seeds of a sample's partitions: the longs that {@link Random} gives in turn. */
public final class PartitionSeeds {
  // The generator that Random's specification lays down.
  private static final long MULTIPLIER = 0x5DEECE66DL;
  private static final long ADDEND = 0xB;

  private PartitionSeeds() {}

  /** Jumps over the earlier partitions' draws, two steps for each, by repeated squaring. */
  public static long of(long seed, int partition) {
    long state = seed ^ MULTIPLIER;
    long multiplier = MULTIPLIER;
    long addend = ADDEND;
    for (long steps = 2L * partition; steps > 0; steps >>>= 1) {
      if ((steps & 1) == 1) {
        state = state * multiplier + addend;
      }
      addend *= multiplier + 1;
      multiplier *= multiplier;
    }
    return new Random(state ^ MULTIPLIER).nextLong();
  }
}
