package dev.firesteel.core.plan.operations;

import dev.firesteel.core.data.serializer.PureFunctions;
import dev.firesteel.core.data.tables.Aggregator;
import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Lineage;
import dev.firesteel.core.plan.lineage.PartitionFunction;
import java.io.Serializable;
import java.util.Iterator;
import java.util.function.Supplier;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import scala.Tuple2;

/** Transformations that bring each key's values together. */
public final class Aggregations {
  private Aggregations() {}

  public static <K, V> Dataset<Tuple2<K, V>> reduceByKey(
      Dataset<Tuple2<K, V>> pairs, Function2<V, V, V> function, Partitioner partitioner) {
    return combine(pairs, new Reducing<>(pairs.lineage().checked(function)), partitioner, true);
  }

  public static <K, V, C> Dataset<Tuple2<K, C>> combineByKey(
      Dataset<Tuple2<K, V>> pairs,
      Function<V, C> create,
      Function2<C, V, C> add,
      Function2<C, C, C> merge,
      Partitioner partitioner,
      boolean beforeShuffle) {
    Lineage lineage = pairs.lineage();
    Combining<V, C> combining =
        new Creating<>(lineage.checked(create), lineage.checked(add), lineage.checked(merge));
    return combine(pairs, combining, partitioner, beforeShuffle);
  }

  public static <K, V, C> Dataset<Tuple2<K, C>> aggregateByKey(
      Dataset<Tuple2<K, V>> pairs,
      C zero,
      Function2<C, V, C> add,
      Function2<C, C, C> merge,
      Partitioner partitioner) {
    Lineage lineage = pairs.lineage();
    Combining<V, C> combining =
        new FromZero<>(Zero.of(zero, lineage), lineage.checked(add), lineage.checked(merge));
    return combine(pairs, combining, partitioner, true);
  }

  public static <K, V> Dataset<Tuple2<K, Iterable<V>>> groupByKey(
      Dataset<Tuple2<K, V>> pairs, Partitioner partitioner) {
    return Partitioning.partitionBy(pairs, partitioner).mapPartitions(new Group<>(), true);
  }

  /** The keys are new, so a partitioner of the input lends only its number of partitions. */
  public static <T, K> Dataset<Tuple2<K, Iterable<T>>> groupBy(
      Dataset<T> input, Function<T, K> key) {
    return groupBy(input, key, Partitioning.defaultFor(input).numPartitions());
  }

  public static <T, K> Dataset<Tuple2<K, Iterable<T>>> groupBy(
      Dataset<T> input, Function<T, K> key, int partitions) {
    return groupByKey(ElementSteps.keyBy(input, key), new HashPartitioner(partitions));
  }

  /** Gives each key once in each partition, with no shuffle. */
  static <K, V> Dataset<Tuple2<K, V>> reduceWithinPartitions(
      Dataset<Tuple2<K, V>> pairs, Function2<V, V, V> function) {
    return pairs.keepable().mapPartitions(new Combine<>(new Reducing<>(function)), true);
  }

  private static <K, V, C> Dataset<Tuple2<K, C>> combine(
      Dataset<Tuple2<K, V>> pairs,
      Combining<V, C> combining,
      Partitioner partitioner,
      boolean beforeShuffle) {
    if (!beforeShuffle || Partitioning.isPartitionedBy(pairs, partitioner)) {
      return Partitioning.partitionBy(pairs, partitioner)
          .mapPartitions(new Combine<>(combining), true);
    }
    Dataset<Tuple2<K, C>> partial =
        pairs
            .keepable()
            .mapPartitions(
                new Precombine<>(combining, partitioner.getClass() == HashPartitioner.class),
                false);
    return reduceWithinPartitions(
        Partitioning.partitionBy(partial, partitioner), combining.merge());
  }

  /** The program's functions, on their way to a task. */
  private sealed interface Combining<V, C> extends Serializable {
    Aggregator<V, C> aggregator(Computation computation);

    Function2<C, C, C> merge();
  }

  private record Reducing<V>(Function2<V, V, V> merge) implements Combining<V, V>, Function<V, V> {
    @Override
    public Aggregator<V, V> aggregator(Computation computation) {
      return new Aggregator<>(this, merge, merge);
    }

    @Override
    public V call(V first) {
      return first;
    }
  }

  private record Creating<V, C>(
      Function<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge)
      implements Combining<V, C> {
    @Override
    public Aggregator<V, C> aggregator(Computation computation) {
      return new Aggregator<>(create, add, merge);
    }
  }

  private record FromZero<V, C>(Zero<C> zero, Function2<C, V, C> add, Function2<C, C, C> merge)
      implements Combining<V, C> {
    @Override
    public Aggregator<V, C> aggregator(Computation computation) {
      return new Aggregator<>(
          new AddToZero<>(zero.copies(computation.services().serializer()), add), add, merge);
    }
  }

  private record AddToZero<V, C>(Supplier<C> zeros, Function2<C, V, C> function)
      implements Function<V, C>, PureFunctions.Adapter {
    @Override
    public C call(V first) throws Exception {
      return function.call(zeros.get(), first);
    }
  }

  private record Precombine<K, V, C>(Combining<V, C> combining, boolean hashPartitioned)
      implements PartitionFunction<Tuple2<K, V>, Tuple2<K, C>> {
    @Override
    public Iterator<Tuple2<K, C>> apply(Iterator<Tuple2<K, V>> pairs, Computation computation) {
      return computation
          .services()
          .keyed()
          .precombine(
              pairs, combining.aggregator(computation), hashPartitioned, computation.task());
    }
  }

  private record Combine<K, V, C>(Combining<V, C> combining)
      implements PartitionFunction<Tuple2<K, V>, Tuple2<K, C>> {
    @Override
    public Iterator<Tuple2<K, C>> apply(Iterator<Tuple2<K, V>> pairs, Computation computation) {
      return computation
          .services()
          .keyed()
          .combine(pairs, combining.aggregator(computation), computation.task());
    }
  }

  private record Group<K, V>() implements PartitionFunction<Tuple2<K, V>, Tuple2<K, Iterable<V>>> {
    @Override
    public Iterator<Tuple2<K, Iterable<V>>> apply(
        Iterator<Tuple2<K, V>> pairs, Computation computation) {
      return computation.services().keyed().group(pairs, computation.task());
    }
  }
}
