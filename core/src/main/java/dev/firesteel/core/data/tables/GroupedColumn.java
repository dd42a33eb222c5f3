package dev.firesteel.core.data.tables;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One side's values with the numbers of their keys. One counting sort brings each key's together.
 */
final class GroupedColumn implements GroupedValues {
  /** The key numbers with room to grow, the arrangement, and a group's own copy. */
  private static final int BYTES_PER_ROW = 20;

  /** What a number takes once its group has boxed it. */
  private static final int BOX_BYTES = 16;

  private final boolean fresh;
  private final Column values;
  private int[] ids = new int[16];
  private boolean inOrder = true;
  private int[] starts = {};

  /** The row at each position, or null if the values arrived grouped. */
  private int @Nullable [] rows;

  /**
   * @param fresh whether the program has not seen the values, so that numbers may be unboxed
   */
  GroupedColumn(boolean fresh) {
    this.fresh = fresh;
    this.values = new Column(fresh);
  }

  @Override
  public GroupedColumn cleared() {
    return new GroupedColumn(fresh);
  }

  boolean isEmpty() {
    return values.size() == 0;
  }

  @Override
  public void add(int id, @Nullable Object value) {
    int row = values.size();
    if (row == ids.length) {
      ids = Arrays.copyOf(ids, 2 * row);
    }
    ids[row] = id;
    inOrder &= row == 0 || ids[row - 1] <= id;
    values.add(value);
  }

  @Override
  public long bytes() {
    return values.bytes()
        + (long) (BYTES_PER_ROW + (values.primitive() == null ? 0 : BOX_BYTES)) * values.size();
  }

  @Override
  public void arrange(int keyCount) {
    starts = new int[keyCount + 1];
    for (int row = 0; row < values.size(); row++) {
      starts[ids[row] + 1]++;
    }
    for (int id = 0; id < keyCount; id++) {
      starts[id + 1] += starts[id];
    }
    if (!inOrder) {
      int[] positions = starts.clone();
      int[] arranged = new int[values.size()];
      for (int row = 0; row < arranged.length; row++) {
        arranged[positions[ids[row]]++] = row;
      }
      rows = arranged;
    }
    ids = new int[0];
  }

  /** The position of the key's first value. Its values end where the next key's start. */
  int start(int id) {
    return starts[id];
  }

  /** Loads the first value of each of these keys, which must have one. It overwrites the array. */
  void prefetch(int[] ids, int count) {
    for (int i = 0; i < count; i++) {
      ids[i] = rows == null ? starts[ids[i]] : rows[starts[ids[i]]];
    }
    values.prefetch(ids, 0, count);
  }

  @Nullable Object valueAt(int position) {
    return values.get(rows == null ? position : rows[position]);
  }

  @Override
  public void writeTo(RecordFile run, int id, Long rank) {
    for (int position = starts[id]; position < starts[id + 1]; position++) {
      run.addPair(rank, valueAt(position));
    }
  }

  @Override
  public Group take(int id) {
    return Group.take(values, rows, starts[id], starts[id + 1]);
  }
}
