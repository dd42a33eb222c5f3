package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.memory.Reservation;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Builds each key's groups from {@link SpilledRows} that are back in order. */
final class MergedGroups<T> implements Iterator<T> {
  private final Iterator<Tuple2<Object, Object>> rows;
  private final GroupShape<T> shape;
  private final Iterable<Object>[] groups;
  private final GroupStorage storage;
  private final Reservation reservation;
  private long heldBytes;
  private long allowedBytes;
  private @Nullable Tuple2<Object, Object> row;

  MergedGroups(
      Workspace workspace, Iterator<Tuple2<Object, Object>> rows, int sides, GroupShape<T> shape) {
    this.rows = rows;
    this.shape = shape;
    this.groups = GroupShape.newSides(sides);
    this.storage = workspace.groupStorage();
    this.reservation = workspace.reserve();
    advance();
  }

  private void advance() {
    row = rows.hasNext() ? rows.next() : null;
  }

  @Override
  public boolean hasNext() {
    if (row == null) {
      reservation.close();
    }
    return row != null;
  }

  @Override
  public T next() {
    Object key = Objects.requireNonNull(row)._2();
    advance();
    heldBytes = 0;
    allowedBytes = Workspace.TRIFLE_BYTES;
    reservation.shrinkTo(0);
    for (int side = 0; side < groups.length; side++) {
      GroupBuilder builder = new GroupBuilder(storage, this::mayHold);
      while (row != null && SpilledRows.sideOf((Long) row._1(), groups.length) == side) {
        builder.add(row._2());
        advance();
      }
      heldBytes += builder.bytesInMemory();
      groups[side] = builder.build();
    }
    T result = shape.of(key, groups);
    Arrays.fill(groups, null);
    return result;
  }

  /**
   * A group in memory is the program's to change, so it gets all the room that there is, but for
   * what the key before it, which the program may still hold, can have taken.
   */
  private boolean mayHold(long groupBytes) {
    long bytes = heldBytes + groupBytes;
    if (bytes > allowedBytes && bytes <= storage.mostBytes()) {
      long wanted = Workspace.withHeadroom(bytes);
      allowedBytes = reservation.tryGrowTo(wanted) ? wanted : storage.assuredBytes();
    }
    return bytes <= allowedBytes;
  }
}
