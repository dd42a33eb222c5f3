package dev.firesteel.core.data.tables;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The part of a {@link Join} whose table is on disk. The left rows are numbered and grouped with
 * it, and then sorted back into their order, each with the way to its matches.
 */
final class SpilledJoin implements Iterator<Tuple2<Object, Tuple2<Object, Object>>> {
  private final Sorter rows;
  private final JoinMatches matches;
  private @Nullable Tuple2<Object, Object> leftPair;
  private Iterator<Object> rightValues = Collections.emptyIterator();

  /** One key's numbered left rows, and its right values. */
  record Sides(Iterable<Object> left, Iterable<Object> right) {}

  SpilledJoin(Grouper<Sides> table, Tuple2<?, ?> first, Lookahead others) {
    Workspace workspace = table.workspace;
    long number = 0;
    for (Iterator<? extends Tuple2<?, ?>> left : unchanging(workspace, first, others)) {
      while (left.hasNext()) {
        Tuple2<?, ?> pair = left.next();
        table.add(Join.LEFT, pair._1(), new Tuple2<>(number++, pair));
      }
    }
    rows = Sorter.byNumber(workspace);
    matches = new JoinMatches(workspace);
    table.forEachRemaining(this::match);
  }

  /** A streamed row is used at once, so the program may refill its objects for the next. */
  private static List<Iterator<? extends Tuple2<?, ?>>> unchanging(
      Workspace workspace, Tuple2<?, ?> first, Lookahead others) {
    if (others.isFresh()) {
      return List.of(List.of(first).iterator(), others);
    }
    RecordFile copies = new RecordFile(workspace);
    copies.addPair(first._1(), first._2());
    others.forEachRemaining(pair -> copies.addPair(pair._1(), pair._2()));
    return List.of(copies.drain());
  }

  private void match(Sides sides) {
    Iterator<Object> left = sides.left().iterator();
    if (!left.hasNext() || !sides.right().iterator().hasNext()) {
      return;
    }
    Object ticket = null;
    while (left.hasNext()) {
      Tuple2<Object, Object> numbered = KeyedRecords.cast(left.next());
      if (ticket == null) {
        ticket = matches.deposit(sides.right(), left.hasNext());
      }
      rows.add(numbered._1(), new Tuple2<>(numbered._2(), new Tuple2<>(ticket, left.hasNext())));
    }
  }

  @Override
  public boolean hasNext() {
    if (rightValues.hasNext()) {
      return true;
    }
    matches.giveBack();
    if (!rows.hasNext()) {
      matches.close();
      return false;
    }
    Tuple2<Tuple2<Object, Object>, Tuple2<Object, Boolean>> row =
        KeyedRecords.cast(rows.next()._2());
    leftPair = row._1();
    rightValues = matches.borrow(row._2()._1(), row._2()._2()).iterator();
    return true;
  }

  @Override
  public Tuple2<Object, Tuple2<Object, Object>> next() {
    Tuple2<Object, Object> pair = Objects.requireNonNull(leftPair);
    return new Tuple2<>(pair._1(), new Tuple2<>(pair._2(), rightValues.next()));
  }
}
