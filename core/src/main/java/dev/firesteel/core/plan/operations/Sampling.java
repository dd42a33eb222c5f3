package dev.firesteel.core.plan.operations;

import dev.firesteel.core.data.random.Draws;
import dev.firesteel.core.data.random.PartitionSeeds;
import dev.firesteel.core.data.random.XorShift;
import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.JobSeries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongSupplier;

/**
 * Random samples. A record's fate depends only on the seed, its partition and its position, and is
 * the one that Spark gives it.
 */
public final class Sampling {
  private Sampling() {}

  /** The seed of a call that was given none. */
  public static long anySeed() {
    return ThreadLocalRandom.current().nextLong();
  }

  public static <T> Dataset<T> sample(
      Dataset<T> input, boolean withReplacement, double fraction, long seed) {
    Draws.requireFraction(fraction, withReplacement);
    return input.mapPartitions(
        (records, computation) -> {
          long ownSeed = PartitionSeeds.of(seed, computation.partition());
          LongSupplier copies = Draws.copies(withReplacement, fraction, ownSeed);
          return Iterators.repeatEach(records, record -> copies.getAsLong());
        },
        true);
  }

  /** Every part draws the same number for a record, and exactly one part's range holds it. */
  public static <T> List<Dataset<T>> randomSplit(Dataset<T> input, double[] weights, long seed) {
    double[] cuts = new double[weights.length + 1];
    boolean valid = true;
    for (int i = 0; i < weights.length; i++) {
      valid &= weights[i] >= 0;
      cuts[i + 1] = cuts[i] + weights[i];
    }
    double total = cuts[weights.length];
    if (!valid || total <= 0 || Double.isInfinite(total)) {
      throw new IllegalArgumentException(
          "Weights must not be negative, and must have a positive, finite sum, but got "
              + Arrays.toString(weights));
    }
    List<Dataset<T>> parts = new ArrayList<>();
    for (int i = 0; i < weights.length; i++) {
      parts.add(drawnBetween(input, cuts[i] / total, cuts[i + 1] / total, seed));
    }
    return parts;
  }

  /** Counts the records, collects a sample that is a little too large, and cuts it down. */
  public static <T> List<T> takeSample(
      Dataset<T> input, boolean withReplacement, int size, long seed) {
    if (size < 0) {
      throw new IllegalArgumentException("Cannot take a sample of a negative size (" + size + ")");
    }
    JobSeries series = input.lineage().jobs().newSeries();
    Random random = new Random(seed);
    while (true) {
      long count = size == 0 ? 0 : series.run(Folds.countJob(input));
      if (count == 0) {
        return List.of();
      }
      boolean everything = !withReplacement && size >= count;
      Dataset<T> sampled =
          everything
              ? input
              : sample(
                  input,
                  withReplacement,
                  fractionFor(size, count, withReplacement),
                  random.nextInt());
      List<T> drawn = series.run(Collecting.collectJob(sampled));
      if (everything || drawn.size() >= size) {
        Collections.shuffle(drawn, random);
        return Collecting.fixedSize(drawn.subList(0, Math.min(size, drawn.size())));
      }
    }
  }

  /** A fraction that gives too few records less than once in 10,000 tries, by Chernoff's bound. */
  private static double fractionFor(int size, long count, boolean withReplacement) {
    if (withReplacement) {
      int deviations = size < 6 ? 12 : size < 16 ? 9 : 6;
      return (size + deviations * Math.sqrt(size)) / count;
    }
    double wanted = (double) size / count;
    double slack = -StrictMath.log(1e-4) / count;
    return Math.min(1, wanted + slack + Math.sqrt(slack * slack + 2 * slack * wanted));
  }

  static SplittableRandom randomFor(long seed, Computation computation) {
    // Scrambled first, so that the next seed does not repeat the next partition's numbers.
    return new SplittableRandom(new SplittableRandom(seed).nextLong() + computation.partition())
        .split();
  }

  private static <T> Dataset<T> drawnBetween(Dataset<T> input, double low, double high, long seed) {
    return input.mapPartitions(
        (records, computation) -> {
          XorShift random = new XorShift(seed + computation.partition());
          return Iterators.repeatEach(
              records,
              record -> {
                double drawn = random.nextDouble();
                return low <= drawn && drawn < high ? 1 : 0;
              });
        },
        true);
  }
}
