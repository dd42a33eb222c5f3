package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.Dataset;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.function.Function2;
import scala.Tuple2;

/** Folds that merge neighbouring partitions' values on executors, so that few reach the driver. */
public final class TreeFolds {
  private TreeFolds() {}

  public static <T> T reduce(Dataset<T> input, Function2<T, T, T> function, int depth) {
    Dataset<T> partials = Folds.reducePartitions(input, input.lineage().checked(function));
    return Folds.reducePartials(mergeInLevels(partials, function, depth), function);
  }

  /** With {@code endOnExecutor}, the driver receives a single value. */
  public static <T, U> U aggregate(
      Dataset<T> input,
      U zero,
      Function2<U, T, U> add,
      Function2<U, U, U> merge,
      int depth,
      boolean endOnExecutor) {
    Zero<U> zeros = Zero.of(zero, input.lineage());
    Dataset<U> partials =
        mergeInLevels(
            Folds.aggregatePartitions(input, zeros, add), input.lineage().checked(merge), depth);
    if (endOnExecutor && partials.numPartitions() > 1) {
      partials = mergeNeighbours(partials, merge, 1);
    }
    return Folds.foldPartials(partials, zeros, merge);
  }

  private static <T> Dataset<T> mergeInLevels(
      Dataset<T> partials, Function2<T, T, T> merge, int depth) {
    if (depth < 1) {
      throw new IllegalArgumentException("A tree's depth must be at least 1, but got " + depth);
    }
    int fanIn = (int) Math.max(2, Math.ceil(Math.pow(partials.numPartitions(), 1.0 / depth)));
    Dataset<T> level = partials;
    // A level is worth its shuffle only if it shortens the longest chain of merges.
    while (level.numPartitions() > fanIn + Math.ceil((double) level.numPartitions() / fanIn)) {
      level = mergeNeighbours(level, merge, level.numPartitions() / fanIn);
    }
    return level;
  }

  private static <T> Dataset<T> mergeNeighbours(
      Dataset<T> partials, Function2<T, T, T> merge, int groups) {
    long partitions = partials.numPartitions();
    Dataset<Tuple2<Integer, T>> addressed =
        partials.mapPartitions(
            (values, computation) ->
                Iterators.withKey(
                    (int) ((long) computation.partition() * groups / partitions), values),
            false);
    return Folds.reducePartitions(
        ElementSteps.values(Dataset.shuffle(addressed, new HashPartitioner(groups))), merge);
  }
}
