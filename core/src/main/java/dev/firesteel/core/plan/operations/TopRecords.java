package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Job;
import dev.firesteel.core.plan.lineage.ResultFold;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Actions that find the few least or greatest records. A null comparator means the natural order.
 */
public final class TopRecords {
  private TopRecords() {}

  public static <T> List<T> least(Dataset<T> input, int count, @Nullable Comparator<T> comparator) {
    if (count < 0) {
      throw new IllegalArgumentException(
          "Cannot take a negative number of records (" + count + ")");
    }
    if (count == 0) {
      return List.of();
    }
    Comparator<T> order = input.lineage().checked(NaturalOrder.unless(comparator));
    Dataset<T> candidates =
        input
            .keepable()
            .mapPartitions(
                (records, computation) -> {
                  Least<T> least = new Least<>(count, order);
                  records.forEachRemaining(least::offer);
                  return least.finish().iterator();
                },
                false);
    return input.lineage().jobs().run(Job.of(candidates, () -> new Least<>(count, order)));
  }

  public static <T> List<T> greatest(
      Dataset<T> input, int count, @Nullable Comparator<T> comparator) {
    return least(input, count, Collections.reverseOrder(NaturalOrder.unless(comparator)));
  }

  /**
   * Sorts and halves a buffer when it is full. Unlike a heap, that takes nulls and keeps ties in
   * order.
   */
  private static final class Least<T> implements ResultFold<T, List<T>> {
    private final int count;
    private final Comparator<T> order;
    private final List<T> kept = new ArrayList<>();
    private boolean hasCutOff;

    Least(int count, Comparator<T> order) {
      this.count = count;
      this.order = order;
    }

    void offer(T record) {
      if (!hasCutOff || order.compare(record, kept.get(count - 1)) < 0) {
        kept.add(record);
        if (kept.size() / 2 >= count) {
          trim();
        }
      }
    }

    @Override
    public void add(int index, List<T> records) {
      records.forEach(this::offer);
    }

    @Override
    public List<T> finish() {
      trim();
      return Collecting.fixedSize(kept);
    }

    private void trim() {
      kept.sort(order);
      hasCutOff = kept.size() >= count;
      if (hasCutOff) {
        kept.subList(count, kept.size()).clear();
      }
    }
  }
}
