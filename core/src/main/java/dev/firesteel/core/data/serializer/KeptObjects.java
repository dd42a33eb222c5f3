package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A reader's side of {@link SharedObjects}. */
final class KeptObjects {
  /** An object as it arrived, before the program could change it. */
  private record Snapshot(ChunkedBytes bytes) {}

  private final Codecs codecs;
  private final Map<Integer, Object> bySlot = new HashMap<>();
  private final List<Object> offered = new ArrayList<>();
  private @Nullable Map<Integer, Object> copiesInRecord;
  private int nextSlot;

  KeptObjects(Codecs codecs) {
    this.codecs = codecs;
  }

  /** Names an object of the current record for the next slot. */
  void offer(@Nullable Object part) throws IOException {
    if (part == null) {
      throw ByteSource.corrupt("null is to be kept");
    }
    offered.add(part);
  }

  void keepOffered(boolean asCopies) throws IOException {
    for (Object part : offered) {
      bySlot.put(nextSlot++, asCopies && !(part instanceof String) ? snapshot(part) : part);
    }
    offered.clear();
  }

  void forget(int slot) {
    bySlot.remove(slot);
  }

  Object get(int slot) throws IOException {
    Object kept = bySlot.get(slot);
    if (kept == null) {
      throw ByteSource.corrupt("nothing is kept in slot " + slot);
    }
    if (!(kept instanceof Snapshot snapshot)) {
      return kept;
    }
    if (copiesInRecord == null) {
      copiesInRecord = new HashMap<>();
    }
    Object copy = copiesInRecord.get(slot);
    if (copy == null) {
      copy = Objects.requireNonNull(new RecordReader(codecs, snapshot.bytes().open()).read());
      copiesInRecord.put(slot, copy);
    }
    return copy;
  }

  /** Starts or ends a record. Returns the copies that the one before had. */
  @Nullable Map<Integer, Object> swapCopies(@Nullable Map<Integer, Object> copies) {
    Map<Integer, Object> previous = copiesInRecord;
    copiesInRecord = copies;
    return previous;
  }

  void endBlock() {
    bySlot.clear();
    nextSlot = 0;
  }

  private Snapshot snapshot(Object part) throws IOException {
    ChunkedBytes.Output bytes = new ChunkedBytes.Output();
    RecordWriter writer = new RecordWriter(codecs, bytes, RecordUse.ALONE);
    writer.write(part);
    writer.finish();
    return new Snapshot(bytes.toBytes());
  }
}
