package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Job;
import dev.firesteel.core.plan.lineage.PartitionFunction;
import dev.firesteel.core.plan.lineage.ResultFold;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.api.java.function.Function2;
import org.jspecify.annotations.Nullable;

/**
 * Actions that reduce each partition to one value in its task, and merge those on the driver. They
 * merge in the order of the partitions, so a result does not depend on which task ended first.
 */
public final class Folds {
  private Folds() {}

  public static long count(Dataset<?> input) {
    return input.lineage().jobs().run(countJob(input));
  }

  public static <T> T reduce(Dataset<T> input, Function2<T, T, T> function) {
    return reducePartials(reducePartitions(input, input.lineage().checked(function)), function);
  }

  /** Uses a copy of the zero for each partition, and one more on the driver. */
  public static <T, U> U aggregate(
      Dataset<T> input, U zero, Function2<U, T, U> add, Function2<U, U, U> merge) {
    Zero<U> zeros = Zero.of(zero, input.lineage());
    return foldPartials(aggregatePartitions(input, zeros, add), zeros, merge);
  }

  /** Of equal records, gives the first. A null comparator means the natural order. */
  public static <T> T min(Dataset<T> input, @Nullable Comparator<T> comparator) {
    Comparator<T> order = NaturalOrder.unless(comparator);
    return reduce(input, (left, right) -> order.compare(left, right) <= 0 ? left : right);
  }

  /** Of equal records, gives the first. A null comparator means the natural order. */
  public static <T> T max(Dataset<T> input, @Nullable Comparator<T> comparator) {
    return min(input, Collections.reverseOrder(NaturalOrder.unless(comparator)));
  }

  static Job<Long, Long> countJob(Dataset<?> input) {
    return Job.of(partitionSizes(input), Total::new);
  }

  static <T> Dataset<Long> partitionSizes(Dataset<T> input) {
    return input.mapPartitions(new Count<>(), false);
  }

  /** One record for each partition that has any. */
  static <T> Dataset<T> reducePartitions(Dataset<T> input, Function2<T, T, T> function) {
    return input.keepable().mapPartitions(new Reduce<>(function), false);
  }

  /** One record for each partition. */
  static <T, U> Dataset<U> aggregatePartitions(
      Dataset<T> input, Zero<U> zero, Function2<U, T, U> add) {
    return input
        .keepable()
        .mapPartitions(new Aggregate<>(zero, input.lineage().checked(add)), false);
  }

  static <T> T reducePartials(Dataset<T> partials, Function2<T, T, T> function) {
    List<T> result =
        partials.lineage().jobs().run(Job.of(partials, () -> new Merge<>(List.of(), function)));
    if (result.isEmpty()) {
      throw Collecting.noRecords();
    }
    return result.get(0);
  }

  static <U> U foldPartials(Dataset<U> partials, Zero<U> zero, Function2<U, U, U> merge) {
    Supplier<U> zeros = zero.copies(partials.lineage().services().serializer());
    return partials
        .lineage()
        .jobs()
        .run(Job.of(partials, () -> new Merge<>(Collections.singletonList(zeros.get()), merge)))
        .get(0);
  }

  private static <T, U> U foldLeft(U start, Iterator<T> records, Function2<U, T, U> add)
      throws Exception {
    U result = start;
    while (records.hasNext()) {
      result = add.call(result, records.next());
    }
    return result;
  }

  private record Count<T>() implements PartitionFunction<T, Long> {
    @Override
    public Iterator<Long> apply(Iterator<T> records, Computation computation) {
      return Iterators.of(Iterators.count(records));
    }
  }

  private record Reduce<T>(Function2<T, T, T> function) implements PartitionFunction<T, T> {
    @Override
    public Iterator<T> apply(Iterator<T> records, Computation computation) throws Exception {
      return records.hasNext()
          ? Iterators.of(foldLeft(records.next(), records, function))
          : Collections.emptyIterator();
    }
  }

  private record Aggregate<T, U>(Zero<U> zero, Function2<U, T, U> add)
      implements PartitionFunction<T, U> {
    @Override
    public Iterator<U> apply(Iterator<T> records, Computation computation) throws Exception {
      return Iterators.of(
          foldLeft(zero.copies(computation.services().serializer()).get(), records, add));
    }
  }

  private static final class Total implements ResultFold<Long, Long> {
    private long total;

    @Override
    public void add(int index, List<Long> counts) {
      total += counts.get(0);
    }

    @Override
    public Long finish() {
      return total;
    }

    @Override
    public boolean needsOrder() {
      return false;
    }
  }

  /** The result is a list of no value or one, since null is a value like any other. */
  private static final class Merge<T> implements ResultFold<T, List<T>> {
    private final Function2<T, T, T> function;
    private List<T> result;

    Merge(List<T> start, Function2<T, T, T> function) {
      this.result = start;
      this.function = function;
    }

    @Override
    public void add(int index, List<T> partials) throws Exception {
      for (T partial : partials) {
        result =
            Collections.singletonList(
                result.isEmpty() ? partial : function.call(result.get(0), partial));
      }
    }

    @Override
    public List<T> finish() {
      return result;
    }
  }
}
