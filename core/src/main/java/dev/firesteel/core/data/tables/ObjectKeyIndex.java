package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.keys.Keys;
import org.jspecify.annotations.Nullable;

/** An open-addressed index of any keys. A slot holds the hash too, so a miss touches no key. */
final class ObjectKeyIndex implements KeyIndex {
  private static final int MOST_KEYS_WITH_ONE_HASH = 8;
  private static final int CROWDED = -1;

  private final Column keys;
  private final ShortStrings shortStrings = new ShortStrings();
  private final CollidingKeys colliding = new CollidingKeys();

  /** Each is a hash in the high half and a key's place plus one in the low half, or zero. */
  private long[] slots = new long[16];

  private int count;

  /** Indexes the keys that the column already has. */
  ObjectKeyIndex(Column keys) {
    this.keys = keys;
    for (int place = 0; place < keys.size(); place++) {
      placeOf(keys.get(place), place);
    }
  }

  @Override
  public int add(@Nullable Object key) {
    int place = placeOf(key, keys.size());
    if (place == keys.size()) {
      keys.add(key);
    }
    return place;
  }

  @Override
  public int find(@Nullable Object key) {
    return placeOf(key, ABSENT);
  }

  @Override
  public long bytes() {
    return (long) Long.BYTES * slots.length + shortStrings.bytes() + colliding.bytes();
  }

  @Override
  public void guess(@Nullable Object[] coming, int[] places, int count) {
    shortStrings.guess(coming, places, count);
  }

  private int placeOf(@Nullable Object key, int placeIfNew) {
    int place =
        key instanceof String text ? shortStrings.placeOf(text, placeIfNew) : ShortStrings.UNFIT;
    return place != ShortStrings.UNFIT ? place : placeByHash(key, placeIfNew);
  }

  private int placeByHash(@Nullable Object key, int placeIfNew) {
    int hash = Keys.hash(key);
    int slot = slotOf(key, hash);
    if (slot == CROWDED) {
      return colliding.placeOf(key, placeIfNew);
    }
    if (slots[slot] != 0 || placeIfNew == ABSENT) {
      return (int) slots[slot] - 1;
    }
    slots[slot] = (long) hash << 32 | (placeIfNew + 1);
    if (2 * ++count > slots.length) {
      grow();
    }
    return placeIfNew;
  }

  private int slotOf(@Nullable Object key, int hash) {
    int mask = slots.length - 1;
    int slot = home(hash, mask);
    int rivals = 0;
    for (int step = 1; slots[slot] != 0; step++) {
      long entry = slots[slot];
      if ((int) (entry >>> 32) == hash) {
        if (Keys.equal(key, keys.get((int) entry - 1))) {
          break;
        }
        if (++rivals == MOST_KEYS_WITH_ONE_HASH) {
          return CROWDED;
        }
      }
      slot = (slot + step) & mask;
    }
    return slot;
  }

  private static int home(int hash, int mask) {
    return (int) ((hash * GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(mask));
  }

  private void grow() {
    long[] grown = new long[KeyIndex.grownLength(slots.length)];
    int mask = grown.length - 1;
    for (long entry : slots) {
      if (entry != 0) {
        int slot = home((int) (entry >>> 32), mask);
        for (int step = 1; grown[slot] != 0; step++) {
          slot = (slot + step) & mask;
        }
        grown[slot] = entry;
      }
    }
    slots = grown;
  }
}
