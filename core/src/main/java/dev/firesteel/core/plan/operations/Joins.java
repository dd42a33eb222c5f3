package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Layout;
import dev.firesteel.core.plan.lineage.Operator;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.Optional;
import scala.Tuple2;

/** Joins by key. They stream over a key's values, which may exceed memory on either side. */
public final class Joins {
  private Joins() {}

  /** How the side of an outer join that may be missing appears in its rows. */
  public interface Side<V, O> extends Serializable {
    O present(V value);

    O missing();
  }

  /** The Java API's, in which a null counts as missing. */
  public record JavaOptional<V>() implements Side<V, Optional<V>> {
    @Override
    public Optional<V> present(V value) {
      return Optional.ofNullable(value);
    }

    @Override
    public Optional<V> missing() {
      return Optional.empty();
    }
  }

  public static <K, V, W> Dataset<Tuple2<K, Tuple2<V, W>>> inner(
      Dataset<Tuple2<K, V>> left, Dataset<Tuple2<K, W>> right, Partitioner partitioner) {
    List<Dataset<?>> sides =
        List.of(
            Partitioning.partitionBy(left, partitioner),
            Partitioning.partitionBy(right, partitioner));
    return left.lineage().derive(sides, Layout.ALIGNED, partitioner, new InnerJoin<K, V, W>());
  }

  public static <K, V, W, R> Dataset<Tuple2<K, Tuple2<V, R>>> leftOuter(
      Dataset<Tuple2<K, V>> left,
      Dataset<Tuple2<K, W>> right,
      Partitioner partitioner,
      Side<W, R> rightSide) {
    return ElementSteps.flatMapValues(
        Cogroups.cogroup(left, right, partitioner),
        sides -> Iterators.product(sides._1().iterator(), orMissing(sides._2(), rightSide)));
  }

  public static <K, V, W, L> Dataset<Tuple2<K, Tuple2<L, W>>> rightOuter(
      Dataset<Tuple2<K, V>> left,
      Dataset<Tuple2<K, W>> right,
      Partitioner partitioner,
      Side<V, L> leftSide) {
    return ElementSteps.flatMapValues(
        Cogroups.cogroup(left, right, partitioner),
        sides -> Iterators.product(orMissing(sides._1(), leftSide).iterator(), sides._2()));
  }

  public static <K, V, W, L, R> Dataset<Tuple2<K, Tuple2<L, R>>> fullOuter(
      Dataset<Tuple2<K, V>> left,
      Dataset<Tuple2<K, W>> right,
      Partitioner partitioner,
      Side<V, L> leftSide,
      Side<W, R> rightSide) {
    return ElementSteps.flatMapValues(
        Cogroups.cogroup(left, right, partitioner),
        sides ->
            Iterators.product(
                orMissing(sides._1(), leftSide).iterator(), orMissing(sides._2(), rightSide)));
  }

  /** The values, or one missing value if there are none. */
  private static <V, O> Iterable<O> orMissing(Iterable<V> group, Side<V, O> side) {
    return () -> {
      Iterator<V> values = group.iterator();
      return values.hasNext() ? Iterators.map(values, side::present) : Iterators.of(side.missing());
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
