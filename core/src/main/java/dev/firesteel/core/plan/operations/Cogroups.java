package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Layout;
import dev.firesteel.core.plan.lineage.Operator;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.Function;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple4;

/** Groups several datasets by key at once. An input that has the partitioner is not shuffled. */
public final class Cogroups {
  private Cogroups() {}

  public static <K, A, B> Dataset<Tuple2<K, Tuple2<Iterable<A>, Iterable<B>>>> cogroup(
      Dataset<Tuple2<K, A>> first, Dataset<Tuple2<K, B>> second, Partitioner partitioner) {
    return ofPartitioned(
        List.of(
            Partitioning.partitionBy(first, partitioner),
            Partitioning.partitionBy(second, partitioner)),
        partitioner,
        groups -> new Tuple2<>(group(groups, 0), group(groups, 1)));
  }

  public static <K, A, B, C>
      Dataset<Tuple2<K, Tuple3<Iterable<A>, Iterable<B>, Iterable<C>>>> cogroup(
          Dataset<Tuple2<K, A>> first,
          Dataset<Tuple2<K, B>> second,
          Dataset<Tuple2<K, C>> third,
          Partitioner partitioner) {
    return ofPartitioned(
        List.of(
            Partitioning.partitionBy(first, partitioner),
            Partitioning.partitionBy(second, partitioner),
            Partitioning.partitionBy(third, partitioner)),
        partitioner,
        groups -> new Tuple3<>(group(groups, 0), group(groups, 1), group(groups, 2)));
  }

  public static <K, A, B, C, D>
      Dataset<Tuple2<K, Tuple4<Iterable<A>, Iterable<B>, Iterable<C>, Iterable<D>>>> cogroup(
          Dataset<Tuple2<K, A>> first,
          Dataset<Tuple2<K, B>> second,
          Dataset<Tuple2<K, C>> third,
          Dataset<Tuple2<K, D>> fourth,
          Partitioner partitioner) {
    return ofPartitioned(
        List.of(
            Partitioning.partitionBy(first, partitioner),
            Partitioning.partitionBy(second, partitioner),
            Partitioning.partitionBy(third, partitioner),
            Partitioning.partitionBy(fourth, partitioner)),
        partitioner,
        groups ->
            new Tuple4<>(group(groups, 0), group(groups, 1), group(groups, 2), group(groups, 3)));
  }

  /** For any number of inputs that have the partitioner already. */
  public static <K, G> Dataset<Tuple2<K, G>> ofPartitioned(
      List<Dataset<?>> partitioned,
      Partitioner partitioner,
      Function<List<Iterable<Object>>, G> toTuple) {
    Dataset<Tuple2<K, List<Iterable<Object>>>> groups =
        partitioned
            .get(0)
            .lineage()
            .derive(partitioned, Layout.ALIGNED, partitioner, new Cogroup<K>());
    return ElementSteps.mapValues(groups, toTuple);
  }

  @SuppressWarnings("unchecked") // Each group holds the values of the input at its index.
  private static <V> Iterable<V> group(List<Iterable<Object>> groups, int index) {
    return (Iterable<V>) groups.get(index);
  }

  private record Cogroup<K>() implements Operator<Tuple2<K, List<Iterable<Object>>>> {
    @Override
    public Iterator<Tuple2<K, List<Iterable<Object>>>> compute(Computation computation) {
      List<Iterator<Tuple2<K, Object>>> inputs = new ArrayList<>();
      for (int i = 0; i < computation.inputCount(); i++) {
        inputs.add(computation.open(i));
      }
      return computation.services().keyed().cogroup(inputs, computation.task());
    }
  }
}
