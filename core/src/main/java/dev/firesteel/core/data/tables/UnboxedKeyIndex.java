package dev.firesteel.core.data.tables;

import org.jspecify.annotations.Nullable;

/** An open-addressed index of an unboxed column. It accepts only keys that the column unboxes. */
final class UnboxedKeyIndex implements KeyIndex {
  private final Column keys;

  /** Each is a key's place plus one, or zero. */
  private int[] slots = new int[16];

  UnboxedKeyIndex(Column keys) {
    this.keys = keys;
  }

  @Override
  public int add(@Nullable Object key) {
    int slot = slotOf(Primitive.unbox(key));
    int entry = slots[slot];
    if (entry == 0) {
      keys.add(key);
      entry = keys.size();
      slots[slot] = entry;
      if (2 * entry > slots.length) {
        grow();
      }
    }
    return entry - 1;
  }

  @Override
  public int find(@Nullable Object key) {
    return keys.unboxes(key) ? slots[slotOf(Primitive.unbox(key))] - 1 : ABSENT;
  }

  @Override
  public long bytes() {
    return (long) Integer.BYTES * slots.length;
  }

  @Override
  public void guess(@Nullable Object[] coming, int[] places, int count) {
    int mask = slots.length - 1;
    for (int i = 0; i < count; i++) {
      places[i] = Primitive.of(coming[i]) == null ? 0 : home(Primitive.unbox(coming[i]), mask);
    }
    for (int i = 0; i < count; i++) {
      places[i] = Math.max(0, slots[places[i]] - 1);
    }
    keys.prefetch(places, 0, count);
  }

  private int slotOf(long bits) {
    int mask = slots.length - 1;
    int slot = home(bits, mask);
    for (int step = 1; slots[slot] != 0 && keys.bitsAt(slots[slot] - 1) != bits; step++) {
      slot = (slot + step) & mask;
    }
    return slot;
  }

  private static int home(long bits, int mask) {
    return (int) (((bits ^ (bits >>> 32)) * GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(mask));
  }

  private void grow() {
    int[] grown = new int[KeyIndex.grownLength(slots.length)];
    int mask = grown.length - 1;
    for (int place = 0; place < keys.size(); place++) {
      int slot = home(keys.bitsAt(place), mask);
      for (int step = 1; grown[slot] != 0; step++) {
        slot = (slot + step) & mask;
      }
      grown[slot] = place + 1;
    }
    slots = grown;
  }
}
