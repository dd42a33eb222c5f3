package dev.firesteel.core.data.tables;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Reads a little ahead of a large table, and has it prefetch for the coming keys. */
final class Lookahead implements Iterator<Tuple2<Object, Object>> {
  private static final int BATCH = 64;

  private final Iterator<Tuple2<Object, Object>> pairs;
  private final Supplier<@Nullable CombineBuffer> table;
  private final List<Tuple2<Object, Object>> batch = new ArrayList<>();
  private final @Nullable Object[] keys = new Object[BATCH];
  private final int[] guesses = new int[BATCH];
  private int given;

  Lookahead(Iterator<Tuple2<Object, Object>> pairs, Supplier<@Nullable CombineBuffer> table) {
    this.pairs = pairs;
    this.table = table;
  }

  @Override
  public boolean hasNext() {
    return given < batch.size() || pairs.hasNext();
  }

  @Override
  public Tuple2<Object, Object> next() {
    if (given < batch.size()) {
      return batch.get(given++);
    }
    Tuple2<Object, Object> pair = pairs.next();
    CombineBuffer filling = table.get();
    if (filling != null && filling.gainsFromPrefetching() && isImmutable(pair)) {
      readAhead();
    }
    return pair;
  }

  private void readAhead() {
    batch.clear();
    given = 0;
    int count = 0;
    while (count < BATCH && pairs.hasNext()) {
      Tuple2<Object, Object> pair = pairs.next();
      batch.add(pair);
      if (!isImmutable(pair)) {
        break;
      }
      keys[count++] = pair._1();
    }
    // Reading may have made the table spill, and a new one take its place.
    CombineBuffer filling = table.get();
    if (filling != null && filling.gainsFromPrefetching()) {
      filling.prefetch(keys, guesses, count);
    }
  }

  /** Nothing may be read beyond any other pair, since the program might reuse its objects. */
  private static boolean isImmutable(Tuple2<Object, Object> pair) {
    return (Primitive.of(pair._1()) != null || pair._1() instanceof String)
        && Primitive.of(pair._2()) != null;
  }
}
