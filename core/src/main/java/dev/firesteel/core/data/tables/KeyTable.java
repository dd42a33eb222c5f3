package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.keys.Keys;
import org.jspecify.annotations.Nullable;

/** Numbers distinct keys from zero, in order of arrival. */
final class KeyTable {
  /** Room for the index to grow, or for the keys to be sorted when they spill. */
  private static final int SPARE_BYTES_PER_KEY = 24;

  private static final int KEYS_THAT_FIT_A_CACHE = 1 << 11;

  private final Column keys = new Column(true);
  private KeyIndex index = new UnboxedKeyIndex(keys);

  /** Returns the key's number, which for a new key is the former {@link #size()}. */
  int add(@Nullable Object key) {
    if (index instanceof UnboxedKeyIndex && !keys.unboxes(key)) {
      index = new ObjectKeyIndex(keys);
    }
    return index.add(key);
  }

  /** Returns the key's number, or {@link KeyIndex#ABSENT}. */
  int find(@Nullable Object key) {
    return index.find(key);
  }

  @Nullable Object get(int id) {
    return keys.get(id);
  }

  /** Returns a key for the last time. No key can be added or found afterwards. */
  @Nullable Object take(int id) {
    return keys.take(id);
  }

  /** Loads what adding these keys will read, and guesses their numbers. */
  void prefetch(@Nullable Object[] coming, int[] guesses, int count) {
    index.guess(coming, guesses, count);
  }

  boolean gainsFromPrefetching() {
    return keys.size() > KEYS_THAT_FIT_A_CACHE;
  }

  int size() {
    return keys.size();
  }

  long bytes() {
    return keys.bytes() + index.bytes() + (long) SPARE_BYTES_PER_KEY * keys.size();
  }

  /** The numbers in the order of their keys' fingerprints. */
  int[] inFingerprintOrder() {
    int[] ids = new int[size()];
    long[] fingerprints = new long[ids.length];
    for (int id = 0; id < ids.length; id++) {
      ids[id] = id;
      fingerprints[id] = Keys.fingerprint(keys.get(id));
    }
    new RadixSort(fingerprints, ids).sort(0, ids.length);
    return ids;
  }
}
