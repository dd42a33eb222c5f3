package dev.firesteel.core.plan.operations;

import dev.firesteel.core.data.keys.Keys;
import dev.firesteel.core.plan.lineage.Dataset;
import java.nio.charset.StandardCharsets;
import java.util.SplittableRandom;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Estimates how many different values there are, in little memory. */
public final class DistinctCounts {
  public static final double USUAL_ERROR = 0.05;

  private DistinctCounts() {}

  /** The relative error of a sketch with 2 to the power of {@code precision} registers. */
  public static double errorAt(int precision) {
    return 1.05 / Math.sqrt(Math.scalb(1.0, precision));
  }

  public static <T> long count(Dataset<T> input, double relativeError) {
    HyperLogLog empty = HyperLogLog.withError(relativeError);
    return Folds.aggregate(
            input, empty, (sketch, record) -> sketch.add(hash(record)), HyperLogLog::addAll)
        .estimate();
  }

  public static <K, V> Dataset<Tuple2<K, Long>> countByKey(
      Dataset<Tuple2<K, V>> pairs, double relativeError, Partitioner partitioner) {
    HyperLogLog empty = HyperLogLog.withError(relativeError);
    return ElementSteps.mapValues(
        Aggregations.aggregateByKey(
            pairs,
            empty,
            (sketch, value) -> sketch.add(hash(value)),
            HyperLogLog::addAll,
            partitioner),
        HyperLogLog::estimate);
  }

  /**
   * Most classes' hash codes collide far too often for counting: a million points on a grid share
   * 32,000. Their text does not, and is the same in every JVM.
   */
  private static long hash(@Nullable Object value) {
    long fingerprint;
    if (value == null
        || value instanceof String
        || value instanceof Long
        || value instanceof Integer
        || value instanceof Double) {
      fingerprint = Keys.fingerprint(value);
    } else if (value instanceof byte[] bytes) {
      fingerprint = Keys.fingerprint(new String(bytes, StandardCharsets.ISO_8859_1));
    } else {
      Keys.hash(value); // Refuses other arrays, whose text says nothing of their contents.
      fingerprint = Keys.fingerprint(value.toString());
    }
    // A generator's first number is a thorough mix of its seed.
    return new SplittableRandom(value == null ? Long.MIN_VALUE : fingerprint).nextLong();
  }
}
