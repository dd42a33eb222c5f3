package dev.firesteel.core.data.tables;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Sorts pairs stably by key: in a buffer, or by merging the runs that it has spilled. */
final class Sorter extends SpillingOperator<Tuple2<Object, Object>> {
  private final SortOrder order;
  private final Runs runs;
  private SortBuffer buffer;
  private @Nullable Merge merged;

  Sorter(Workspace workspace, SortOrder order) {
    super(workspace);
    this.order = order;
    this.runs = new Runs(workspace, order);
    this.buffer = new SortBuffer(order, workspace.task());
  }

  /** For the engine's own rows, whose keys are of class {@code Long}. */
  static Sorter byNumber(Workspace workspace) {
    return new Sorter(workspace, new SortOrder(null, true));
  }

  void add(@Nullable Object key, @Nullable Object value) {
    add(0, key, value);
  }

  /** Takes pairs that are sorted already. They count as earlier than any that are in memory. */
  void addRun(RecordFile run) {
    runs.add(run);
  }

  @Override
  void put(int side, @Nullable Object key, @Nullable Object value) {
    buffer.add(key, value);
  }

  @Override
  long bytes() {
    return buffer.bytes();
  }

  @Override
  void spill() {
    runs.add(RecordFile.of(workspace, buffer));
    clear();
  }

  @Override
  Iterator<Tuple2<Object, Object>> results() {
    if (runs.isEmpty()) {
      return buffer;
    }
    if (merged == null) {
      spillAndShrink();
      merged = runs.merge(reserveForMerge());
    }
    return merged;
  }

  @Override
  void clear() {
    buffer = new SortBuffer(order, workspace.task());
  }
}
