package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Layout;
import dev.firesteel.core.plan.lineage.Part;
import dev.firesteel.core.plan.lineage.PartitionFunction;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;
import org.apache.spark.RangePartitioner;
import org.apache.spark.api.java.function.Function;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Transformations that use the order of keys. A null comparator means their natural order. */
public final class Sorting {
  private Sorting() {}

  /** Runs a job at once to sample the keys, unless one partition is wanted. */
  public static <K, V> Dataset<Tuple2<K, V>> sortByKey(
      Dataset<Tuple2<K, V>> pairs,
      @Nullable Comparator<K> comparator,
      boolean ascending,
      int partitions) {

    Sort<K, V> sort = pairs.lineage().checked(new Sort<>(comparator, ascending));
    List<K> bounds = rangeBounds(pairs, comparator, partitions);
    return Dataset.shuffle(pairs, new RangePartitioner<K, V>(bounds, comparator, ascending))
        .mapPartitions(sort, true);
  }

  /** The bounds of a {@link RangePartitioner} with at most that many partitions, from a sample. */
  public static <K, V> List<K> rangeBounds(
      Dataset<Tuple2<K, V>> pairs, @Nullable Comparator<K> comparator, int partitions) {
    if (partitions < 0) {
      throw Partitioning.tooFewPartitions(partitions);
    }
    return partitions < 2
        ? List.of()
        : RangeBounds.choose(pairs, NaturalOrder.unless(comparator), partitions);
  }

  public static <T, K> Dataset<T> sortBy(
      Dataset<T> input, Function<T, K> key, boolean ascending, int partitions) {
    return ElementSteps.values(
        sortByKey(ElementSteps.keyBy(input, key), null, ascending, partitions));
  }

  public static <K, V> Dataset<Tuple2<K, V>> sortWithinPartitions(
      Dataset<Tuple2<K, V>> pairs, Partitioner partitioner, @Nullable Comparator<K> comparator) {
    Sort<K, V> sort = pairs.lineage().checked(new Sort<>(comparator, true));
    return Partitioning.partitionBy(pairs, partitioner).mapPartitions(sort, true);
  }

  /**
   * Both ends are included. Of an input sorted in this order, reads only the partitions in range.
   */
  public static <K, V> Dataset<Tuple2<K, V>> filterByRange(
      Dataset<Tuple2<K, V>> pairs, @Nullable Comparator<K> comparator, K lower, K upper) {
    Dataset<Tuple2<K, V>> candidates = pairs;
    if (pairs.partitioner() instanceof RangePartitioner<?, ?> ranges
        && ranges.isOrderedBy(comparator)) {
      candidates = partitionsBetween(pairs, ranges.getPartition(lower), ranges.getPartition(upper));
    }
    Comparator<K> order = NaturalOrder.unless(comparator);
    return ElementSteps.filter(
        candidates,
        pair -> order.compare(pair._1(), lower) >= 0 && order.compare(pair._1(), upper) <= 0);
  }

  private static <T> Dataset<T> partitionsBetween(Dataset<T> input, int oneEnd, int otherEnd) {
    int first = Math.min(oneEnd, otherEnd);
    Layout layout =
        sizes ->
            Layout.computed(
                Math.abs(oneEnd - otherEnd) + 1,
                partition -> Part.reading(List.of(new Part.Input(0, first + partition))));
    return input.lineage().concatenate(List.of(input), layout, null);
  }

  private record Sort<K, V>(@Nullable Comparator<K> comparator, boolean ascending)
      implements PartitionFunction<Tuple2<K, V>, Tuple2<K, V>> {
    @Override
    public Iterator<Tuple2<K, V>> apply(Iterator<Tuple2<K, V>> pairs, Computation computation) {
      return computation.services().keyed().sort(pairs, comparator, ascending, computation.task());
    }
  }
}
