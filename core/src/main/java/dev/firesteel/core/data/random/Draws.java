package dev.firesteel.core.data.random;

import java.util.function.LongSupplier;

/** Decides, record by record, how many copies of each a sample gets. */
public final class Draws {
  private static final double LARGEST_FRACTION = 1e9;

  /** Up to this fraction, one draw gives the distance to the next pick. */
  private static final double LARGEST_FRACTION_WITH_GAPS = 0.4;

  private static final double SMALLEST_DRAW = 5e-11;

  private Draws() {}

  public static void requireFraction(double fraction, boolean withReplacement) {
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

  /** Each call gives the copies of the next record: {@code fraction} on average. */
  public static LongSupplier copies(boolean withReplacement, double fraction, long seed) {
    XorShift random = new XorShift(seed);
    if (fraction == 0) {
      return () -> 0;
    }
    if (fraction > LARGEST_FRACTION_WITH_GAPS) {
      return withReplacement
          ? new Poisson(fraction, seed)::next
          : () -> random.nextDouble() <= fraction ? 1 : 0;
    }
    return withReplacement
        ? new Gaps(random, -fraction, () -> atLeastOne(StrictMath.exp(-fraction), random))
        : new Gaps(random, StrictMath.log1p(-fraction), () -> 1);
  }

  /** A Poisson draw, given that it is not zero: the first factor is drawn above the limit. */
  private static long atLeastOne(double limit, XorShift random) {
    long count = 0;
    double product = limit + (1 - limit) * random.nextDouble();
    do {
      count++;
      product *= random.nextDouble();
    } while (product > limit);
    return count;
  }

  /** Skips a geometric number of records between picks. */
  private static final class Gaps implements LongSupplier {
    private final XorShift random;
    private final double logChanceOfSkip;
    private final LongSupplier copiesOfPick;
    private long skipsLeft;

    Gaps(XorShift random, double logChanceOfSkip, LongSupplier copiesOfPick) {
      this.random = random;
      this.logChanceOfSkip = logChanceOfSkip;
      this.copiesOfPick = copiesOfPick;
      drawGap();
    }

    private void drawGap() {
      double draw = Math.max(random.nextDouble(), SMALLEST_DRAW);
      skipsLeft = (long) (StrictMath.log(draw) / logChanceOfSkip);
    }

    @Override
    public long getAsLong() {
      if (skipsLeft-- > 0) {
        return 0;
      }
      long copies = copiesOfPick.getAsLong();
      drawGap();
      return copies;
    }
  }
}
