package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.keys.Keys;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The places of keys that share their hash code with many others. They are hashed again, by
 * fingerprint, and then compared one by one. Their {@code compareTo} is of no use, since it may
 * disagree with {@code equals}.
 */
final class CollidingKeys {
  private static final int ENTRY_BYTES = 96;

  private static final class Bucket {
    @Nullable Object[] keys = new Object[1];
    int[] places = new int[1];
    int size;
  }

  private final Map<Long, Bucket> buckets = new HashMap<>();
  private int count;

  /**
   * Returns the key's place. A new key gets {@code placeIfNew}, unless that is {@link
   * KeyIndex#ABSENT}.
   */
  int placeOf(@Nullable Object key, int placeIfNew) {
    long fingerprint = Keys.fingerprint(key);
    Bucket bucket = buckets.get(fingerprint);
    for (int i = 0; bucket != null && i < bucket.size; i++) {
      if (Keys.equal(key, bucket.keys[i])) {
        return bucket.places[i];
      }
    }
    if (placeIfNew != KeyIndex.ABSENT) {
      add(buckets.computeIfAbsent(fingerprint, unused -> new Bucket()), key, placeIfNew);
    }
    return placeIfNew;
  }

  long bytes() {
    return (long) ENTRY_BYTES * count;
  }

  private void add(Bucket bucket, @Nullable Object key, int place) {
    if (bucket.size == bucket.keys.length) {
      bucket.keys = Arrays.copyOf(bucket.keys, 2 * bucket.size);
      bucket.places = Arrays.copyOf(bucket.places, 2 * bucket.size);
    }
    bucket.keys[bucket.size] = key;
    bucket.places[bucket.size++] = place;
    count++;
  }
}
