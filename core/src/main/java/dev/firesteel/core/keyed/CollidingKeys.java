package dev.firesteel.core.keyed;

import dev.firesteel.core.keys.Keys;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The places of keys that share their hash code with many others. {@link HashMap} tells comparable
 * keys apart by their order; the rest are hashed again, by fingerprint.
 */
final class CollidingKeys {
  private static final int ENTRY_BYTES = 96;

  private final Map<Object, Integer> places = new HashMap<>();

  int placeOf(@Nullable Object key, int placeIfNew) {
    Integer known = places.putIfAbsent(distinguishable(key), placeIfNew);
    return known == null ? placeIfNew : known;
  }

  int find(@Nullable Object key) {
    return places.getOrDefault(distinguishable(key), KeyIndex.ABSENT);
  }

  long bytes() {
    return (long) ENTRY_BYTES * places.size();
  }

  private static Object distinguishable(@Nullable Object key) {
    return key instanceof Comparable<?> ? key : new Fingerprinted(key, Keys.fingerprint(key));
  }

  private record Fingerprinted(@Nullable Object key, long fingerprint) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Fingerprinted that && Keys.equal(key, that.key);
    }

    @Override
    public int hashCode() {
      return (int) fingerprint;
    }
  }
}
