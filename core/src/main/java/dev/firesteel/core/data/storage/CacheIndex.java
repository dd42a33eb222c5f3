package dev.firesteel.core.data.storage;

import dev.firesteel.core.data.task.TaskScope;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/**
 * Which partitions are cached or being computed here, and what the driver has yet to hear of that.
 */
final class CacheIndex {
  private static final long MILLIS_BETWEEN_CHECKS = 50;

  /**
   * One stay of a partition in the cache. It starts empty, while one task computes it, and once
   * removed it is never filled again.
   */
  static final class Entry {
    final CachedBlockId id;
    private volatile @Nullable CachedPartition content;
    private volatile @Nullable Fingerprint fingerprint;
    private volatile boolean needsDisk;
    private final int replication;

    private Entry(CachedBlockId id, int replication) {
      this.id = id;
      this.replication = replication;
    }

    /** Comes before the entry is filled. */
    void identify(Fingerprint ofItsRecords) {
      fingerprint = ofItsRecords;
    }

    Fingerprint fingerprint() {
      return Objects.requireNonNull(fingerprint);
    }

    /** Whether eviction moves it to disk. A local checkpoint asks for that after the fact. */
    boolean needsDisk() {
      return needsDisk;
    }

    @Nullable CachedPartition content() {
      return content;
    }
  }

  /** An entry with its content, or with none if the caller must now fill it or remove it. */
  record Claim(Entry entry, @Nullable CachedPartition content) {}

  private final Map<CachedBlockId, Entry> entries = new HashMap<>();
  private List<CacheUpdate> updates = new ArrayList<>();

  /** Waits while another task computes the partition. */
  synchronized Claim claim(CachedBlockId id, StorageLevel level, TaskScope task)
      throws InterruptedIOException {
    for (Entry entry = entries.get(id); entry != null; entry = entries.get(id)) {
      if (entry.content != null) {
        entry.needsDisk |= level.useDisk();
        return new Claim(entry, entry.content);
      }
      task.throwIfKilled();
      awaitChange(id);
    }
    Entry entry = new Entry(id, level.replication());
    entry.needsDisk = level.useDisk();
    entries.put(id, entry);
    return new Claim(entry, null);
  }

  /**
   * An empty entry for a replica, or null if the partition is here. It waits for a task that has
   * claimed the partition, which may only be reading another executor's copy.
   */
  synchronized @Nullable Entry claimIfAbsent(CachedBlockId id) throws InterruptedIOException {
    for (Entry known = entries.get(id); known != null; known = entries.get(id)) {
      if (known.content != null) {
        return null;
      }
      awaitChange(id);
    }
    Entry entry = new Entry(id, 1);
    entries.put(id, entry);
    return entry;
  }

  @SuppressWarnings("WaitNotInLoop") // Its callers loop.
  private synchronized void awaitChange(CachedBlockId id) throws InterruptedIOException {
    try {
      wait(MILLIS_BETWEEN_CHECKS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while another task computed " + id);
    }
  }

  synchronized void report(CacheUpdate.Computed news) {
    updates.add(news);
  }

  synchronized @Nullable Entry find(CachedBlockId id) {
    return entries.get(id);
  }

  /**
   * Fills an entry, or changes its form. If it has been removed meanwhile, the content is released.
   */
  void fill(Entry entry, CachedPartition content) {
    CachedPartition unused = content;
    synchronized (this) {
      if (entries.get(entry.id) == entry) {
        unused = entry.content;
        entry.content = content;
        boolean onDisk = watchPlace(entry, content);
        if (unused == null) {
          updates.add(
              new CacheUpdate.Stored(
                  entry.id,
                  entry.fingerprint(),
                  content.size(),
                  content instanceof CachedPartition.AsBytes,
                  onDisk,
                  entry.replication));
          notifyAll();
        } else if (onDisk) {
          noteMove(entry, content);
        }
      }
    }
    if (unused != null) {
      unused.release();
    }
  }

  /** Whether the content is on disk. If it goes there later, the driver is told. */
  private boolean watchPlace(Entry entry, CachedPartition content) {
    if (!(content instanceof CachedPartition.AsBytes serialized)) {
      return false;
    }
    serialized.bytes().whenMovedToDisk(() -> noteMove(entry, content));
    return !serialized.bytes().isInMemory();
  }

  private synchronized void noteMove(Entry entry, CachedPartition content) {
    if (entry.content == content) {
      updates.add(new CacheUpdate.MovedToDisk(entry.id, content.size()));
    }
  }

  /** Lets the next task that waits for an entry compute it, unless it was filled. */
  synchronized void removeIfEmpty(Entry entry) {
    if (entry.content == null && entries.remove(entry.id, entry)) {
      notifyAll();
    }
  }

  /** Removes an entry, and has the driver told. */
  void drop(Entry entry) {
    CachedPartition content;
    synchronized (this) {
      content = entry.content;
      if (content == null) {
        return;
      }
      entry.content = null;
      entries.remove(entry.id);
      updates.add(new CacheUpdate.Dropped(entry.id));
    }
    content.release();
  }

  /**
   * Removes entries at the driver's wish. It still hears what was computed, for the accumulators.
   */
  void removeIf(Predicate<CachedBlockId> unwanted) {
    List<CachedPartition> removed = new ArrayList<>();
    synchronized (this) {
      for (Entry entry : new ArrayList<>(entries.values())) {
        if (unwanted.test(entry.id)) {
          entries.remove(entry.id);
          if (entry.content != null) {
            removed.add(entry.content);
            entry.content = null;
          }
        }
      }
      updates.removeIf(
          update -> !(update instanceof CacheUpdate.Computed) && unwanted.test(update.block()));
      notifyAll();
    }
    for (CachedPartition content : removed) {
      content.release();
    }
  }

  synchronized List<CacheUpdate> drainUpdates() {
    if (updates.isEmpty()) {
      return List.of();
    }
    List<CacheUpdate> drained = updates;
    updates = new ArrayList<>();
    return drained;
  }
}
