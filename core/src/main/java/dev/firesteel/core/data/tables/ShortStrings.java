package dev.firesteel.core.data.tables;

import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The places of strings of a few Latin-1 characters: words, codes, dates. A slot holds the whole
 * text, so finding one costs a single cache miss, and neither {@code hashCode} nor {@code equals}.
 */
final class ShortStrings {
  /** What {@link #placeOf} answers for a string that does not fit a slot. */
  static final int UNFIT = -2;

  private static final int LONGEST = 12;
  private static final int PLACE_BITS = 28;
  private static final long PLACE_MASK = (1L << PLACE_BITS) - 1;

  /** No input can be made to collide. Nothing outside depends on where a key lands. */
  private final long multiplier = ThreadLocalRandom.current().nextLong() | 1;

  /**
   * Pairs: eight characters; then four more, the length, and the place plus one. Zero when free.
   */
  private long[] slots = new long[16];

  private int count;
  private long packedHead;
  private long packedTail;

  /**
   * Returns the text's place. A new text gets {@code placeIfNew}, unless that is {@link
   * KeyIndex#ABSENT}.
   */
  int placeOf(String text, int placeIfNew) {
    if (!pack(text)) {
      return UNFIT;
    }
    int slot = slotOf(slots, packedHead, packedTail);
    if (slots[slot + 1] != 0) {
      return (int) (slots[slot + 1] & PLACE_MASK) - 1;
    }
    if (placeIfNew != KeyIndex.ABSENT) {
      insert(slot, packedHead, packedTail, placeIfNew);
    }
    return placeIfNew;
  }

  /** As {@link KeyIndex#guess}. The second loop is so tight that its cache misses overlap. */
  void guess(@Nullable Object[] coming, int[] places, int count) {
    for (int i = 0; i < count; i++) {
      places[i] =
          coming[i] instanceof String text && pack(text) ? home(slots, packedHead, packedTail) : 0;
    }
    for (int i = 0; i < count; i++) {
      places[i] = Math.max(0, (int) (slots[places[i] + 1] & PLACE_MASK) - 1);
    }
  }

  /** Puts the text into {@link #packedHead} and {@link #packedTail}, if it fits. */
  private boolean pack(String text) {
    int last = text.length() - 1;
    if (last < 0 || last >= LONGEST) {
      return false;
    }
    long first = fourChars(text, 0, last);
    long second = fourChars(text, 4, last);
    long third = fourChars(text, 8, last);
    packedHead = first | second << 8;
    packedTail = ((third | third >>> 24) << 32) | (long) last << PLACE_BITS;
    return ((first | second | third) & 0xFF00FF00FF00FF00L) == 0;
  }

  /** Repeats the last character rather than loop, since a loop's end is a mispredicted branch. */
  private static long fourChars(String text, int from, int last) {
    return text.charAt(Math.min(from, last))
        | (long) text.charAt(Math.min(from + 1, last)) << 16
        | (long) text.charAt(Math.min(from + 2, last)) << 32
        | (long) text.charAt(Math.min(from + 3, last)) << 48;
  }

  private int home(long[] table, long head, long tail) {
    long mixed = head * multiplier;
    mixed = (mixed ^ mixed >>> 32 ^ tail >>> PLACE_BITS) * KeyIndex.GOLDEN_RATIO;
    return (int) (mixed >>> Long.numberOfLeadingZeros(table.length - 1)) & ~1;
  }

  private int slotOf(long[] table, long head, long tail) {
    int mask = table.length - 1;
    int slot = home(table, head, tail);
    while (table[slot + 1] != 0
        && (table[slot] != head || (table[slot + 1] & ~PLACE_MASK) != tail)) {
      slot = (slot + 2) & mask;
    }
    return slot;
  }

  private void insert(int slot, long head, long tail, int place) {
    // A table spills long before it has this many keys.
    Objects.checkIndex(place, (int) PLACE_MASK);
    slots[slot] = head;
    slots[slot + 1] = tail | (place + 1);
    if (4 * ++count > slots.length) {
      long[] grown = new long[KeyIndex.grownLength(slots.length)];
      for (int old = 0; old < slots.length; old += 2) {
        if (slots[old + 1] != 0) {
          int moved = slotOf(grown, slots[old], slots[old + 1] & ~PLACE_MASK);
          grown[moved] = slots[old];
          grown[moved + 1] = slots[old + 1];
        }
      }
      slots = grown;
    }
  }

  /** With room for the next growth. */
  long bytes() {
    return 2L * Long.BYTES * slots.length;
  }
}
