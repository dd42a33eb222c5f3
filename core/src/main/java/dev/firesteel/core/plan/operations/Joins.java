package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Layout;
import dev.firesteel.core.plan.lineage.Operator;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.Optional;
import scala.Tuple2;

/** Joins by key. They stream over a key's values, which may exceed memory on either side. */
public final class Joins {
  private Joins() {}

  public static <K, V, W> Dataset<Tuple2<K, Tuple2<V, W>>> inner(
      Dataset<Tuple2<K, V>> left, Dataset<Tuple2<K, W>> right, Partitioner partitioner) {
    List<Dataset<?>> sides =
        List.of(
            Partitioning.partitionBy(left, partitioner),
            Partitioning.partitionBy(right, partitioner));
    return left.lineage().derive(sides, Layout.ALIGNED, partitioner, new InnerJoin<K, V, W>());
  }

  public static <K, V, W> Dataset<Tuple2<K, Tuple2<V, Optional<W>>>> leftOuter(
      Dataset<Tuple2<K, V>> left, Dataset<Tuple2<K, W>> right, Partitioner partitioner) {
    return ElementSteps.flatMapValues(
        Cogroups.cogroup(left, right, partitioner),
        sides -> Iterators.product(sides._1().iterator(), orMissing(sides._2())));
  }

  public static <K, V, W> Dataset<Tuple2<K, Tuple2<Optional<V>, W>>> rightOuter(
      Dataset<Tuple2<K, V>> left, Dataset<Tuple2<K, W>> right, Partitioner partitioner) {
    return ElementSteps.flatMapValues(
        Cogroups.cogroup(left, right, partitioner),
        sides -> Iterators.product(orMissing(sides._1()).iterator(), sides._2()));
  }

  public static <K, V, W> Dataset<Tuple2<K, Tuple2<Optional<V>, Optional<W>>>> fullOuter(
      Dataset<Tuple2<K, V>> left, Dataset<Tuple2<K, W>> right, Partitioner partitioner) {
    return ElementSteps.flatMapValues(
        Cogroups.cogroup(left, right, partitioner),
        sides -> Iterators.product(orMissing(sides._1()).iterator(), orMissing(sides._2())));
  }

  /** The values, or one missing value if there are none. */
  private static <V> Iterable<Optional<V>> orMissing(Iterable<V> group) {
    return () -> {
      Iterator<V> values = group.iterator();
      return values.hasNext()
          ? Iterators.map(values, Optional::ofNullable)
          : Iterators.of(Optional.empty());
    };
  }

  private record InnerJoin<K, V, W>() implements Operator<Tuple2<K, Tuple2<V, W>>> {
    @Override
    public Iterator<Tuple2<K, Tuple2<V, W>>> compute(Computation computation) {
      return computation
          .services()
          .keyed()
          .<K, V, W>join(computation.open(0), computation.open(1), computation.task());
    }
  }
}
