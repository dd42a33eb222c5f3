package dev.firesteel.core.plan.lineage;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;

/** How a dataset's partitions draw on its parents'. It stays on the driver. */
public interface Layout {
  /** Partition i reads partition i of every parent. */
  Layout ALIGNED = new Aligned();

  /**
   * Called when the partitions are first needed, and again only if it threw.
   *
   * @param parentSizes each parent's number of partitions
   */
  List<Part> parts(int[] parentSizes);

  /** Parts that are made on demand, so that long lineages of wide datasets stay small. */
  static List<Part> computed(int size, IntFunction<Part> part) {
    return new AbstractList<>() {
      @Override
      public Part get(int index) {
        return part.apply(Objects.checkIndex(index, size));
      }

      @Override
      public int size() {
        return size;
      }
    };
  }
}
