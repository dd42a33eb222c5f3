package dev.firesteel.core.plan.operations;

import java.io.Serializable;
import org.apache.spark.partial.BoundedDouble;

/**
 * Some numbers, seen partition by partition, from which their total or mean over all partitions is
 * estimated.
 *
 * <p>The finished partitions are taken to be a random sample of them all. The margin follows from
 * Chebyshev's inequality, so it assumes no shape of distribution. It uses the spread between the
 * partitions, but never less than the spread that dealing the numbers out at random would give.
 */
record PartialEstimate(
    double count,
    double sum,
    double squares,
    double countByCount,
    double countBySum,
    double sumBySum)
    implements Serializable {
  static final PartialEstimate EMPTY = ofPartition(0, 0, 0);

  /** How far a job has come, and how sure its estimates should be. */
  record Progress(int finished, int partitions, double confidence) {}

  static PartialEstimate ofPartition(double count, double sum, double squares) {
    return new PartialEstimate(count, sum, squares, count * count, count * sum, sum * sum);
  }

  /** A partition with {@code count} ones. */
  static PartialEstimate ofCount(long count) {
    return ofPartition(count, count, count);
  }

  PartialEstimate plus(PartialEstimate other) {
    return new PartialEstimate(
        count + other.count,
        sum + other.sum,
        squares + other.squares,
        countByCount + other.countByCount,
        countBySum + other.countBySum,
        sumBySum + other.sumBySum);
  }

  /** Like {@link #total}, but never below what has been counted already. */
  BoundedDouble totalCount(Progress progress) {
    BoundedDouble total = total(progress);
    return new BoundedDouble(
        total.mean(), total.confidence(), Math.max(sum, total.low()), total.high());
  }

  BoundedDouble total(Progress progress) {
    double scale = progress.finished == 0 ? 0 : (double) progress.partitions / progress.finished;
    return bounded(sum * scale, scale, sumBySum - sum * sum / progress.finished, squares, progress);
  }

  BoundedDouble mean(Progress progress) {
    double mean = count == 0 ? 0 : sum / count;
    double betweenPartitions = sumBySum - 2 * mean * countBySum + mean * mean * countByCount;
    return bounded(mean, 1 / count, betweenPartitions, squares - mean * sum, progress);
  }

  /** The estimate is {@code scale} times a sum over partitions, with these squared deviations. */
  private BoundedDouble bounded(
      double estimate,
      double scale,
      double betweenPartitions,
      double betweenNumbers,
      Progress progress) {
    int finished = progress.finished;
    if (finished == progress.partitions) {
      return new BoundedDouble(estimate, 1, estimate, estimate);
    }
    // One partition says nothing of how partitions differ.
    if (finished < 2 || count == 0 || progress.confidence == 1) {
      double confidence = count == 0 ? 0 : progress.confidence;
      return new BoundedDouble(
          estimate, confidence, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }
    double spread = Math.max(betweenNumbers, betweenPartitions * finished / (finished - 1));
    double variance = Math.max(0, spread) * (1 - (double) finished / progress.partitions);
    double odds = 1 / (1 - progress.confidence);
    // A spread measured on two partitions is so unsure that the error has Cauchy's heavy tails.
    double margin = scale * Math.sqrt(variance) * (finished == 2 ? odds : Math.sqrt(odds));
    return new BoundedDouble(estimate, progress.confidence, estimate - margin, estimate + margin);
  }
}
