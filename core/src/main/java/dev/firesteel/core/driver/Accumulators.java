package dev.firesteel.core.driver;

import dev.firesteel.core.data.serializer.ChunkedBytes;
import dev.firesteel.core.data.serializer.ClosureSerializer;
import dev.firesteel.core.scheduler.Parcel;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.util.AccumulatorV2;
import org.jspecify.annotations.Nullable;

/** A context's accumulators, held weakly, and the merging of tasks' copies into them. */
final class Accumulators {
  private final long contextToken;
  private final Cleaner cleaner;
  private final ClosureSerializer serializer;
  private final Spool spool;
  private final SharedUpdates shared;
  private final AtomicLong nextId = new AtomicLong();
  private final Map<Long, WeakReference<AccumulatorV2<?, ?>>> originals = new ConcurrentHashMap<>();

  Accumulators(
      long contextToken,
      Cleaner cleaner,
      ClosureSerializer serializer,
      Spool spool,
      SharedUpdates shared) {
    this.spool = spool;
    this.shared = shared;
    this.contextToken = contextToken;
    this.cleaner = cleaner;
    this.serializer = serializer;
  }

  void register(AccumulatorV2<?, ?> accumulator, @Nullable String name) {
    long id = nextId.getAndIncrement();
    accumulator.assignIdentity(contextToken, id, name);
    originals.put(id, new WeakReference<>(accumulator));
    cleaner.watch(accumulator, () -> originals.remove(id));
  }

  /**
   * Merges the updates of the map tasks and persisted partitions that a job rests on. If another
   * job is merging some of them, it waits for that.
   */
  synchronized void mergeShared(JobPlan job) throws IOException {
    while (shared.anyWaiting()) {
      Parcel next = shared.takeNext(job::restsOnShuffle, job::restsOnPersisted);
      if (next == null) {
        return;
      }
      merge(next);
    }
  }

  /**
   * Merges one task's updates, out of the spool. Jobs on several threads take turns, since
   * accumulators need not be thread-safe.
   */
  void merge(Parcel updates) throws IOException {
    if (updates.size() == 0) {
      return;
    }
    List<AccumulatorV2<?, ?>> copies =
        serializer.<List<AccumulatorV2<?, ?>>>copier(ChunkedBytes.of(spool.take(updates))).get();
    synchronized (this) {
      for (AccumulatorV2<?, ?> copy : copies) {
        mergeIntoOriginal(copy);
      }
    }
  }

  @SuppressWarnings("unchecked") // The copy was made from the original that has its id.
  private <I, O> void mergeIntoOriginal(AccumulatorV2<I, O> copy) {
    if (copy.contextToken() != contextToken) {
      throw new IllegalStateException(
          "A task added to "
              + copy
              + ", which belongs to another SparkContext. Make the accumulator with the context that runs the job.");
    }
    WeakReference<AccumulatorV2<?, ?>> reference = originals.get(copy.id());
    AccumulatorV2<?, ?> original = reference == null ? null : reference.get();
    if (original != null) {
      ((AccumulatorV2<I, O>) original).merge(copy);
    }
  }
}
