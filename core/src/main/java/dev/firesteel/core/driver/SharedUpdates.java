package dev.firesteel.core.driver;

import dev.firesteel.core.scheduler.AccumulatorSink;
import dev.firesteel.core.scheduler.Parcel;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The accumulator updates of map tasks and of persisted partitions. These outlive a job, and
 * several jobs may rest on them: each counts once, through the first of those jobs to ask. Until
 * then, a fault that makes the work be done again replaces them. Thread-safe.
 */
final class SharedUpdates implements AccumulatorSink {
  /** Those of one shuffle or one dataset, by partition. */
  private static final class Updates {
    final NavigableMap<Integer, Parcel> waiting = new TreeMap<>();
    final BitSet counted = new BitSet();
  }

  private final Spool spool;
  private final Map<Integer, Updates> byShuffle = new HashMap<>();
  private final Map<Integer, Updates> byDataset = new HashMap<>();

  /** Those that have any waiting, in the order in which their work began to finish. */
  private final Map<Updates, Source> withWaiting = new LinkedHashMap<>();

  private record Source(boolean isShuffle, int id) {}

  SharedUpdates(Spool spool) {
    this.spool = spool;
  }

  @Override
  public void mapFinished(int shuffleId, int map, byte[] updates) {
    hold(new Source(true, shuffleId), map, updates);
  }

  @Override
  public void partitionComputed(int datasetId, int partition, byte[] updates) {
    hold(new Source(false, datasetId), partition, updates);
  }

  private synchronized void hold(Source source, int partition, byte[] bytes) {
    Map<Integer, Updates> byId = source.isShuffle ? byShuffle : byDataset;
    Updates updates = byId.get(source.id);
    if (updates == null ? bytes.length == 0 : updates.counted.get(partition)) {
      return;
    }
    if (updates == null) {
      updates = new Updates();
      byId.put(source.id, updates);
    }
    withWaiting.put(updates, source);
    Parcel replaced = updates.waiting.put(partition, spool.keep(new Parcel.Inline(bytes)));
    if (replaced != null) {
      spool.release(replaced);
    }
  }

  synchronized boolean anyWaiting() {
    return !withWaiting.isEmpty();
  }

  /**
   * Takes the next of these shuffles and datasets, which now counts as merged. Null if there is
   * none.
   */
  synchronized @Nullable Parcel takeNext(IntPredicate shuffles, IntPredicate datasets) {
    for (Iterator<Map.Entry<Updates, Source>> each = withWaiting.entrySet().iterator();
        each.hasNext(); ) {
      Map.Entry<Updates, Source> entry = each.next();
      Source source = entry.getValue();
      if ((source.isShuffle ? shuffles : datasets).test(source.id)) {
        Updates updates = entry.getKey();
        Map.Entry<Integer, Parcel> first = Objects.requireNonNull(updates.waiting.pollFirstEntry());
        updates.counted.set(first.getKey());
        if (updates.waiting.isEmpty()) {
          each.remove();
        }
        return first.getValue();
      }
    }
    return null;
  }

  /** Computing the dataset again will count again. */
  synchronized void unpersisted(int datasetId) {
    Updates updates = byDataset.get(datasetId);
    if (updates != null) {
      updates.counted.clear();
    }
  }

  synchronized void forgetShuffle(int shuffleId) {
    forget(byShuffle.remove(shuffleId));
  }

  synchronized void forgetDataset(int datasetId) {
    forget(byDataset.remove(datasetId));
  }

  private void forget(@Nullable Updates updates) {
    if (updates != null) {
      withWaiting.remove(updates);
      updates.waiting.values().forEach(spool::release);
    }
  }
}
