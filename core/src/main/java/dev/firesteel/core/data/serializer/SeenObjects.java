package dev.firesteel.core.data.serializer;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the objects of one record as they are written. Strings count as the same when equal, and
 * everything else when identical. A typical record is small enough to need no map.
 */
final class SeenObjects {
  /** Shorter strings are cheaper to repeat than to look up. */
  static final int SHORTEST_SHARED_STRING = 64;

  private static final int SCANNED = 16;

  private final @Nullable Object[] first = new Object[SCANNED];
  private @Nullable Overflow overflow;
  private int count;

  /** The number of an object that was added, or -1. */
  int find(Object value) {
    boolean byEquality = value instanceof String;
    for (int i = Math.min(count, SCANNED) - 1; i >= 0; i--) {
      if (first[i] == value || (byEquality && value.equals(first[i]))) {
        return i;
      }
    }
    return overflow == null ? -1 : overflow.mapFor(value).getOrDefault(value, -1);
  }

  int add(Object value) {
    if (count < SCANNED) {
      first[count] = value;
    } else {
      if (overflow == null) {
        overflow = new Overflow(new IdentityHashMap<>(), new HashMap<>());
      }
      overflow.mapFor(value).put(value, count);
    }
    return count++;
  }

  /** Adds all but the strings, in no particular order. */
  void addObjectsTo(List<Object> objects) {
    for (int i = Math.min(count, SCANNED) - 1; i >= 0; i--) {
      if (!(first[i] instanceof String)) {
        objects.add(Objects.requireNonNull(first[i]));
      }
    }
    if (overflow != null) {
      objects.addAll(overflow.objects().keySet());
    }
  }

  void clear() {
    for (int i = Math.min(count, SCANNED) - 1; i >= 0; i--) {
      first[i] = null;
    }
    overflow = null;
    count = 0;
  }

  private record Overflow(Map<Object, Integer> objects, Map<Object, Integer> strings) {
    Map<Object, Integer> mapFor(Object value) {
      return value instanceof String ? strings : objects;
    }
  }
}
