package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A writer's table of the objects that its reader keeps in numbered slots, so that later records of
 * the block can refer to them. An object is found by identity, and is referred to only if its
 * content still has the hash that it had when it was sent. The table holds it weakly.
 *
 * <p>Hashing costs time and keeping costs the reader memory. So once several records in a row have
 * shared nothing, an object is merely noted, and is kept when it comes a second time. Every
 * decision follows from the records and from which of their parts are one object.
 */
final class SharedObjects {
  /** The serialized size from which an object counts as large. */
  static final int LARGE = 1024;

  private static final int RECORDS_ON_TRUST = 16;

  /** An object's parts are candidates too, so the same bytes are hashed at several levels. */
  private static final int HASHED_PER_WRITTEN_BYTE = 4;

  private static final long MOST_RETAINED_BYTES = 64 << 20;
  private static final int LONGEST_PAUSE = 64;
  private static final int LAST_SLOT = 1 << 29;

  /** What is known of one object. */
  static final class Entry extends WeakReference<Object> {
    final Class<?> type;
    int slot = -1;

    /** Objects with the same origin are parts of one copy in the reader, and may overlap. */
    long origin;

    private ContentHasher.@Nullable Content sent;
    private long lastRecord = -1;
    private boolean crowdedOut;
    private int pause;
    private int sightingsToSkip;

    Entry(Object value) {
      super(value);
      type = value.getClass();
    }
  }

  /** A kept object that a record refers to, and all that it holds. */
  record Use(Entry entry, Object value, int slot, List<Object> parts) {}

  private final Codecs codecs;
  private final RecordUse use;

  /** By identity hash, the least recently used first. */
  private final Map<Integer, Entry> entries = new LinkedHashMap<>();

  /** Spares other objects their identity hash, which is slow to make. */
  private final Map<Class<?>, Integer> keptByClass = new HashMap<>();

  private final List<Integer> freedSlots = new ArrayList<>();
  private @Nullable ContentHasher hasher;
  private int nextSlot;
  private long record;
  private long keptBytes;
  private long allowedBytes;
  private int misses;
  private int largeMisses;
  private long missedBytes;

  SharedObjects(Codecs codecs, RecordUse use) {
    this.codecs = codecs;
    this.use = use;
    this.allowedBytes = use.retainedBytes;
  }

  /** Whether the reader makes a copy of a kept object for each record. */
  boolean arrivesAsCopies() {
    return use == RecordUse.STORAGE && codecs.kryo() != null;
  }

  /** The size from which an object is offered to {@link #choose}. */
  long smallestCandidate() {
    if (use == RecordUse.ALONE) {
      return Long.MAX_VALUE;
    }
    return use == RecordUse.COLLECTION && misses < RECORDS_ON_TRUST ? 0 : LARGE;
  }

  /** Null unless the reader has this object as it is now. */
  @Nullable Use find(Object value) {
    if (keptBytes == 0 || !keptByClass.containsKey(value.getClass())) {
      return null;
    }
    Entry entry = entries.get(System.identityHashCode(value));
    if (entry == null || entry.slot < 0 || !entry.refersTo(value)) {
      return null;
    }
    List<Object> parts = new ArrayList<>();
    if (value instanceof String || Objects.equals(contentOf(value, parts), entry.sent)) {
      return new Use(entry, value, entry.slot, parts);
    }
    giveUp(entry);
    return null;
  }

  /** Frees its slot. The more often that happens in a row, the longer it waits for another. */
  void giveUp(Entry entry) {
    free(entry);
    entry.sightingsToSkip = entry.pause;
    entry.pause = Math.min(2 * entry.pause + 1, LONGEST_PAUSE);
  }

