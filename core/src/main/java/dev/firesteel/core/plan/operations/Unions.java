package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Layout;
import dev.firesteel.core.plan.lineage.Lineage;
import dev.firesteel.core.plan.lineage.Operator;
import dev.firesteel.core.plan.lineage.Part;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Puts datasets together, with no shuffle. */
public final class Unions {
  private Unions() {}

  /** Inputs that share a partitioner keep it, and are joined partition by partition. */
  public static <T> Dataset<T> union(Lineage lineage, List<Dataset<T>> inputs) {
    Partitioner shared = sharedPartitioner(inputs);
    return lineage.concatenate(
        inputs, shared == null ? Unions::endToEnd : Unions::sideBySide, shared);
  }

  /** The inputs' partitions, one input after another, whatever partitioner they share. */
  public static <T> Dataset<T> endToEnd(Lineage lineage, List<Dataset<T>> inputs) {
    return lineage.concatenate(inputs, Unions::endToEnd, null);
  }

  /** Every pair of a left and a right record, in a partition for each pair of partitions. */
  public static <T, U> Dataset<Tuple2<T, U>> cartesian(Dataset<T> left, Dataset<U> right) {
    Layout layout =
        sizes ->
            Layout.computed(
                Math.multiplyExact(sizes[0], sizes[1]),
                partition ->
                    Part.reading(
                        List.of(
                            new Part.Input(0, partition / sizes[1]),
                            new Part.Input(1, partition % sizes[1]))));
    return left.lineage().derive(List.of(left, right), layout, null, new Product<T, U>());
  }

  private static @Nullable Partitioner sharedPartitioner(List<? extends Dataset<?>> inputs) {
    Partitioner found = null;
    for (Dataset<?> input : inputs) {
      if (input.partitioner() != null && input.numPartitions() > 0) {
        found = input.partitioner();
      }
    }
    if (found == null) {
      return null;
    }
    for (Dataset<?> input : inputs) {
      if (!Partitioning.isPartitionedBy(input, found) && input.numPartitions() > 0) {
        return null;
      }
    }
    return found;
  }

  private static List<Part> endToEnd(int[] sizes) {
    int[] ends = new int[sizes.length];
    int total = 0;
    for (int parent = 0; parent < sizes.length; parent++) {
      total = Math.addExact(total, sizes[parent]);
      ends[parent] = total;
    }
    return Layout.computed(
        total,
        partition -> {
          int parent = Bounds.countUpTo(ends.length, index -> ends[index] <= partition);
          return Part.reading(
              List.of(new Part.Input(parent, partition - ends[parent] + sizes[parent])));
        });
  }

  private static List<Part> sideBySide(int[] sizes) {
    return Layout.computed(
        Arrays.stream(sizes).max().orElse(0),
        partition -> {
          List<Part.Input> inputs = new ArrayList<>();
          for (int parent = 0; parent < sizes.length; parent++) {
            if (partition < sizes[parent]) {
              inputs.add(new Part.Input(parent, partition));
            }
          }
          return Part.reading(inputs);
        });
  }

  /** Computes the right partition anew for each left record, so no change to it carries over. */
  private record Product<T, U>() implements Operator<Tuple2<T, U>> {
    @Override
    public Iterator<Tuple2<T, U>> compute(Computation computation) {
      return Iterators.flatMap(
          computation.<T>open(0), left -> Iterators.withKey(left, computation.<U>open(1)));
    }
  }
}
