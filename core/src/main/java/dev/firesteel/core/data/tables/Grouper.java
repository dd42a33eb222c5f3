package dev.firesteel.core.data.tables;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Gives each key once, in order of first arrival, with its values on each side in the order in
 * which they came. When memory is short the values go to disk under their key's number. The keys
 * follow only when they take most of the room themselves.
 */
final class Grouper<T> extends SpillingOperator<T> implements Lookahead.Table {
  private final GroupShape<T> shape;
  private final GroupedColumn[] sides;
  private final Iterable<Object>[] groups;
  private final Iterator<T> inMemory = new InMemory();
  private KeyTable keys = new KeyTable();
  private boolean arranged;
  private boolean ended;
  private int given;
  private @Nullable SpilledRows spilled;
  private @Nullable SpilledRows keysSpilledTo;
  private @Nullable Iterator<T> merged;

  Grouper(Workspace workspace, int sideCount, GroupShape<T> shape) {
    super(workspace);
    this.shape = shape;
    this.groups = GroupShape.newSides(sideCount);
    this.sides = new GroupedColumn[sideCount];
    clearValues();
  }

  @Override
  void consume(int side, Iterator<? extends Tuple2<?, ?>> pairs) {
    if (pairs instanceof FreshRecords) {
      sides[side] = new GroupedColumn(true);
    }
    consumeAsObjects(side, pairs);
  }

  /** Keeps the very objects that come, even if they are fresh. */
  void consumeAsObjects(int side, Iterator<? extends Tuple2<?, ?>> pairs) {
    super.consume(side, new Lookahead(pairs, this));
  }

  @Override
  void put(int side, @Nullable Object key, @Nullable Object value) {
    if (keysSpilledTo == null) {
      sides[side].add(keys.add(key), value);
    } else {
      keysSpilledTo.addUnnumbered(side, key, value);
    }
  }

  @Override
  long bytes() {
    if (keysSpilledTo != null) {
      return 0;
    }
    long bytes = keys.bytes();
    for (GroupedColumn side : sides) {
      bytes += side.bytes();
    }
    return bytes;
  }

  boolean hasSpilled() {
    return spilled != null;
  }

  /** Returns the key's number, or {@link KeyIndex#ABSENT}, as long as nothing has spilled. */
  int find(@Nullable Object key) {
    return keys.find(key);
  }

  @Override
  public boolean gainsFromPrefetching() {
    return keys.gainsFromPrefetching();
  }

  @Override
  public void prefetch(@Nullable Object[] coming, int[] guesses, int count) {
    keys.prefetch(coming, guesses, count);
  }

  /** Returns one side's values by key number. Nothing more can be added before a spill. */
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
  void spill() {
    if (spilled == null) {
      spilled = new SpilledRows(workspace, sides.length);
    }
    boolean withKeys = ended || 2 * keys.bytes() > bytes();
    side(0);
    spilled.addRun(given, keys, sides, withKeys);
    clearValues();
    if (withKeys) {
      keysSpilledTo = spilled;
      if (!ended) {
        spilled.rememberNumbers(keys);
      }
      keys = new KeyTable();
    }
  }

  @Override
  Iterator<T> results() {
    ended = true;
    if (spilled == null) {
      return inMemory;
    }
    if (merged == null) {
      if (keysSpilledTo == null) {
        spillAndShrink();
      }
      merged = new MergedGroups<>(workspace, spilled.inOrder(), sides.length, shape);
    }
    return merged;
  }

  @Override
  void clear() {
    keys = new KeyTable();
    clearValues();
  }

  private void clearValues() {
    arranged = false;
    for (int side = 0; side < sides.length; side++) {
      sides[side] = new GroupedColumn(sides[side] != null && sides[side].isFresh());
    }
  }

  private final class InMemory implements Iterator<T> {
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
  }
}
