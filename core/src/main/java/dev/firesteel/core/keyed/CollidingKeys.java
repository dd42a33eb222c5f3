package dev.firesteel.core.keyed;

import dev.firesteel.core.keys.Keys;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The places of keys that share their hash code with many others. {@link HashMap} tells comparable
 * keys apart by their order. The rest are hashed again, by fingerprint, and then compared one by
 * one: a map's trees are far slower than a list for keys that have no order.
 */
final class CollidingKeys {
  private static final int ENTRY_BYTES = 96;

  private static final class Bucket {
    @Nullable Object[] keys = new Object[1];
    int[] places = new int[1];
    int size;
  }

  private final Map<Object, Integer> ordered = new HashMap<>();
  private final Map<Long, Bucket> unordered = new HashMap<>();
  private int unorderedCount;

  /**
   * Returns the key's place. A new key gets {@code placeIfNew}, unless that is {@link
   * KeyIndex#ABSENT}.
   */
  int placeOf(@Nullable Object key, int placeIfNew) {
    if (key instanceof Comparable<?>) {
      Integer known =
          placeIfNew == KeyIndex.ABSENT ? ordered.get(key) : ordered.putIfAbsent(key, placeIfNew);
      return known == null ? placeIfNew : known;
    }
    int known = findUnordered(key);
    if (known == KeyIndex.ABSENT && placeIfNew != KeyIndex.ABSENT) {
      addUnordered(key, placeIfNew);
      return placeIfNew;
    }
    return known;
  }

  long bytes() {
    return (long) ENTRY_BYTES * (ordered.size() + unorderedCount);
  }

  private int findUnordered(@Nullable Object key) {
    Bucket bucket = unordered.get(Keys.fingerprint(key));
    for (int i = 0; bucket != null && i < bucket.size; i++) {
      if (Keys.equal(key, bucket.keys[i])) {
        return bucket.places[i];
      }
    }
    return KeyIndex.ABSENT;
  }

  private void addUnordered(@Nullable Object key, int place) {
    Bucket bucket = unordered.computeIfAbsent(Keys.fingerprint(key), fingerprint -> new Bucket());
    if (bucket.size == bucket.keys.length) {
      bucket.keys = Arrays.copyOf(bucket.keys, 2 * bucket.size);
      bucket.places = Arrays.copyOf(bucket.places, 2 * bucket.size);
    }
    bucket.keys[bucket.size] = key;
    bucket.places[bucket.size++] = place;
    unorderedCount++;
  }
}
