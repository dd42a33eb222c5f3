package dev.firesteel.core.data.serializer;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Carries what is only a window on another collection, such as a {@code subList}, a {@code keySet}
 * or a map's entry. It arrives as an ordinary collection or entry with the same content.
 */
final class KryoViewSerializer extends Serializer<Object> {
  /** An entry's content at one moment. */
  private record Detached(Object getKey, Object getValue) implements Map.Entry<Object, Object> {
    @Override
    public Object setValue(Object value) {
      throw new UnsupportedOperationException();
    }
  }

  /** Whether it is a collection or entry of the JDK's or Guava's that only they can make. */
  static boolean isNeededFor(Class<?> type) {
    boolean libraries = Reflection.isJdks(type) || type.getName().contains(".common.collect.");
    return (libraries || type == Detached.class)
        && !Serializable.class.isAssignableFrom(type)
        && !Modifier.isPublic(type.getModifiers())
        && (Collection.class.isAssignableFrom(type)
            || Map.class.isAssignableFrom(type)
            || Map.Entry.class.isAssignableFrom(type));
  }

  @Override
  public void write(Kryo kryo, Output output, Object view) {
    if (view instanceof Map.Entry<?, ?> entry) {
      writeEntry(kryo, output, entry);
    } else if (view instanceof Map<?, ?> map) {
      if (map instanceof SortedMap<?, ?> sorted) {
        kryo.writeClassAndObject(output, sorted.comparator());
      }
      output.writeVarInt(map.size(), true);
      map.entrySet().forEach(entry -> writeEntry(kryo, output, entry));
    } else {
      if (view instanceof SortedSet<?> sorted) {
        kryo.writeClassAndObject(output, sorted.comparator());
      }
      Collection<?> elements = (Collection<?>) view;
      output.writeVarInt(elements.size(), true);
      for (Object element : elements) {
        // Some maps move one entry along as they iterate.
        kryo.writeClassAndObject(
            output,
            element instanceof Map.Entry<?, ?> entry && isNeededFor(entry.getClass())
                ? new Detached(entry.getKey(), entry.getValue())
                : element);
      }
    }
  }

  @Override
  public Object read(Kryo kryo, Input input, Class<?> type) {
    if (Map.Entry.class.isAssignableFrom(type)) {
      return new AbstractMap.SimpleEntry<>(
          kryo.readClassAndObject(input), kryo.readClassAndObject(input));
    }
    if (Map.class.isAssignableFrom(type)) {
      Map<Object, Object> map =
          SortedMap.class.isAssignableFrom(type)
              ? new TreeMap<>(readOrder(kryo, input))
              : new LinkedHashMap<>();
      kryo.reference(map);
      for (int left = input.readVarInt(true); left > 0; left--) {
        map.put(kryo.readClassAndObject(input), kryo.readClassAndObject(input));
      }
      return map;
    }
    Collection<Object> elements = emptyLike(kryo, input, type);
    kryo.reference(elements);
    for (int left = input.readVarInt(true); left > 0; left--) {
      elements.add(kryo.readClassAndObject(input));
    }
    return elements;
  }

  private static Collection<Object> emptyLike(Kryo kryo, Input input, Class<?> type) {
    if (SortedSet.class.isAssignableFrom(type)) {
      return new TreeSet<>(readOrder(kryo, input));
    }
    if (Set.class.isAssignableFrom(type)) {
      return new LinkedHashSet<>();
    }
    return Queue.class.isAssignableFrom(type) ? new ArrayDeque<>() : new ArrayList<>();
  }

  private static void writeEntry(Kryo kryo, Output output, Map.Entry<?, ?> entry) {
    kryo.writeClassAndObject(output, entry.getKey());
    kryo.writeClassAndObject(output, entry.getValue());
  }

  @SuppressWarnings("unchecked") // It ordered these elements before.
  private static @Nullable Comparator<Object> readOrder(Kryo kryo, Input input) {
    return (Comparator<Object>) kryo.readClassAndObject(input);
  }
}
