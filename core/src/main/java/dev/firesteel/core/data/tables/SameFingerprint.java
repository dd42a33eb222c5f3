package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.keys.Keys;
import org.jspecify.annotations.Nullable;

/** Numbers the distinct keys that have one fingerprint. Nearly always there is only one. */
final class SameFingerprint {
  private @Nullable Object first;
  private boolean hasFirst;
  private @Nullable KeyTable others;

  /** Returns the key's number. Numbers count up from zero. */
  int add(@Nullable Object key) {
    if (!hasFirst) {
      hasFirst = true;
      first = key;
      return 0;
    }
    if (Keys.equal(first, key)) {
      return 0;
    }
    if (others == null) {
      others = new KeyTable();
    }
    return 1 + others.add(key);
  }
}
