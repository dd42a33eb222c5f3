package dev.firesteel.core.data.serializer;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The objects of the record that is being written, whether by codecs, a Java stream or Kryo: which
 * it has written, which it refers to in {@link SharedObjects}, and which later records might share.
 */
final class RecordDraft {
  /**
   * Of the large parts of one object, so many of the largest are candidates beside the object
   * itself.
   */
  private static final int CANDIDATES_PER_OBJECT = 8;

  /** A fallback does not tell sizes, so the first objects that it meets are the candidates. */
  private static final int CANDIDATES_PER_FALLBACK = 32;

  private static final long WRITTEN_HERE = -1;

  private record Candidate(Object value, long bytes) implements Comparable<Candidate> {
    @Override
    public int compareTo(Candidate other) {
      return Long.compare(bytes, other.bytes);
    }
  }

  /** What the codecs have written. */
  final SeenObjects seen = new SeenObjects();

  private final Codecs codecs;
  private final SharedObjects shared;
  private final List<Candidate> candidates = new ArrayList<>();
  private final List<SharedObjects.Use> uses = new ArrayList<>();
  private final List<Object> metByFallback = new ArrayList<>();
  private @Nullable Map<Object, Integer> slots;
  private long smallestCandidate;
  private boolean mayRefer = true;
  private boolean holdsSequence;
  private boolean mayVary;
  private boolean splitsAnObject;
  private boolean keepsObjects;

  RecordDraft(Codecs codecs, SharedObjects shared) {
    this.codecs = codecs;
    this.shared = shared;
    this.smallestCandidate = shared.smallestCandidate();
  }

  /** The slot in which the reader has this object as it is now, or -1. */
  int slotOf(Object value) {
    Integer known = slots == null ? null : slots.get(value);
    if (known != null) {
      return known;
    }
    SharedObjects.Use use = mayRefer ? shared.find(value) : null;
    if (use == null) {
      return -1;
    }
    if (slots == null) {
      slots = new IdentityHashMap<>(4);
    }
    slots.put(value, use.slot());
    uses.add(use);
    return use.slot();
  }

  /** As {@link #slotOf}, for a fallback, which writes the object itself if there is no slot. */
  int meet(Object value) {
    if (!canBeShared(value)) {
      return -1;
    }
    int slot = slotOf(value);
    if (slot < 0) {
      metByFallback.add(value);
    }
    return slot;
  }

  int candidateCount() {
    return candidates.size();
  }

  /** Notes an object that a codec has written, after the candidates among its parts. */
  void wrote(Object value, long bytes, int candidatesBefore) {
    if (bytes < smallestCandidate || (bytes < SharedObjects.LARGE && isItsContent(value))) {
      return;
    }
    int surplus = candidates.size() - candidatesBefore - CANDIDATES_PER_OBJECT;
    if (surplus > 0) {
      List<Candidate> parts = candidates.subList(candidatesBefore, candidates.size());
      parts.sort(null);
      parts.subList(0, surplus).clear();
    }
    if (!holdsSequence) {
      candidates.add(new Candidate(value, bytes));
    }
  }

  /** What encloses a sequence may exceed memory, and is not worth hashing. */
  void noteSequence() {
    holdsSequence = true;
    // Its elements may free slots.
    slots = null;
  }

  /** Notes that the bytes may differ for the same content. */
  void noteUnordered() {
    mayVary = true;
  }

  /**
   * Forgets what the codecs wrote.
   *
   * @param withoutCodec what they gave up on. A Java stream would only show its replacement.
   */
  void startFallback(@Nullable Object withoutCodec) {
    seen.clear();
    candidates.clear();
    uses.clear();
    slots = null;
    if (withoutCodec != null) {
      candidates.add(new Candidate(withoutCodec, 0));
    }
  }