  /** Ends a record. Returns those of its candidates that take the next slots. */
  List<Object> choose(List<Object> candidates, List<Use> uses, long recordBytes) {
    record++;
    for (Use used : uses) {
      Entry entry = touch(used.value());
      entry.pause = 0;
      entry.lastRecord = record;
    }
    if (!uses.isEmpty()) {
      misses = 0;
      largeMisses = 0;
      missedBytes = 0;
    }
    long smallest = smallestCandidate();
    boolean trusted =
        recordBytes < LARGE || (largeMisses < RECORDS_ON_TRUST && missedBytes < allowedBytes);
    long allowance = trusted ? HASHED_PER_WRITTEN_BYTE * Math.max(recordBytes, LARGE) : 0;
    List<Object> chosen = new ArrayList<>();
    for (Object candidate : candidates) {
      Entry entry = touch(candidate);
      boolean cameBefore = entry.lastRecord >= 0;
      if (entry.lastRecord != record && entry.slot < 0 && (cameBefore || allowance > 0)) {
        allowance -= tryKeep(entry, candidate, smallest);
        if (entry.slot >= 0) {
          chosen.add(candidate);
        }
      }
      entry.lastRecord = record;
    }
    if (uses.isEmpty()) {
      countMiss(recordBytes);
    }
    makeRoom();
    return chosen;
  }

  /** The slots that were freed since the last call. */
  List<Integer> takeFreedSlots() {
    List<Integer> freed = List.copyOf(freedSlots);
    freedSlots.clear();
    return freed;
  }

  /** Returns how many bytes it hashed. */
  private long tryKeep(Entry entry, Object value, long smallest) {
    if (entry.sightingsToSkip > 0) {
      entry.sightingsToSkip--;
      return 0;
    }
    ContentHasher.Content content =
        value instanceof String text
            ? new ContentHasher.Content(text.length(), 0)
            : contentOf(value, null);
    if (content == null || content.size() < smallest || nextSlot == LAST_SLOT) {
      giveUp(entry);
      return content == null ? 0 : content.size();
    }
    if (entry.crowdedOut && allowedBytes < MOST_RETAINED_BYTES) {
      allowedBytes += content.size();
    }
    entry.crowdedOut = false;
    entry.sent = content;
    entry.slot = nextSlot++;
    entry.origin = arrivesAsCopies() ? entry.slot : record;
    keptBytes += content.size();
    keptByClass.put(entry.type, keptByClass.getOrDefault(entry.type, 0) + 1);
    return content.size();
  }

  /** Null for a part that only its owner's own serializer can write. */
  private ContentHasher.@Nullable Content contentOf(Object value, @Nullable List<Object> parts) {
    if (hasher == null) {
      hasher = new ContentHasher(codecs);
    }
    try {
      return hasher.of(value, parts);
    } catch (IOException notOnItsOwn) {
      hasher = null;
      return null;
    }
  }

  private void countMiss(long recordBytes) {
    if (recordBytes >= LARGE) {
      largeMisses = Math.min(largeMisses + 1, RECORDS_ON_TRUST);
      missedBytes += recordBytes;
    }
    if (misses < RECORDS_ON_TRUST && ++misses == RECORDS_ON_TRUST) {
      for (Entry entry : entries.values()) {
        if (entry.sent != null && entry.sent.size() < LARGE) {
          free(entry);
        }
      }
    }
  }

  private Entry touch(Object value) {
    Integer identity = System.identityHashCode(value);
    Entry entry = entries.remove(identity);
    if (entry == null || !entry.refersTo(value)) {
      if (entry != null) {
        free(entry);
      }
      entry = new Entry(value);
    }
    entries.put(identity, entry);
    return entry;
  }

  private void makeRoom() {
    Iterator<Entry> oldestFirst = entries.values().iterator();
    while (oldestFirst.hasNext()) {
      boolean tooMany = entries.size() > use.rememberedObjects;
      Entry entry = oldestFirst.next();
      if (entry.lastRecord == record || (!tooMany && keptBytes <= allowedBytes)) {
        return;
      }
      entry.crowdedOut |= entry.slot >= 0;
      free(entry);
      if (tooMany) {
        oldestFirst.remove();
      }
    }
  }

  private void free(Entry entry) {
    if (entry.sent == null) {
      return;
    }
    freedSlots.add(entry.slot);
    keptBytes -= entry.sent.size();
    entry.sent = null;
    entry.slot = -1;
    int others = keptByClass.getOrDefault(entry.type, 1) - 1;
    if (others == 0) {
      keptByClass.remove(entry.type);
    } else {
      keptByClass.put(entry.type, others);
    }
  }
}
