package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.task.TaskScope;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * An inner join, in the order of the left side. It holds the right side in a table and streams the
 * left past it. If the table spills, before or during that, a {@link SpilledJoin} does the rest.
 */
final class Join implements Iterator<Tuple2<Object, Tuple2<Object, Object>>> {
  static final int LEFT = 0;
  static final int RIGHT = 1;

  private final TaskScope task;
  private final Lookahead left;
  private final Grouper<SpilledJoin.Sides> table;
  private @Nullable Object key;
  private @Nullable Object leftValue;

  // Where the current left value's matches are in the table.
  private GroupedColumn matches = new GroupedColumn(false);
  private int position;
  private int end;

  private @Nullable SpilledJoin rest;

  Join(
      Workspace workspace,
      Iterator<? extends Tuple2<?, ?>> left,
      Iterator<? extends Tuple2<?, ?>> right) {
    this.task = workspace.task();
    this.table =
        new Grouper<>(
            workspace, 2, (unused, sides) -> new SpilledJoin.Sides(sides[LEFT], sides[RIGHT]));
    this.left = new Lookahead(left, new Matches());
    // Each match of a number has to get the same box, so the values are not unboxed.
    table.consumeAsObjects(RIGHT, right);
  }

  @Override
  public boolean hasNext() {
    return position < end || (rest == null ? advance() : rest.hasNext());
  }

  @Override
  public Tuple2<Object, Tuple2<Object, Object>> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    task.throwIfKilled();
    return rest != null
        ? rest.next()
        : new Tuple2<>(key, new Tuple2<>(leftValue, matches.valueAt(position++)));
  }

  private boolean advance() {
    while (left.hasNext()) {
      task.throwIfKilled();
      Tuple2<?, ?> pair = left.next();
      if (table.hasSpilled()) {
        matches = new GroupedColumn(false);
        rest = new SpilledJoin(table, pair, left);
        return rest.hasNext();
      }
      int id = table.find(pair._1());
      if (id != KeyIndex.ABSENT) {
        key = pair._1();
        leftValue = pair._2();
        matches = table.objectsOf(RIGHT);
        position = matches.start(id);
        end = matches.start(id + 1);
        return true;
      }
    }
    matches = new GroupedColumn(false);
    table.release();
    return false;
  }

  private final class Matches implements Lookahead.Table {
    @Override
    public boolean gainsFromPrefetching() {
      return !table.hasSpilled() && table.gainsFromPrefetching();
    }

    @Override
    public void prefetch(@Nullable Object[] keys, int[] guesses, int count) {
      table.prefetch(keys, guesses, count);
      table.objectsOf(RIGHT).prefetch(guesses, count);
    }
  }
}
