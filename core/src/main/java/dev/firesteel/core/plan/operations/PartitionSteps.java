package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Layout;
import dev.firesteel.core.plan.lineage.Operator;
import dev.firesteel.core.plan.lineage.Part;
import dev.firesteel.core.plan.lineage.PartitionFunction;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function2;

/** Transformations that look at one partition at a time. */
public final class PartitionSteps {
  private PartitionSteps() {}

  public static <T, U> Dataset<U> mapPartitions(
      Dataset<T> input, FlatMapFunction<Iterator<T>, U> function, boolean keepsPartitioner) {
    return input.mapPartitions(
        new OverRecords<>(input.lineage().checked(function)), keepsPartitioner);
  }

  public static <T, U> Dataset<U> mapPartitionsWithIndex(
      Dataset<T> input,
      Function2<Integer, Iterator<T>, Iterator<U>> function,
      boolean keepsPartitioner) {
    return input.mapPartitions(
        new OverIndexedRecords<>(input.lineage().checked(function)), keepsPartitioner);
  }

  public static <T> Dataset<List<T>> glom(Dataset<T> input) {
    return input
        .keepable()
        .mapPartitions((records, computation) -> Iterators.of(Iterators.toList(records)), false);
  }

  /**
   * Gives each partition's task its own {@link Computation#data()}, which no other task receives.
   */
  static <T, U> Dataset<U> withData(
      Dataset<T> input, IntFunction<List<?>> dataOfPartition, Operator<U> operator) {
    Layout layout =
        sizes ->
            Layout.computed(
                sizes[0],
                partition ->
                    new Part(
                        List.of(new Part.Input(0, partition)), dataOfPartition.apply(partition)));
    return input.lineage().derive(List.of(input), layout, null, operator);
  }

  private record OverRecords<T, U>(FlatMapFunction<Iterator<T>, U> function)
      implements PartitionFunction<T, U> {
    @Override
    public Iterator<U> apply(Iterator<T> records, Computation computation) throws Exception {
      return function.call(records);
    }
  }

  private record OverIndexedRecords<T, U>(Function2<Integer, Iterator<T>, Iterator<U>> function)
      implements PartitionFunction<T, U> {
    @Override
    public Iterator<U> apply(Iterator<T> records, Computation computation) throws Exception {
      return function.call(computation.partition(), records);
    }
  }
}
