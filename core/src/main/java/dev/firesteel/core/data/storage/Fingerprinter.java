package dev.firesteel.core.data.storage;

import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32C;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Takes the {@link Fingerprint} of records as they pass. It reads their fields, so records need not
 * be serializable, their own {@code hashCode} is not called, and neither identity nor the order of
 * a hash table counts. Where that would take too long, as in a dense graph, it only counts them.
 */
final class Fingerprinter {
  private static final int DEEPEST = 200;

  // Work is counted in array elements.
  private static final int WORK_OF_AN_OBJECT = 32;
  private static final long WORK_TO_BEGIN_WITH = 1L << 26;
  private static final long WORK_FOR_EACH_RECORD = 1L << 13;
  private static final long WORK_WORTH_REMEMBERING = 1L << 12;
  private static final int REMEMBERED = 8;

  /**
   * A large object's hashes, since many records may share it. It may also be a buffer that is
   * filled again, so it is read again at its 2nd, 32nd, 512th… sighting, and at every one once it
   * has changed.
   */
  private static final class Known extends WeakReference<Object> {
    final long data;
    final long rest;
    long sightings = 1;
    long nextReading = 2;
    boolean changes;

    Known(Object object, long data, long rest) {
      super(object);
      this.data = data;
      this.rest = rest;
    }

    boolean isTrustedThisTime() {
      if (++sightings == nextReading) {
        nextReading *= 16;
        return false;
      }
      return !changes;
    }
  }

  private final @Nullable Object[] path = new Object[DEEPEST];
  private final Known[] known = new Known[REMEMBERED];
  private int knownCount;
  private int nextKnown;
  private int depth;
  private long work;
  private long records;
  private long data;
  private long rest;
  private long restOfAll;
  private boolean metUnreadable;
  private boolean gaveUp;

  void add(@Nullable Object record) {
    records++;
    if (!gaveUp) {
      try {
        data = mix(data, hash(record));
        // Within a record the rest is a sum, so that a hash table's order does not count.
        restOfAll = mix(restOfAll, rest);
        rest = 0;
      } catch (IllegalAccessException | RuntimeException | LinkageError unreadable) {
        // Another thread may be changing a collection, or a field's class may be absent.
        gaveUp = true;
        Arrays.fill(path, null);
      }
    }
  }

  Fingerprint finish() {
    return new Fingerprint(
        records,
        gaveUp ? Fingerprint.UNKNOWN : data | 1,
        gaveUp || metUnreadable ? ThreadLocalRandom.current().nextLong() : restOfAll);
  }

