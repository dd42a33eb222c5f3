package dev.firesteel.core.keyed;

import dev.firesteel.core.task.TaskScope;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * An inner join. It holds the right side in a table and streams the left past it. If the table
 * spills, before or during that, the rest of the left is grouped with it on disk.
 */
final class Join implements Iterator<Tuple2<Object, Tuple2<Object, Object>>> {
  private static final int LEFT = 0;
  private static final int RIGHT = 1;

  private final TaskScope task;
  private final Iterator<? extends Tuple2<?, ?>> left;
  private final SpillingOperator<Sides, GroupBuffer<Sides>> operator;

  private @Nullable Object key;
  private @Nullable Object leftValue;

  // While streaming: where the current left value's matches are in the table.
  private @Nullable GroupedColumn matches;
  private int position;
  private int end;

  // After a spill: what is left of the current key's groups.
  private boolean spilled;
  private Iterable<Object> rightGroup = List.of();
  private Iterator<Object> leftValues = Collections.emptyIterator();
  private Iterator<Object> rightValues = Collections.emptyIterator();

  private record Sides(@Nullable Object key, Iterable<Object> left, Iterable<Object> right) {}

  Join(
      Workspace workspace,
      Iterator<? extends Tuple2<?, ?>> left,
      Iterator<? extends Tuple2<?, ?>> right) {
    this.task = workspace.task();
    this.left = left;
    GroupShape<Sides> shape = (key, sides) -> new Sides(key, sides[LEFT], sides[RIGHT]);
    this.operator = new SpillingOperator<>(workspace, new Grouping<>(workspace, 2, shape));
    operator.consume(RIGHT, right);
  }

  @Override
  public boolean hasNext() {
    return position < end || (spilled ? advanceInGroups() : advanceInStream());
  }

  @Override
  public Tuple2<Object, Tuple2<Object, Object>> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    task.throwIfKilled();
    Object rightValue = matches == null ? rightValues.next() : matches.valueAt(position++);
    return new Tuple2<>(key, new Tuple2<>(leftValue, rightValue));
  }

  private boolean advanceInStream() {
    matches = null;
    while (left.hasNext()) {
      task.throwIfKilled();
      Tuple2<?, ?> pair = left.next();
      if (operator.hasSpilled()) {
        spilled = true;
        operator.add(LEFT, pair);
        operator.consume(LEFT, left);
        return advanceInGroups();
      }
      GroupBuffer<Sides> table = operator.buffer();
      int id = table.find(pair._1());
      if (id != KeyIndex.ABSENT) {
        key = pair._1();
        leftValue = pair._2();
        matches = table.side(RIGHT);
        position = matches.start(id);
        end = matches.start(id + 1);
        return true;
      }
    }
    operator.release();
    return false;
  }

  private boolean advanceInGroups() {
    while (!rightValues.hasNext()) {
      if (leftValues.hasNext()) {
        leftValue = leftValues.next();
        rightValues = rightGroup.iterator();
      } else if (operator.hasNext()) {
        Sides sides = operator.next();
        key = sides.key();
        leftValues = sides.left().iterator();
        rightGroup = sides.right();
      } else {
        return false;
      }
    }
    return true;
  }
}
