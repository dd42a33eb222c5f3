package dev.firesteel.core.keyed;

import dev.firesteel.core.memory.Reservation;
import dev.firesteel.core.task.TaskScope;
import java.util.Iterator;
import java.util.NoSuchElementException;
import scala.Tuple2;

/**
 * Combines what it cheaply can before a shuffle. It fills a table, gives it out and starts another.
 * When keys hardly repeat it lets pairs through for a while, and then tries a larger table.
 *
 * <p>Its choices follow from the input alone, not from the memory that happens to be free, so that
 * two attempts give the same output. Only a table of huge combiners asks for more and heeds a
 * refusal.
 */
final class Precombiner implements Iterator<Tuple2<Object, Object>> {
  private static final int FIRST_TRIAL_KEYS = 1 << 16;
  private static final int MOST_KEYS = 1 << 24;
  private static final int NEW_KEYS_PER_REPEAT = 2;
  private static final int PAIRS_PASSED_PER_KEY_TRIED = 32;
  private static final int HUGE_COMBINER_BYTES = 64 << 10;

  private final Iterator<Tuple2<Object, Object>> pairs;
  private final Aggregator<Object, Object> aggregator;
  private final TaskScope task;
  private final Reservation reservation;
  private final long allowedBytes;

  private CombineBuffer table;
  private long grantedBytes;
  private int trialKeys = FIRST_TRIAL_KEYS;
  private long pairsToPass;

  Precombiner(
      Workspace workspace,
      Iterator<Tuple2<Object, Object>> pairs,
      Aggregator<Object, Object> aggregator) {
    this.pairs = new Lookahead(pairs, () -> table);
    this.aggregator = aggregator;
    this.task = workspace.task();
    this.reservation = workspace.reserve();
    this.allowedBytes = 2 * workspace.assuredBytes();
    this.table = new CombineBuffer(aggregator);
  }

  @Override
  public boolean hasNext() {
    return table.hasNext() || pairs.hasNext();
  }

  @Override
  public Tuple2<Object, Object> next() {
    task.throwIfKilled();
    if (!table.hasNext()) {
      if (pairsToPass > 0) {
        pairsToPass--;
        return pass(pairs.next());
      }
      fill();
    }
    Tuple2<Object, Object> combined = table.next();
    if (!table.hasNext()) {
      table = new CombineBuffer(aggregator);
      reservation.shrinkTo(0);
    } else if (reservation.size() > allowedBytes && table.bytes() < reservation.size() / 4 * 3) {
      reservation.shrinkTo(table.bytes());
    }
    return combined;
  }

  private Tuple2<Object, Object> pass(Tuple2<Object, Object> pair) {
    Object combiner = aggregator.created(pair._2());
    return combiner == pair._2() ? pair : new Tuple2<>(pair._1(), combiner);
  }

  private void fill() {
    if (!pairs.hasNext()) {
      throw new NoSuchElementException();
    }
    grantedBytes = Workspace.TRIFLE_BYTES;
    for (int keyLimit = trialKeys; keyLimit <= MOST_KEYS; keyLimit *= 2) {
      int keysBefore = table.keyCount();
      long added = addUntil(keyLimit);
      long newKeys = table.keyCount() - keysBefore;
      if ((added - newKeys) * NEW_KEYS_PER_REPEAT < newKeys) {
        pairsToPass = PAIRS_PASSED_PER_KEY_TRIED * newKeys;
        trialKeys = Math.min(MOST_KEYS, 4 * trialKeys);
        return;
      }
      if (table.keyCount() < keyLimit || table.bytes() > grantedBytes) {
        return;
      }
    }
  }

  /** Returns the number of pairs added before the keys, the memory or the input ran out. */
  private long addUntil(int keyLimit) {
    CombineBuffer filling = table;
    long added = 0;
    while (filling.keyCount() < keyLimit && pairs.hasNext()) {
      task.throwIfKilled();
      Tuple2<Object, Object> pair = pairs.next();
      filling.add(0, pair._1(), pair._2());
      added++;
      if (filling.bytes() > grantedBytes && !mayGrow()) {
        break;
      }
    }
    return added;
  }

  private boolean mayGrow() {
    long bytes = table.bytes();
    boolean allowed = bytes <= allowedBytes;
    if (!allowed && bytes / table.keyCount() < HUGE_COMBINER_BYTES) {
      return false;
    }
    long wanted = Workspace.withHeadroom(bytes);
    if (!reservation.tryGrowTo(wanted) && !allowed) {
      return false;
    }
    grantedBytes = wanted;
    return true;
  }
}
