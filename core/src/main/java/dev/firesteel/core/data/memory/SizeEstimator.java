package dev.firesteel.core.data.memory;

import dev.firesteel.core.data.task.TaskScope;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the heap that an object and all it refers to occupy. Large arrays and collections are
 * sampled: each object that is visited has a weight, the number of objects that it stands for. The
 * JDK's containers are measured through their public methods.
 */
public final class SizeEstimator {
  private static final int SAMPLES = 64;
  private static final int SAMPLES_WHEN_TIRED = 4;
  private static final int VISITS_UNTIL_TIRED = 4_000;
  private static final int MOST_VISITS = 1_000_000;
  private static final int NODE_BYTES = 24 + 4 * ObjectLayout.REFERENCE;

  private final IdentityHashMap<Object, Boolean> seen = new IdentityHashMap<>();
  private @Nullable Object[] pending = new Object[16];
  private double[] weights = new double[16];
  private int depth;
  private int visits;

  SizeEstimator() {}

  public static long estimate(@Nullable Object root) {
    return new SizeEstimator().measure(root);
  }

  /** The bytes that earlier calls have not counted. */
  long measure(@Nullable Object root) {
    double total = 0;
    visits = 0;
    push(root, 1);
    while (depth > 0) {
      Object next = pending[--depth];
      pending[depth] = null;
      double weight = weights[depth];
      if (next != null && visits < MOST_VISITS && seen.put(next, true) == null) {
        visits++;
        total += weight * visit(next, weight);
      }
    }
    return (long) total;
  }

  int objectsSeen() {
    return seen.size();
  }

  private void push(@Nullable Object object, double weight) {
    if (object == null) {
      return;
    }
    if (depth == pending.length) {
      pending = Arrays.copyOf(pending, depth * 2);
      weights = Arrays.copyOf(weights, depth * 2);
    }
    pending[depth] = object;
    weights[depth++] = weight;
  }

  /** Returns the object's own bytes, and queues what it refers to. */
  private long visit(Object object, double weight) {
    Class<?> type = object.getClass();
    if (object instanceof String text) {
      return ObjectLayout.of(type).bytes() + ofText(text);
    }
    if (type.isArray()) {
      if (object instanceof Object[] elements) {
        sample(Arrays.asList(elements), weight);
      }
      return ObjectLayout.ofArray(type.getComponentType(), Array.getLength(object));
    }
    if (isShared(object)) {
      return 0;
    }
    ObjectLayout shape = ObjectLayout.of(type);
    for (Field field : shape.references()) {
      try {
        push(field.get(object), weight);
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }
    return shape.bytes() + (shape.opaque() ? visitOpaque(object, weight) : 0);
  }

  /** Such objects exist whether or not the record does. */
  private static boolean isShared(Object object) {
    return object instanceof Enum<?>
        || object instanceof Class<?>
        || object instanceof ClassLoader
        || object instanceof Thread
        || object instanceof Unmeasured
        || object instanceof Reservation
        || object instanceof MemoryManager
        || object instanceof TaskScope;
  }

  private static long ofText(CharSequence text) {
    int length = text.length();
    boolean wide = false;
    for (int at = 0; at < length && !wide; at += 1 + length / 16) {
      wide = text.charAt(at) > 0xff;
    }
    return ObjectLayout.ofArray(wide ? char.class : byte.class, length);
  }

  private long visitOpaque(Object object, double weight) {
    if (object instanceof List<?> list && object instanceof RandomAccess) {
      sample(list, weight);
      // Lists keep spare room to grow into.
      return ObjectLayout.ofArray(Object.class, list.size() + list.size() / 4L);
    }
    if (object instanceof Collection<?> collection) {
      return sampleFirst(collection, weight);
    }
    if (object instanceof Map<?, ?> map) {
      sampleFirst(map.keySet(), weight);
      return sampleFirst(map.values(), weight);
    }
    if (object instanceof Map.Entry<?, ?> entry) {
      push(entry.getKey(), weight);
      push(entry.getValue(), weight);
    } else if (object instanceof Optional<?> optional) {
      push(optional.orElse(null), weight);
    } else if (object instanceof AtomicReference<?> reference) {
      push(reference.get(), weight);
    }
    return hiddenArrayBytes(object);
  }

  private static long hiddenArrayBytes(Object object) {
    if (object instanceof CharSequence text) {
      return ofText(text);
    } else if (object instanceof BigInteger number) {
      return ObjectLayout.ofArray(int.class, number.bitLength() / 32 + 1);
    } else if (object instanceof BigDecimal number) {
      int bits = number.unscaledValue().bitLength();
      return bits < 64 ? 0 : 40 + ObjectLayout.ofArray(int.class, bits / 32 + 1);
    } else if (object instanceof BitSet bits) {
      return ObjectLayout.ofArray(long.class, bits.size() / 64);
    } else if (object instanceof ByteBuffer buffer) {
      return ObjectLayout.ofArray(byte.class, buffer.capacity());
    } else if (object instanceof ByteArrayOutputStream stream) {
      return ObjectLayout.ofArray(byte.class, stream.size());
    }
    return 2L * NODE_BYTES;
  }

  private int sampleCount(int size) {
    return Math.min(size, visits < VISITS_UNTIL_TIRED ? SAMPLES : SAMPLES_WHEN_TIRED);
  }

  /**
   * The samples that are queued last, and so visited first, stand only for themselves. What the
   * elements share is met there, and is therefore not multiplied.
   */
  private static double sampleWeight(int sample, int count, int size) {
    int scaled = count - Math.max(1, count / 8);
    return sample >= scaled ? 1 : (double) (size - count + scaled) / scaled;
  }

  private void sample(List<?> elements, double weight) {
    int size = elements.size();
    int count = sampleCount(size);
    // Steps of the golden ratio spread evenly, and follow no pattern that the data might have.
    double place = 0;
    for (int sample = 0; sample < count; sample++) {
      place = (place + 0.6180339887498949) % 1;
      int index = count == size ? sample : placeInStride(sample, count, size, place);
      push(elements.get(index), weight * sampleWeight(sample, count, size));
    }
  }

  /**
   * One place in each of {@code count} equal strides, taken in an order that mixes early and late.
   */
  private static int placeInStride(int sample, int count, int size, double place) {
    int stride = sample * 27 % count;
    long start = (long) stride * size / count;
    long end = (stride + 1L) * size / count;
    return (int) (start + place * (end - start));
  }

  /** Returns the bytes of the container's nodes. */
  private long sampleFirst(Collection<?> collection, double weight) {
    int size = collection.size();
    int count = sampleCount(size);
    try {
      Iterator<?> elements = collection.iterator();
      for (int sample = 0; sample < count && elements.hasNext(); sample++) {
        push(elements.next(), weight * sampleWeight(sample, count, size));
      }
    } catch (ConcurrentModificationException changedByAnotherThread) {
      return 2L * size * NODE_BYTES;
    }
    return (2L + size) * NODE_BYTES;
  }
}
