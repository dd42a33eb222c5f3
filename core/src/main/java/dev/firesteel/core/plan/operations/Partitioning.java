package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.Dataset;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import scala.Tuple2;

/** Chooses partitioners, and shuffles pairs that are not yet where a partitioner wants them. */
public final class Partitioning {
  /** An input's partitioner is not reused for an input with this many times its partitions. */
  private static final long TOO_COARSE = 10;

  private Partitioning() {}

  /** The partitioner of an operation that was given none: an input's, if that is fine enough. */
  public static Partitioner defaultFor(Dataset<?>... inputs) {
    int largestInput = 0;
    Partitioner finest = null;
    for (Dataset<?> input : inputs) {
      largestInput = Math.max(largestInput, input.numPartitions());
      Partitioner own = input.partitioner();
      if (own != null && own.numPartitions() > (finest == null ? 0 : finest.numPartitions())) {
        finest = own;
      }
    }
    int wanted = inputs[0].lineage().jobs().configuredParallelism().orElse(largestInput);
    if (finest != null
        && (largestInput < TOO_COARSE * finest.numPartitions()
            || finest.numPartitions() >= wanted)) {
      return finest;
    }
    return new HashPartitioner(wanted);
  }

  /** The same dataset, if it has that partitioner already. */
  public static <K, V> Dataset<Tuple2<K, V>> partitionBy(
      Dataset<Tuple2<K, V>> pairs, Partitioner partitioner) {
    if (isPartitionedBy(pairs, partitioner)) {
      return pairs;
    }
    if (partitioner.numPartitions() < 1 && pairs.numPartitions() > 0) {
      throw tooFewPartitions(partitioner.numPartitions());
    }
    return Dataset.shuffle(pairs, pairs.lineage().checked(partitioner));
  }

  static boolean isPartitionedBy(Dataset<?> dataset, Partitioner partitioner) {
    return partitioner.equals(dataset.partitioner());
  }

  static IllegalArgumentException tooFewPartitions(int partitions) {
    return new IllegalArgumentException(
        "Number of partitions (" + partitions + ") must be positive.");
  }
}
