package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Job;
import dev.firesteel.core.plan.lineage.ResultFold;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.spark.api.java.function.Function;

/** Jobs that make one result of each of some partitions, with the program's own function. */
public final class PartitionResults {
  private PartitionResults() {}

  /** Hands each result to {@code handler} as it arrives, with its place in {@code partitions}. */
  public static <T, U> Job<U, Boolean> job(
      Dataset<T> input,
      Function<Iterator<T>, U> function,
      int[] partitions,
      BiConsumer<Integer, U> handler) {
    input.lineage().checked(function);
    // A job computes a partition once, however often it is asked for.
    Map<Integer, List<Integer>> places = new LinkedHashMap<>();
    for (int place = 0; place < partitions.length; place++) {
      places.computeIfAbsent(partitions[place], partition -> new ArrayList<>()).add(place);
    }
    Dataset<U> results =
        input.mapPartitions((records, computation) -> Iterators.of(function.call(records)), false);
    return new Job<>(
        results,
        places.keySet().stream().mapToInt(partition -> partition).toArray(),
        () -> new HandOut<>(List.copyOf(places.values()), handler),
        true);
  }

  /** Returns the results in the order of {@code partitions}. */
  public static <T, U> List<U> collect(
      Dataset<T> input, Function<Iterator<T>, U> function, int[] partitions) {
    List<U> results = new ArrayList<>(Collections.nCopies(partitions.length, null));
    input.lineage().jobs().run(job(input, function, partitions, results::set));
    return results;
  }

  private record HandOut<U>(List<List<Integer>> places, BiConsumer<Integer, U> handler)
      implements ResultFold<U, Boolean> {
    @Override
    public void add(int index, List<U> result) {
      for (int place : places.get(index)) {
        handler.accept(place, result.get(0));
      }
    }

    @Override
    public Boolean finish() {
      return true;
    }

    @Override
    public boolean needsOrder() {
      return false;
    }
  }
}
