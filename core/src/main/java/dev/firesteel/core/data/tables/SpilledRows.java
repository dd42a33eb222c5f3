package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.keys.Keys;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * What a {@link Grouper} has put on disk, and its way back. Keys are numbered in order of first
 * arrival, and each row has a rank that sorts a key, then its values side by side, then the next
 * key. Pairs whose key's number is not known are first sorted by fingerprint, which brings each
 * key's together, and take the number of the earliest.
 */
final class SpilledRows {
  private static final int KEY_SLOT = 0;

  private final Workspace workspace;
  private final int slots;
  private final Sorter byRank;
  private final Sorter byFingerprint;
  private long nextNumber;
  private boolean numberingByFingerprint;

  SpilledRows(Workspace workspace, int sides) {
    this.workspace = workspace;
    this.slots = sides + 1;
    this.byRank = Sorter.byNumber(workspace);
    this.byFingerprint = Sorter.byNumber(workspace);
  }

  /** The side of the value that has this rank, or -1 for a key. */
  static int sideOf(long rank, int sides) {
    return (int) (rank % (sides + 1)) - 1;
  }

  /** Writes the values of the keys from {@code firstId} on. Each key has to be written once. */
  void addRun(int firstId, KeyTable keys, GroupedValues[] sides, boolean withKeys) {
    RecordFile run = new RecordFile(workspace);
    for (int id = firstId; id < keys.size(); id++) {
      if (withKeys) {
        run.addPair(rank(id, KEY_SLOT), keys.get(id));
      }
      for (int side = 0; side < sides.length; side++) {
        sides[side].writeTo(run, id, rank(id, side + 1));
      }
    }
    byRank.addRun(run);
  }

  /** Lets later pairs find the numbers of keys that are about to leave memory. */
  void rememberNumbers(KeyTable keys) {
    RecordFile run = new RecordFile(workspace);
    for (int id : keys.inFingerprintOrder()) {
      Object key = keys.take(id);
      run.addPair(Keys.fingerprint(key), unnumbered(id, KEY_SLOT, key, null));
    }
    byFingerprint.addRun(run);
    nextNumber = keys.size();
  }

  void addUnnumbered(int side, @Nullable Object key, @Nullable Object value) {
    numberingByFingerprint = true;
    byFingerprint.add(Keys.fingerprint(key), unnumbered(nextNumber++, side + 1, key, value));
  }

  private Tuple2<Long, Tuple2<Object, Object>> unnumbered(
      long numberIfFirst, int slot, @Nullable Object key, @Nullable Object value) {
    return new Tuple2<>(rank(numberIfFirst, slot), new Tuple2<>(key, value));
  }

  private long rank(long number, int slot) {
    return number * slots + slot;
  }

  /** Ends the adding, and returns every key and value under its rank. */
  Iterator<Tuple2<Object, Object>> inOrder() {
    if (numberingByFingerprint) {
      numberByFingerprint();
    }
    byFingerprint.release();
    return byRank;
  }

  private void numberByFingerprint() {
    Object fingerprint = null;
    SameFingerprint keys = new SameFingerprint();
    List<Long> numbers = new ArrayList<>();
    while (byFingerprint.hasNext()) {
      Tuple2<Object, Object> row = byFingerprint.next();
      if (!row._1().equals(fingerprint)) {
        fingerprint = row._1();
        keys = new SameFingerprint();
        numbers.clear();
      }
      Tuple2<Long, Tuple2<Object, Object>> ranked = KeyedRecords.cast(row._2());
      Tuple2<Object, Object> pair = ranked._2();
      int slot = (int) (ranked._1() % slots);
      int id = keys.add(pair._1());
      boolean isFirst = id == numbers.size();
      if (isFirst) {
        numbers.add(ranked._1() / slots);
      }
      if (slot != KEY_SLOT) {
        if (isFirst) {
          byRank.add(rank(numbers.get(id), KEY_SLOT), pair._1());
        }
        byRank.add(rank(numbers.get(id), slot), pair._2());
      }
    }
  }
}
