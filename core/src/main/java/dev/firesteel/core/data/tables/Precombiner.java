package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.keys.Keys;
import java.util.HashSet;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Combines what it cheaply can before a shuffle. It combines a stretch of its input, gives that out
 * and starts another. When keys hardly repeat it lets pairs through for a while, and then tries a
 * longer stretch.
 *
 * <p>Where a stretch ends decides how sums associate, so it follows from the keys alone, and never
 * from memory: a stretch that does not fit is spilled. Distinct keys are counted by a sample of
 * their hashes, which is the same whether or not their table is still there.
 */
final class Precombiner implements Iterator<Tuple2<Object, Object>>, Lookahead.Table {
  private static final int FIRST_TRIAL_KEYS = 1 << 16;
  private static final int MOST_KEYS = 1 << 22;
  private static final int NEW_KEYS_PER_REPEAT = 2;
  private static final int PAIRS_PASSED_PER_KEY_TRIED = 32;
  private static final int SAMPLE_BITS = 8;

  private final Workspace workspace;
  private final Lookahead pairs;
  private final Aggregator<Object, Object> aggregator;
  private final boolean hashesAreChecked;
  private final Set<Integer> sampledHashes = new HashSet<>();
  private @Nullable Combiner stretch;
  private int trialKeys = FIRST_TRIAL_KEYS;
  private int keyCount;
  private long pairsToPass;

  /**
   * @param hashesAreChecked false if a key's own hash may differ between JVMs without being refused
   */
  Precombiner(
      Workspace workspace,
      Iterator<Tuple2<Object, Object>> pairs,
      Aggregator<Object, Object> aggregator,
      boolean hashesAreChecked) {
    this.workspace = workspace;

    this.pairs = new Lookahead(pairs, this, () -> aggregator.isPure(workspace.serializer()));
    this.aggregator = aggregator;
    this.hashesAreChecked = hashesAreChecked;
  }

  @Override
  public boolean hasNext() {
    if (stretch != null && !stretch.hasNext()) {
      stretch = null;
    }
    return stretch != null || pairs.hasNext();
  }

  @Override
  public Tuple2<Object, Object> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    if (stretch == null && pairsToPass > 0) {
      pairsToPass--;
      return pass(pairs.next());
    }
    if (stretch == null) {
      stretch = new Combiner(workspace, aggregator, this::sample);
      fill(stretch);
    }
    return stretch.next();
  }

  @Override
  public boolean gainsFromPrefetching() {
    return stretch != null && stretch.gainsFromPrefetching();
  }

  @Override
  public void prefetch(@Nullable Object[] keys, int[] guesses, int count) {
    Objects.requireNonNull(stretch).prefetch(keys, guesses, count);
  }

  private Tuple2<Object, Object> pass(Tuple2<Object, Object> pair) {
    Object combiner = aggregator.created(pair._2());
    return combiner == pair._2() ? pair : new Tuple2<>(pair._1(), combiner);
  }

  private void fill(Combiner filling) {
    sampledHashes.clear();
    keyCount = 0;
    for (int keyLimit = trialKeys; keyLimit <= MOST_KEYS && pairs.hasNext(); keyLimit *= 2) {
      int keysBefore = keyCount;
      long added = addUntil(filling, keyLimit);
      long newKeys = keyCount - keysBefore;
      if ((added - newKeys) * NEW_KEYS_PER_REPEAT < newKeys) {
        pairsToPass = PAIRS_PASSED_PER_KEY_TRIED * newKeys;
        trialKeys = Math.min(MOST_KEYS, 4 * trialKeys);
        return;
      }
    }
  }

  /** Returns the number of pairs added before the keys or the input ran out. */
  private long addUntil(Combiner filling, int keyLimit) {
    long added = 0;

    for (; keyCount < keyLimit && pairs.hasNext(); added++) {
      filling.add(pairs.next());
    }
    return added;
  }

  private void sample(@Nullable Object key) {
    if (hashesAreChecked || !Keys.hasOwnHash(key)) {
      int hash = Keys.hash(key);
      if (hash * KeyIndex.GOLDEN_RATIO >>> Long.SIZE - SAMPLE_BITS == 0) {
        sampledHashes.add(hash);
        keyCount = sampledHashes.size() << SAMPLE_BITS;
      }
    }
  }
}
