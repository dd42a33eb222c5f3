package dev.firesteel.core.plan.operations;

import dev.firesteel.core.data.task.PermanentFailure;
import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Layout;
import dev.firesteel.core.plan.lineage.Operator;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.FlatMapFunction2;
import scala.Tuple2;

/** Transformations that pair records by their position. */
public final class Zips {
  private static final long UNCOUNTED = -1;

  private Zips() {}

  public static <T, U> Dataset<Tuple2<T, U>> zip(Dataset<T> left, Dataset<U> right) {
    return zipPartitions(left, right, Zips::pairUp);
  }

  public static <T, U, R> Dataset<R> zipPartitions(
      Dataset<T> left, Dataset<U> right, FlatMapFunction2<Iterator<T>, Iterator<U>, R> function) {
    left.lineage().checked(function);
    return left.lineage()
        .derive(
            List.of(left, right),
            Layout.ALIGNED,
            null,
            computation -> function.call(computation.open(0), computation.open(1)));
  }

  /** For any number of inputs. The partitioner that may be kept is the first one's. */
  public static <R> Dataset<R> zipPartitions(
      List<Dataset<?>> inputs,
      FlatMapFunction<List<Iterator<Object>>, R> function,
      boolean keepsPartitioner) {
    Dataset<?> first = inputs.get(0);
    return first
        .lineage()
        .derive(
            inputs,
            Layout.ALIGNED,
            keepsPartitioner ? first.partitioner() : null,
            new OverAllInputs<>(first.lineage().checked(function)));
  }

  public static <T> Dataset<Tuple2<T, Long>> zipWithUniqueId(Dataset<T> input) {
    int partitions = input.numPartitions();
    return input.mapPartitions(
        (records, computation) ->
            new Numbering<>(records, computation.partition(), partitions, UNCOUNTED),
        false);
  }

  /** Runs a job at once, to count every partition but the last. */
  public static <T> Dataset<Tuple2<T, Long>> zipWithIndex(Dataset<T> input) {
    int last = Math.max(0, input.numPartitions() - 1);
    long[] starts = new long[last + 1];
    if (last > 0) {
      List<List<Long>> counts =
          Collecting.collectPartitions(Folds.partitionSizes(input), Collecting.range(0, last));
      for (int partition = 0; partition < last; partition++) {
        starts[partition + 1] = starts[partition] + counts.get(partition).get(0);
      }
    }
    return PartitionSteps.withData(
        input,
        partition ->
            List.of(starts[partition], partition == last ? UNCOUNTED : starts[partition + 1]),
        computation -> {
          List<Long> range = computation.data();
          return new Numbering<>(computation.<T>open(0), range.get(0), 1, range.get(1));
        });
  }

  private static <T, U> Iterator<Tuple2<T, U>> pairUp(Iterator<T> left, Iterator<U> right) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        boolean more = left.hasNext();
        if (more != right.hasNext()) {
          throw new PermanentFailure(
              "Can only zip RDDs with same number of elements in each partition."
                  + " To pair records by their overall position, join on the keys from zipWithIndex.");
        }
        return more;
      }

      @Override
      public Tuple2<T, U> next() {
        Iterators.requireNext(this);
        return new Tuple2<>(left.next(), right.next());
      }
    };
  }

  /**
   * Numbers records, and fails unless the numbers run exactly up to {@code end}, if it is known.
   */
  private static final class Numbering<T> implements Iterator<Tuple2<T, Long>> {
    private final Iterator<T> records;
    private final int step;
    private final long end;
    private long number;

    Numbering(Iterator<T> records, long first, int step, long end) {
      this.records = records;
      this.number = first;
      this.step = step;
      this.end = end;
    }

    @Override
    public boolean hasNext() {
      boolean more = records.hasNext();
      if (end != UNCOUNTED && more != (number < end)) {
        throw new PermanentFailure(
            "A partition has "
                + (more ? "more" : "fewer")
                + " records than when zipWithIndex counted it, so indexes would repeat or be skipped."
                + " Checkpoint the input first if it differs from run to run, or use zipWithUniqueId.");
      }
      return more;
    }

    @Override
    public Tuple2<T, Long> next() {
      Iterators.requireNext(this);
      Tuple2<T, Long> numbered = new Tuple2<>(records.next(), number);
      number += step;
      return numbered;
    }
  }

  private record OverAllInputs<R>(FlatMapFunction<List<Iterator<Object>>, R> function)
      implements Operator<R> {
    @Override
    public Iterator<R> compute(Computation computation) throws Exception {
      List<Iterator<Object>> inputs = new ArrayList<>();
      for (int input = 0; input < computation.inputCount(); input++) {
        inputs.add(computation.open(input));
      }
      return function.call(inputs);
    }
  }
}
