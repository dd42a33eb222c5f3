package dev.firesteel.core.keyed;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds every value of each key, and gives the groups back in the order in which keys arrived. */
final class GroupBuffer<T> implements Buffer<T> {
  private final GroupShape<T> shape;
  private final KeyTable keys = new KeyTable();
  private final GroupedColumn[] sides;
  private final Iterable<Object>[] groups;
  private boolean arranged;
  private int given;

  GroupBuffer(int sideCount, GroupShape<T> shape) {
    this.shape = shape;
    this.groups = GroupShape.newSides(sideCount);
    this.sides = new GroupedColumn[sideCount];
    for (int side = 0; side < sideCount; side++) {
      sides[side] = new GroupedColumn();
    }
  }

  @Override
  public void add(int side, @Nullable Object key, @Nullable Object value) {
    sides[side].add(keys.add(key), value);
  }

  @Override
  public long bytes() {
    long bytes = keys.bytes();
    for (GroupedColumn side : sides) {
      bytes += side.bytes();
    }
    return bytes;
  }

  /** Returns the key's number, or {@link KeyIndex#ABSENT}. */
  int find(@Nullable Object key) {
    return keys.find(key);
  }

  /** Ends the adding, and returns one side's values by key. */
  GroupedColumn side(int side) {
    if (!arranged) {
      arranged = true;
      for (GroupedColumn each : sides) {
        each.arrange(keys.size());
      }
    }
    return sides[side];
  }

  @Override
  public boolean hasNext() {
    return given < keys.size();
  }

  @Override
  public T next() {
    int id = given++;
    for (int side = 0; side < groups.length; side++) {
      groups[side] = side(side).take(id);
    }
    return shape.of(keys.take(id), groups);
  }

  @Override
  public void spillTo(List<RecordFile> runs) {
    int[] ids = keys.inFingerprintOrder(given);
    for (int side = 0; side < sides.length; side++) {
      GroupedColumn values = side(side);
      RecordFile run = runs.get(side);
      for (int id : ids) {
        Object key = keys.get(id);
        for (int position = values.start(id); position < values.start(id + 1); position++) {
          run.addPair(key, values.valueAt(position));
        }
      }
    }
  }
}
