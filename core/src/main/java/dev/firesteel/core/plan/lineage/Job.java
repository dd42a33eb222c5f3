package dev.firesteel.core.plan.lineage;

import java.util.function.Supplier;

/**
 * Brings the records of some partitions to the driver and folds them. An action first reduces each
 * partition with {@link Dataset#mapPartitions}.
 *
 * @param partitions which ones, in the order in which the fold wants them
 * @param fold called again for a fresh start if results have to be thrown away after a fault
 * @param hasOutsideEffects whether tasks change the world, so that their results cannot be thrown
 *     away
 */
public record Job<T, R>(
    Dataset<T> dataset,
    int[] partitions,
    Supplier<ResultFold<T, R>> fold,
    boolean hasOutsideEffects) {

  /** A job on every partition, with no outside effects. */
  public static <T, R> Job<T, R> of(Dataset<T> dataset, Supplier<ResultFold<T, R>> fold) {
    return new Job<>(dataset, allPartitionsOf(dataset), fold, false);
  }

  public static int[] allPartitionsOf(Dataset<?> dataset) {
    int[] all = new int[dataset.numPartitions()];
    for (int i = 0; i < all.length; i++) {
      all[i] = i;
    }
    return all;
  }

  public Job<T, R> withOutsideEffects() {
    return new Job<>(dataset, partitions, fold, true);
  }
}
