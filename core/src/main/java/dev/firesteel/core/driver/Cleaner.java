package dev.firesteel.core.driver;

import dev.firesteel.core.plan.lineage.CacheKeeper;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Shuffle;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Frees the shuffles, cached blocks and broadcasts that the program can no longer reach. It has no
 * thread: each new job or broadcast, and an idle scheduler, sweeps up what the collector has found
 * since the last.
 */
final class Cleaner implements CacheKeeper {

  private static final int CHECKPOINT_COPIES = 2;

  private static final class Watch extends WeakReference<Object> {
    final Runnable cleanup;

    Watch(Object owner, ReferenceQueue<Object> queue, Runnable cleanup) {
      super(owner, queue);
      this.cleanup = cleanup;
    }
  }

  private final ExecutorFleet fleet;
  private final SharedUpdates updates;
  private final CollectionTimer timer;
  private final ReferenceQueue<Object> unreachable = new ReferenceQueue<>();
  private final Set<Watch> watches = ConcurrentHashMap.newKeySet();
  private final Set<Integer> shuffleIds = ConcurrentHashMap.newKeySet();
  private final Map<Integer, WeakReference<Dataset<?>>> everPersisted = new ConcurrentHashMap<>();

  Cleaner(CollectionTimer timer, ExecutorFleet fleet, SharedUpdates updates) {
    this.updates = updates;
    this.fleet = fleet;
    this.timer = timer;
  }

  /** {@code cleanup} must not refer to {@code owner}. */
  void watch(Object owner, Runnable cleanup) {
    watches.add(new Watch(owner, unreachable, cleanup));
  }

  void watch(Shuffle shuffle) {
    int id = shuffle.id();
    if (shuffleIds.add(id)) {
      watch(
          shuffle,
          () -> {
            shuffleIds.remove(id);
            updates.forgetShuffle(id);
            fleet.removeShuffle(id, false);
          });
    }
  }

  @Override
  public void persisted(Dataset<?> dataset) {
    int id = dataset.id();
    if (everPersisted.putIfAbsent(id, new WeakReference<>(dataset)) == null) {
      watch(
          dataset,
          () -> {
            everPersisted.remove(id);
            updates.forgetDataset(id);
            fleet.removeCached(id, false);
          });
    }
  }

  @Override
  public void unpersisted(Dataset<?> dataset, boolean blocking) {
    updates.unpersisted(dataset.id());
    fleet.removeCached(dataset.id(), blocking);
  }

  @Override
  public void dropShuffle(int shuffleId, boolean blocking) {
    fleet.removeShuffle(shuffleId, blocking);
  }

  @Override
  public boolean keepAsCheckpoint(Dataset<?> dataset, boolean needsCopies)
      throws InterruptedException {
    fleet.replicate(dataset.id(), CHECKPOINT_COPIES);
    return fleet.keepAsCheckpoint(
        dataset.id(), dataset.numPartitions(), needsCopies ? CHECKPOINT_COPIES : 1);
  }

  Map<Integer, Dataset<?>> persistedDatasets() {
    Map<Integer, Dataset<?>> persisted = new TreeMap<>();
    for (WeakReference<Dataset<?>> reference : everPersisted.values()) {
      Dataset<?> dataset = reference.get();
      if (dataset != null && dataset.storageLevel().isValid()) {
        persisted.put(dataset.id(), dataset);
      }
    }
    return persisted;
  }

  void sweep() {
    Runtime jvm = Runtime.getRuntime();
    if (!watches.isEmpty()
        && timer.tryBegin(System.nanoTime(), jvm.totalMemory() - jvm.freeMemory())) {
      System.gc();
      timer.ended(System.nanoTime());
      // The queue is filled by another thread, some time later.
      for (Watch watch : watches) {
        if (watch.refersTo(null)) {
          clean(watch);
        }
      }
    }
    for (Reference<?> found = unreachable.poll();
        found instanceof Watch watch;
        found = unreachable.poll()) {
      clean(watch);
    }
  }

  private void clean(Watch watch) {
    if (watches.remove(watch)) {
      watch.cleanup.run();
    }
  }
}
