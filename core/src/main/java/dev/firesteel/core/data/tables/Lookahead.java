package dev.firesteel.core.data.tables;

import java.util.Iterator;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Reads a little ahead of a large table, and has it load what the coming keys will need, so that
 * the cache misses overlap. No program can tell: either the pairs are at hand, or they are
 * immutable and what consumes them is pure.
 */
final class Lookahead implements Iterator<Tuple2<Object, Object>> {
  private static final int BATCH = 64;

  /** What the pairs are looked up in. */
  interface Table {
    boolean gainsFromPrefetching();

    /** Loads what these keys will need. The second array is scratch. */
    void prefetch(@Nullable Object[] keys, int[] guesses, int count);
  }

  private final Iterator<Tuple2<Object, Object>> pairs;
  private final @Nullable Foreseeable foreseeable;
  private final Table table;
  private final BooleanSupplier consumerIsPure;
  private @Nullable Boolean mayComputeAhead;

  // Most tables stay small, and never need these.
  private @Nullable Object[] batch = {};
  private @Nullable Object[] keys = {};
  private int[] guesses = {};
  private int count;
  private int given;
  private boolean ended;

  /** Takes only the pairs that are at hand early. */
  Lookahead(Iterator<? extends Tuple2<?, ?>> pairs, Table table) {
    this(pairs, table, () -> false);
  }

  /**
   * @param consumerIsPure whether the program's functions that get these pairs are pure
   */
  Lookahead(Iterator<? extends Tuple2<?, ?>> pairs, Table table, BooleanSupplier consumerIsPure) {
    this.pairs = KeyedRecords.cast(pairs);
    this.foreseeable = pairs instanceof Foreseeable known ? known : null;
    this.table = table;
    this.consumerIsPure = consumerIsPure;
  }

  /** Whether the pairs are {@link FreshRecords}. */
  boolean isFresh() {
    return pairs instanceof FreshRecords;
  }

  @Override
  public boolean hasNext() {
    return given < count || inputHasNext();
  }

  /** A program's iterator may close something at its end, so it is not asked again. */
  private boolean inputHasNext() {
    ended = ended || !pairs.hasNext();
    return !ended;
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // The batch holds pairs up to its count.
  public Tuple2<Object, Object> next() {
    if (given < count) {
      Object pair = batch[given];
      batch[given++] = null;
      return (Tuple2<Object, Object>) pair;
    }
    Tuple2<Object, Object> pair = pairs.next();
    if (table.gainsFromPrefetching() && mayReadBeyond(pair)) {
      readAhead();
    }
    return pair;
  }

  private void readAhead() {
    if (batch.length == 0) {
      batch = new Object[BATCH];
      keys = new Object[BATCH];
      guesses = new int[BATCH];
    }
    int taken = 0;
    Tuple2<Object, Object> pair;
    do {
      pair = pairs.next();
      batch[taken++] = pair;
    } while (taken < BATCH && mayReadBeyond(pair));
    given = 0;
    count = taken;
    // Reading may have made the table spill.
    if (table.gainsFromPrefetching()) {
      for (int i = 0; i < taken; i++) {
        keys[i] = batch[i] instanceof Tuple2<?, ?> coming ? coming._1() : null;
      }
      table.prefetch(keys, guesses, taken);
    }
  }

  private boolean mayReadBeyond(Tuple2<Object, Object> pair) {
    return foreseeable != null
        ? foreseeable.hasNextAtHand()
        : isImmutable(pair) && mayComputeAhead() && inputHasNext();
  }

  /** The program might reuse the objects of any other pair. */
  private static boolean isImmutable(Tuple2<Object, Object> pair) {
    return (Primitive.of(pair._1()) != null || pair._1() instanceof String)
        && (Primitive.of(pair._2()) != null || pair._2() instanceof Boolean);
  }

  private boolean mayComputeAhead() {
    if (mayComputeAhead == null) {
      mayComputeAhead = consumerIsPure.getAsBoolean();
    }
    return mayComputeAhead;
  }
}
