package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.Dataset;
import java.util.Collections;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.Function2;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Transformations that keep or drop records by whether an equal record or key exists. */
public final class SetOperations {
  private SetOperations() {}

  public static <T> Dataset<T> distinct(Dataset<T> input, int partitions) {
    if (input.partitioner() != null && input.numPartitions() == partitions) {
      // Equal records have equal keys, so they share a partition already.
      Dataset<Tuple2<T, Boolean>> marked = input.map(record -> new Tuple2<>(record, true), true);
      return Aggregations.reduceWithinPartitions(marked, new KeepFirst())
          .map(new ElementSteps.KeyOf<>(), true);
    }
    return ElementSteps.keys(
        Aggregations.reduceByKey(
            ElementSteps.asKeys(input), new KeepFirst(), new HashPartitioner(partitions)));
  }

  public static <T> Dataset<T> intersection(Dataset<T> left, Dataset<T> right) {
    // The keys are new, so the inputs' partitioners mean nothing here.
    int largest = Math.max(left.numPartitions(), right.numPartitions());
    return intersection(
        left,
        right,
        new HashPartitioner(left.lineage().jobs().configuredParallelism().orElse(largest)));
  }

  public static <T> Dataset<T> intersection(
      Dataset<T> left, Dataset<T> right, Partitioner partitioner) {
    return ElementSteps.keys(
        Cogroups.cogroup(ElementSteps.asKeys(left), ElementSteps.asKeys(right), partitioner)
            .filter(
                key -> key._2()._1().iterator().hasNext() && key._2()._2().iterator().hasNext()));
  }

  public static <T> Dataset<T> subtract(Dataset<T> left, Dataset<T> right) {
    return ElementSteps.keys(subtractByKey(ElementSteps.asKeys(left), ElementSteps.asKeys(right)));
  }

  public static <T> Dataset<T> subtract(
      Dataset<T> left, Dataset<T> right, Partitioner partitioner) {
    // The input's own partitioner expects a pair's key, not the whole pair.
    boolean expectsKeys = Partitioning.isPartitionedBy(left, partitioner);
    Partitioner ofRecords = expectsKeys ? new ByKeyOfPair(partitioner) : partitioner;
    return ElementSteps.keys(
        subtractByKey(ElementSteps.asKeys(left), ElementSteps.asKeys(right), ofRecords));
  }

  public static <K, V, W> Dataset<Tuple2<K, V>> subtractByKey(
      Dataset<Tuple2<K, V>> left, Dataset<Tuple2<K, W>> right) {
    Partitioner own = left.partitioner();
    return subtractByKey(
        left,
        right,
        own != null && own.numPartitions() > 0
            ? own
            : new HashPartitioner(Math.max(1, left.numPartitions())));
  }

  public static <K, V, W> Dataset<Tuple2<K, V>> subtractByKey(
      Dataset<Tuple2<K, V>> left, Dataset<Tuple2<K, W>> right, Partitioner partitioner) {
    Dataset<Tuple2<K, Boolean>> unwanted = ElementSteps.mapValues(right, value -> true);
    return ElementSteps.flatMapValues(
        Cogroups.cogroup(left, unwanted, partitioner),
        sides ->
            sides._2().iterator().hasNext() ? Collections.emptyIterator() : sides._1().iterator());
  }

  private record KeepFirst() implements Function2<Boolean, Boolean, Boolean> {
    @Override
    public Boolean call(Boolean first, Boolean second) {
      return first;
    }
  }

  private static final class ByKeyOfPair extends Partitioner {
    private static final long serialVersionUID = 1L;

    private final Partitioner ofKeys;

    ByKeyOfPair(Partitioner ofKeys) {
      this.ofKeys = ofKeys;
    }

    @Override
    public int numPartitions() {
      return ofKeys.numPartitions();
    }

    @Override
    public int getPartition(@Nullable Object record) {
      return ofKeys.getPartition(record instanceof Tuple2<?, ?> pair ? pair._1() : record);
    }
  }
}
