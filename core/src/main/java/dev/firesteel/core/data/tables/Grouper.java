package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.serializer.EncodedText;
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
  private final GroupedValues[] sides;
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
    this.sides = new GroupedValues[sideCount];
    clearValues();
  }

  @Override
  void consume(int side, Iterator<? extends Tuple2<?, ?>> pairs) {
    if (pairs instanceof FreshRecords fresh) {
      fresh.reader().leaveTextEncoded();
      sides[side] = new GroupedColumn(true);
    }
    super.consume(side, new Lookahead(pairs, this));
  }

  /** Keeps the very objects that come, even if they are fresh. */
  void consumeAsObjects(int side, Iterator<? extends Tuple2<?, ?>> pairs) {
    super.consume(side, new Lookahead(pairs, this));
  }

  @Override
  void put(int side, @Nullable Object key, @Nullable Object value) {
    if (value instanceof EncodedText text) {
      putText(side, key, text);
    } else if (keysSpilledTo == null) {
      sides[side].add(keys.add(key), value);
    } else {
      keysSpilledTo.addUnnumbered(side, key, value);
    }
  }

  /** A side whose first value is text is likely to be all text. */
  private void putText(int side, @Nullable Object key, EncodedText text) {
    if (sides[side] instanceof GroupedColumn column && column.isEmpty()) {
      sides[side] = new GroupedTexts(workspace.memory().sparePages());
    }
    if (keysSpilledTo == null && sides[side] instanceof GroupedTexts texts) {
      texts.addText(keys.add(key), text);
    } else {
      put(side, key, text.toString());
    }
  }

  @Override
  long bytes() {
    if (keysSpilledTo != null) {
      return 0;
    }
    long bytes = keys.bytes();
    for (GroupedValues side : sides) {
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

  /** Returns the values that came through {@link #consumeAsObjects}, by key number. */
  GroupedColumn objectsOf(int side) {
    arrange();
    return (GroupedColumn) sides[side];
  }

  /** Nothing more can be added before a spill. */
  private void arrange() {
    if (!arranged) {
      arranged = true;
      for (GroupedValues each : sides) {
        each.arrange(keys.size());
      }
    }
  }

  @Override
  void spill() {
    if (spilled == null) {
      spilled = new SpilledRows(workspace, sides.length);
    }
    boolean withKeys = ended || 2 * keys.bytes() > bytes();
    arrange();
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
      sides[side] = sides[side] == null ? new GroupedColumn(false) : sides[side].cleared();
    }
  }

  private final class InMemory implements Iterator<T> {
    @Override
    public boolean hasNext() {
      return given < keys.size();
    }

    @Override
    public T next() {
      arrange();
      int id = given++;
      for (int side = 0; side < groups.length; side++) {
        groups[side] = sides[side].take(id);
      }
      return shape.of(keys.take(id), groups);
    }
  }
}
