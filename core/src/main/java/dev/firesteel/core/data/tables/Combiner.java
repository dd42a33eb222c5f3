package dev.firesteel.core.data.tables;

import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Gives each key once, in order of first arrival, with its values folded from left to right.
 *
 * <p>When its table may not grow, the keys in it carry on, and the pairs of other keys wait in a
 * file, uncombined, so that they are folded just as they would have been. If the table has to go
 * too, its combiners are written out, and all later pairs wait.
 */
final class Combiner extends SpillingOperator<Tuple2<Object, Object>> implements Lookahead.Table {
  private static final int VALUES = 0;
  private static final int COMBINERS = 1;

  /** A few more tables cost less than sorting what waits. */
  private static final int MOST_TABLES_WAITING = 4;

  private final Aggregator<Object, Object> aggregator;
  private final Consumer<@Nullable Object> onKey;
  private CombineBuffer table;
  private @Nullable Backlog backlog;
  private @Nullable RecordFile spilledTable;
  private boolean inputIsFresh;
  private @Nullable Iterator<Tuple2<Object, Object>> afterTable;

  /**
   * @param onKey hears of each key at its first arrival, and possibly again
   */
  Combiner(
      Workspace workspace,
      Aggregator<Object, Object> aggregator,
      Consumer<@Nullable Object> onKey) {
    super(workspace);
    this.aggregator = aggregator;
    this.onKey = onKey;
    this.table = new CombineBuffer(aggregator);
  }

  @Override
  public boolean gainsFromPrefetching() {
    return table.gainsFromPrefetching();
  }

  @Override
  public void prefetch(@Nullable Object[] keys, int[] guesses, int count) {
    table.prefetch(keys, guesses, count);
  }

  @Override
  void consume(int side, Iterator<? extends Tuple2<?, ?>> pairs) {
    inputIsFresh = pairs instanceof FreshRecords;
    super.consume(
        side, new Lookahead(pairs, this, () -> aggregator.isPure(workspace.serializer())));
  }

  void add(Tuple2<Object, Object> pair) {
    add(VALUES, pair._1(), pair._2());
  }

  @Override
  void put(int side, @Nullable Object key, @Nullable Object value) {
    if (backlog != null && !table.contains(key)) {
      onKey.accept(key);
      backlog.add(side, key, value);
    } else if (table.add(key, value, side == COMBINERS)) {
      onKey.accept(key);
    }
  }

  @Override
  long bytes() {
    return spilledTable == null ? table.bytes() : 0;
  }

  @Override
  boolean tryStopGrowing() {
    if (backlog != null) {
      return false;
    }
    backlog = new Backlog();
    return true;
  }

  @Override
  void spill() {
    tryStopGrowing();
    spilledTable = RecordFile.of(workspace, table);
    clear();
  }

  @Override
  Iterator<Tuple2<Object, Object>> results() {
    if (backlog == null || table.hasNext()) {
      return table;
    }
    if (afterTable == null) {
      int keysInATable = table.keyCount();
      release();
      afterTable =
          spilledTable == null && backlog.size() <= (long) MOST_TABLES_WAITING * keysInATable
              ? backlog.combineInAnotherTable()
              : backlog.combineByGrouping();
    }
    return afterTable;
  }

  @Override
  void clear() {
    table = new CombineBuffer(aggregator);
  }

  /**
   * The pairs that wait. A program has to make only its combiners serializable, so from the first
   * value that would not come back whole, each value waits as a combiner of its own.
   */
  private final class Backlog {
    private final RecordFile values = new RecordFile(workspace);
    private final RecordFile combiners = new RecordFile(workspace);
    private final Set<Class<?>> classesTried = new HashSet<>();

    void add(int side, @Nullable Object key, @Nullable Object value) {
      if (side == COMBINERS) {
        combiners.addPair(key, value);
      } else if (combiners.records() == 0 && (inputIsFresh || seemsToSurviveCopying(value))) {
        values.addPair(key, value);
      } else {
        combiners.addPair(key, aggregator.created(value));
      }
    }

    private boolean seemsToSurviveCopying(@Nullable Object value) {
      boolean due =
          value != null && (classesTried.add(value.getClass()) || values.records() % 256 == 0);
      return !due || ValueState.survivesCopying(value, workspace.serializer());
    }

    long size() {
      return values.records() + combiners.records();
    }

    Iterator<Tuple2<Object, Object>> combineInAnotherTable() {
      Combiner next = new Combiner(workspace, aggregator, key -> {});
      next.consume(VALUES, values.drain());
      next.consume(COMBINERS, combiners.drain());
      return next;
    }

    Iterator<Tuple2<Object, Object>> combineByGrouping() {
      RecordFile earlier = spilledTable == null ? new RecordFile(workspace) : spilledTable;
      if (size() == 0) {
        return earlier.drain();
      }
      Grouper<Tuple2<Object, Object>> grouper =
          new Grouper<>(workspace, 3, (key, sides) -> new Tuple2<>(key, fold(sides)));
      grouper.consume(0, earlier.drain());
      grouper.consume(1, values.drain());
      grouper.consume(2, combiners.drain());
      return grouper;
    }

    private @Nullable Object fold(Iterable<Object>[] sides) {
      Object combiner = null;
      boolean isFirst = true;
      for (int side = 0; side < sides.length; side++) {
        for (Object next : sides[side]) {
          combiner = aggregator.folded(isFirst, combiner, next, side != 1);
          isFirst = false;
        }
      }
      return combiner;
    }
  }
}
