package dev.firesteel.core.keyed;

import java.util.Iterator;
import java.util.List;

/** The plan of group, cogroup and join. */
record Grouping<T>(Workspace workspace, int sides, GroupShape<T> shape)
    implements SpillingOperator.Plan<T, GroupBuffer<T>> {
  @Override
  public GroupBuffer<T> newBuffer() {
    return new GroupBuffer<>(sides, shape);
  }

  @Override
  public Iterator<T> results(List<Merge> merges) {
    return new MergedGroups<>(workspace, merges, shape);
  }
}
