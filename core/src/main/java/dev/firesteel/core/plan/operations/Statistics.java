package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.Dataset;
import java.util.Arrays;
import org.apache.spark.util.StatCounter;
import scala.Tuple2;

/** Actions that describe numbers. */
public final class Statistics {
  private Statistics() {}

  public static double sum(Dataset<Double> numbers) {
    return Folds.aggregate(numbers, 0.0, Double::sum, Double::sum);
  }

  public static StatCounter stats(Dataset<Double> numbers) {
    return Folds.aggregate(
        numbers,
        new StatCounter(),
        (stats, number) -> stats.merge(number),
        (left, right) -> left.merge(right));
  }

  /**
   * Returns the bounds and counts of buckets of equal width; one bucket if all numbers are equal.
   */
  public static Tuple2<double[], long[]> histogram(Dataset<Double> numbers, int buckets) {
    if (buckets < 1) {
      throw new IllegalArgumentException(
          "A histogram needs at least one bucket, but got " + buckets);
    }
    StatCounter stats = stats(numbers);
    double width = stats.max() - stats.min();
    if (!Double.isFinite(width * buckets)) {
      throw new UnsupportedOperationException(
          "Cannot choose a histogram's buckets for an empty RDD, or for one with NaN or"
              + " an infinite range. Filter such numbers out, or give the buckets' bounds.");
    }
    double[] bounds = new double[width == 0 ? 2 : buckets + 1];
    Arrays.setAll(
        bounds, i -> i == bounds.length - 1 ? stats.max() : stats.min() + i * width / buckets);
    return new Tuple2<>(bounds, histogram(numbers, bounds));
  }

  /**
   * A bucket includes its lower bound, and the last one its upper bound too. Other numbers are
   * ignored.
   */
  public static long[] histogram(Dataset<Double> numbers, double[] bounds) {
    int buckets = bounds.length - 1;
    boolean valid = buckets > 0;
    for (int i = 0; i < buckets; i++) {
      valid &= bounds[i] <= bounds[i + 1];
    }
    if (!valid) {
      throw new IllegalArgumentException(
          "A histogram needs at least two bounds, in rising order, but got "
              + Arrays.toString(bounds));
    }
    return Folds.aggregate(
        numbers,
        new long[buckets],
        (counts, number) -> {
          if (bounds[0] <= number && number <= bounds[buckets]) {
            counts[Bounds.countUpTo(buckets, i -> bounds[i] <= number) - 1]++;
          }
          return counts;
        },
        (left, right) -> {
          Arrays.setAll(left, i -> left[i] + right[i]);
          return left;
        });
  }
}
