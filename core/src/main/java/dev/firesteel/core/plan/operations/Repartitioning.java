package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Layout;
import dev.firesteel.core.plan.lineage.Part;
import dev.firesteel.core.plan.lineage.PartitionFunction;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.HashPartitioner;
import scala.Tuple2;

/** Changes the number of partitions, whatever the records are. */
public final class Repartitioning {
  private static final double GOLDEN_RATIO = 0.6180339887498949;

  private Repartitioning() {}

  public static <T> Dataset<T> coalesce(Dataset<T> input, int partitions, boolean shuffle) {
    if (partitions < 1) {
      throw Partitioning.tooFewPartitions(partitions);
    }
    return shuffle ? deal(input, partitions) : joinNeighbours(input, partitions);
  }

  private static <T> Dataset<T> joinNeighbours(Dataset<T> input, int atMost) {
    Layout layout =
        sizes -> {
          int before = sizes[0];
          int after = Math.min(before, atMost);
          return Layout.computed(
              after,
              partition -> {
                List<Part.Input> inputs = new ArrayList<>();
                long end = (partition + 1L) * before / after;
                for (long i = (long) partition * before / after; i < end; i++) {
                  inputs.add(new Part.Input(0, (int) i));
                }
                return Part.reading(inputs);
              });
        };
    return input.lineage().concatenate(List.of(input), layout, null);
  }

  private static <T> Dataset<T> deal(Dataset<T> input, int partitions) {
    Dataset<Tuple2<Integer, T>> addressed = input.mapPartitions(new Deal<>(partitions), false);
    return ElementSteps.values(Dataset.shuffle(addressed, new HashPartitioner(partitions)));
  }

  /** Deals records out in turn. Where one goes depends only on its partition and position. */
  private record Deal<T>(int partitions) implements PartitionFunction<T, Tuple2<Integer, T>> {
    @Override
    public Iterator<Tuple2<Integer, T>> apply(Iterator<T> records, Computation computation) {
      // Multiples of the golden ratio spread the starts evenly, so that short inputs balance too.
      int start = (int) (computation.partition() * GOLDEN_RATIO % 1 * partitions);
      return new Iterator<>() {
        private int target = start;

        @Override
        public boolean hasNext() {
          return records.hasNext();
        }

        @Override
        public Tuple2<Integer, T> next() {
          Tuple2<Integer, T> addressed = new Tuple2<>(target, records.next());
          target = target + 1 == partitions ? 0 : target + 1;
          return addressed;
        }
      };
    }
  }
}
