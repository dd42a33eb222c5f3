package dev.firesteel.core.operations;

import java.util.SplittableRandom;

/** Decides, record by record, how many copies of each a sample gets. */
final class Draws {
  private static final double LARGEST_FRACTION = 1e9;

  private final boolean withReplacement;
  private final SplittableRandom random;

  /** With replacement, picks are a Poisson process, and each record spans its fraction of time. */
  private double untilNextPick;

  Draws(boolean withReplacement, SplittableRandom random) {
    this.withReplacement = withReplacement;
    this.random = random;
    this.untilNextPick = random.nextExponential();
  }

  static void requireFraction(double fraction, boolean withReplacement) {
    if (!(fraction >= 0 && fraction <= LARGEST_FRACTION)) {
      throw new IllegalArgumentException(
          "A sample's fraction must be from 0 to a billion, but got " + fraction);
    }
    // A sum of fractions may pass 1 by a rounding error.
    if (!withReplacement && fraction > 1 + 1e-6) {
      throw new IllegalArgumentException(
          "A fraction above 1 (" + fraction + ") needs a sample with replacement");
    }
  }

  /** Returns {@code fraction} copies on average. */
  long copiesOfNext(double fraction) {
    if (!withReplacement) {
      return random.nextDouble() < fraction ? 1 : 0;
    }
    long copies = 0;
    for (; untilNextPick < fraction; untilNextPick += random.nextExponential()) {
      copies++;
    }
    untilNextPick -= fraction;
    return copies;
  }
}