  private static long mix(long hash, long value) {
    long mixed = (hash + value + 1) * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 32);
  }

  private static long element(int index, long bits) {
    return mix(index * 0xD6E8FEB86659FD93L, bits);
  }

  /** Returns the hash of the value's data, and adds that of the rest to {@link #rest}. */
  private long hash(@Nullable Object value) throws IllegalAccessException {
    return value instanceof Tuple2<?, ?> pair
        ? mix(mix(0, hashOfPart(pair._1())), hashOfPart(pair._2()))
        : hashOfPart(value);
  }

  private long hashOfPart(@Nullable Object value) throws IllegalAccessException {
    if (value instanceof String text) {
      return text.hashCode();
    } else if (value instanceof Integer number) {
      return number;
    } else if (value instanceof Long number) {
      return number;
    } else if (value instanceof Double number) {
      return Double.doubleToLongBits(number);
    } else if (value instanceof Enum<?> constant) {
      return constant.ordinal();
    }
    return value == null ? 0x6E756C6C6E756C6CL : hashOfObject(value);
  }

  private long hashOfObject(Object object) throws IllegalAccessException {
    Known seen = knownAs(object);
    if (seen != null && seen.isTrustedThisTime()) {
      rest += seen.rest;
      return seen.data;
    }
    for (int i = 0; i < depth; i++) {
      if (path[i] == object) {
        work += WORK_OF_AN_OBJECT;
        return depth - i;
      }
    }
    gaveUp |= depth == DEEPEST || work > WORK_TO_BEGIN_WITH + records * WORK_FOR_EACH_RECORD;
    if (gaveUp) {
      return 0;
    }
    long workBefore = work;
    long restBefore = rest;
    work += WORK_OF_AN_OBJECT;
    path[depth++] = object;
    long hash = object.getClass().isArray() ? hashOfArray(object) : hashOfFields(object);
    path[--depth] = null;
    if (seen != null) {
      seen.changes |= hash != seen.data || rest - restBefore != seen.rest;
    } else if (work - workBefore > WORK_WORTH_REMEMBERING && depth > 0) {
      // Whole records seldom come twice, and would crowd out what they share.
      known[nextKnown] = new Known(object, hash, rest - restBefore);
      nextKnown = (nextKnown + 1) % REMEMBERED;
      knownCount = Math.min(REMEMBERED, knownCount + 1);
    }
    return hash;
  }

  private @Nullable Known knownAs(Object object) {
    for (int i = 0; i < knownCount; i++) {
      if (known[i].refersTo(object)) {
        return known[i];
      }
    }
    return null;
  }

  private long hashOfFields(Object object) throws IllegalAccessException {
    if (object instanceof Broadcast<?> broadcast) {
      return broadcast.id();
    }
    ClassFields fields = ClassFields.of(object.getClass());
    long hash = mix(fields.name(), hashOfJdkPart(object, fields.kind()));
    for (int i = 0; i < fields.data().size(); i++) {
      hash = mix(hash, hash(fields.data().get(i).get(object)));
    }
    if (!fields.rest().isEmpty()) {
      long others = hash;
      for (int i = 0; i < fields.rest().size(); i++) {
        others = mix(others, hash(fields.rest().get(i).get(object)));
      }
      rest += others;
    }
    return hash;
  }

  private long hashOfJdkPart(Object object, ClassFields.Kind kind) throws IllegalAccessException {
    return switch (kind) {
      case NOTHING -> 0;
      case VALUE -> object.hashCode();
      case TEXT -> object.toString().hashCode();
      case SEQUENCE -> hashInOrder((Iterable<?>) object);
      case BAG -> hashInAnyOrder((Iterable<?>) object);
      case MAP -> hashInAnyOrder(((Map<?, ?>) object).entrySet());
      case ENTRY -> hashOfEntry((Map.Entry<?, ?>) object);
      case OPTIONAL -> hash(((Optional<?>) object).orElse(null));
      case UNREADABLE -> {
        metUnreadable = true;
        yield 0;
      }
    };
  }

  private long hashOfEntry(Map.Entry<?, ?> entry) throws IllegalAccessException {
    return mix(mix(0, hash(entry.getKey())), hash(entry.getValue()));
  }

  private long hashInOrder(Iterable<?> elements) throws IllegalAccessException {
    long hash = 0;
    for (Iterator<?> each = elements.iterator(); each.hasNext() && !gaveUp; work++) {
      hash = mix(hash, hash(each.next()));
    }
    return hash;
  }

  private long hashInAnyOrder(Iterable<?> elements) throws IllegalAccessException {
    long hash = 0;
    for (Iterator<?> each = elements.iterator(); each.hasNext() && !gaveUp; work++) {
      hash += mix(0, hash(each.next()));
    }
    return hash;
  }

  private long hashOfArray(Object array) throws IllegalAccessException {
    if (array instanceof Object[] elements) {
      return hashInOrder(Arrays.asList(elements));
    }
    if (array instanceof byte[] bytes) {
      CRC32C checksum = new CRC32C();
      checksum.update(bytes);
      work += bytes.length / Long.BYTES;
      return mix(checksum.getValue(), bytes.length);
    }
    work += Array.getLength(array);
    // Arrays.hashCode would take -1L for 0, and waits for each product before it begins the next.
    long hash = 0;
    if (array instanceof double[] numbers) {
      for (int i = 0; i < numbers.length; i++) {
        hash += element(i, Double.doubleToLongBits(numbers[i]));
      }
      return hash;
    } else if (array instanceof long[] numbers) {
      for (int i = 0; i < numbers.length; i++) {
        hash += element(i, numbers[i]);
      }
      return hash;
    } else if (array instanceof int[] numbers) {
      for (int i = 0; i < numbers.length; i++) {
        hash += element(i, numbers[i]);
      }
      return hash;
    } else if (array instanceof float[] numbers) {
      return Arrays.hashCode(numbers);
    } else if (array instanceof short[] numbers) {
      return Arrays.hashCode(numbers);
    }
    return array instanceof char[] text
        ? Arrays.hashCode(text)
        : Arrays.hashCode((boolean[]) array);
  }
}