  /** As {@link #settle}, for a fallback. */
  List<Object> settleFallback(long recordBytes) {
    for (Object met : metByFallback) {
      holdsSequence |= met instanceof RecordSequence || met instanceof SequenceSerialForm;
    }
    if (recordBytes < smallestCandidate || holdsSequence) {
      candidates.clear();
    } else {
      // Parts come before their owners, as with the codecs.
      for (int i = Math.min(metByFallback.size(), CANDIDATES_PER_FALLBACK) - 1; i >= 0; i--) {
        Object met = metByFallback.get(i);
        if (recordBytes >= SharedObjects.LARGE || !(isItsContent(met) || isConstant(met))) {
          candidates.add(new Candidate(met, 0));
        }
      }
    }
    return settle(recordBytes);
  }

  /** Once the record is written: the objects that the reader is to keep. */
  List<Object> settle(long recordBytes) {
    mayRefer = false;
    slots = null;
    if (!hasSharing()) {
      return List.of();
    }
    splitsAnObject = !uses.isEmpty() && overlaps();
    if (splitsAnObject) {
      for (SharedObjects.Use use : uses) {
        shared.giveUp(use.entry());
      }
      return List.of();
    }
    List<Object> offered = new ArrayList<>(candidates.size());
    for (Candidate candidate : candidates) {
      offered.add(candidate.value());
    }
    List<Object> chosen = shared.choose(offered, uses, recordBytes);
    keepsObjects = !chosen.isEmpty();
    return chosen;
  }

  /** Whether the record needs no {@link #settle}. */
  boolean isPlain() {
    return mayRefer && !hasSharing();
  }

  private boolean hasSharing() {
    return !candidates.isEmpty() || !uses.isEmpty();
  }

  boolean keepsObjects() {
    return keepsObjects;
  }

  /**
   * Whether one of its objects would arrive as two: once inside a kept object, and once outside.
   */
  boolean splitsAnObject() {
    return splitsAnObject;
  }

  /** Whether another JVM, or a task that had spilled, might write the same content otherwise. */
  boolean bytesMayVary() {
    if (mayVary || hasSharing() || (holdsSequence && !metByFallback.isEmpty())) {
      return true;
    }
    for (Object met : metByFallback) {
      if (codecs.anatomy(met.getClass()).mayVary()) {
        return true;
      }
    }
    return false;
  }

  void addObjectsTo(List<Object> objects) {
    seen.addObjectsTo(objects);
    objects.addAll(metByFallback);
  }

  /** Makes it ready for the next record, after one that {@link #isPlain}. */
  void clearPlain() {
    seen.clear();
    holdsSequence = false;
    smallestCandidate = shared.smallestCandidate();
  }

  /** Makes it ready for the next record, or for the same one without references to slots. */
  void clear() {
    clearPlain();
    candidates.clear();
    uses.clear();
    metByFallback.clear();
    slots = null;
    mayRefer = !splitsAnObject;
    mayVary = false;
    splitsAnObject = false;
    keepsObjects = false;
  }

  private boolean overlaps() {
    List<Object> written = new ArrayList<>();
    addObjectsTo(written);
    Map<Object, Long> origins = new IdentityHashMap<>(written.size());
    for (Object object : written) {
      origins.put(object, WRITTEN_HERE);
    }
    for (int i = 0; i < uses.size(); i++) {
      long origin = uses.get(i).entry().origin;
      boolean last = i == uses.size() - 1;
      for (Object part : uses.get(i).parts()) {
        Long other = last ? origins.get(part) : origins.putIfAbsent(part, origin);
        if (other != null && other != origin && !isItsContent(part) && !isConstant(part)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean canBeShared(Object value) {
    return value instanceof String text
        ? text.length() >= SharedObjects.LARGE
        : !(JavaRecordOutput.isValue(value) || value instanceof Enum || value instanceof Tuple2);
  }

  /** Whether programs tell such objects apart by {@code equals} alone. */
  private static boolean isItsContent(Object value) {
    return value instanceof String || value instanceof Record || value instanceof Tuple2;
  }

  private boolean isConstant(Object value) {
    return codecs.anatomy(value.getClass()).isConstant();
  }
}
