package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Carries tuples and the common collections. The order of the constants is part of the format. */
enum ContainerCodec implements Codec {
  TUPLE,
  ARRAY_LIST,
  LINKED_LIST,
  ARRAY_DEQUE,
  ARRAY_AS_LIST,
  SINGLETON_LIST,
  IMMUTABLE_LIST,
  HASH_SET,
  LINKED_HASH_SET,
  TREE_SET,
  HASH_MAP,
  LINKED_HASH_MAP,
  TREE_MAP;

  static final List<ContainerCodec> ALL = List.of(values());

  /**
   * Leaves out {@code Set.of} and {@code Map.of}: each JVM iterates them in another order, and only
   * their own serial form has a fixed one.
   */
  static @Nullable ContainerCodec of(Class<?> type) {
    return switch (type.getName()) {
      case "scala.Tuple2" -> TUPLE;
      case "java.util.ArrayList" -> ARRAY_LIST;
      case "java.util.LinkedList" -> LINKED_LIST;
      case "java.util.ArrayDeque" -> ARRAY_DEQUE;
      case "java.util.Arrays$ArrayList" -> ARRAY_AS_LIST;
      case "java.util.Collections$SingletonList" -> SINGLETON_LIST;
      case "java.util.ImmutableCollections$List12", "java.util.ImmutableCollections$ListN" ->
          IMMUTABLE_LIST;
      case "java.util.HashSet" -> HASH_SET;
      case "java.util.LinkedHashSet" -> LINKED_HASH_SET;
      case "java.util.TreeSet" -> TREE_SET;
      case "java.util.HashMap" -> HASH_MAP;
      case "java.util.LinkedHashMap" -> LINKED_HASH_MAP;
      case "java.util.TreeMap" -> TREE_MAP;
      default -> null;
    };
  }

  /** Tells the list that {@code Stream.toList} makes from that of {@code List.of}. */
  static boolean allowsNulls(List<?> immutable) {
    for (Object element : immutable) {
      if (element == null) {
        return true;
      }
    }
    return List.copyOf(immutable) != immutable;
  }

  static List<Object> immutableList(Object[] elements, boolean allowsNulls) {
    return allowsNulls ? Arrays.stream(elements).toList() : List.of(elements);
  }

  @Override
  public int tag() {
    return Tag.CONTAINER + ordinal();
  }

  /** A tree is rebuilt by comparing, which is sure to give the same order only for JDK keys. */
  @Override
  public boolean accepts(Object value) {
    if (value instanceof TreeMap<?, ?> map) {
      return map.comparator() == null && (map.isEmpty() || isBasic(map.firstKey()));
    }
    if (value instanceof TreeSet<?> set) {
      return set.comparator() == null && (set.isEmpty() || isBasic(set.first()));
    }
    return true;
  }

  @Override
  public void write(Encoder encoder, Object value) throws IOException {
    if (followsHashCodes(value)) {
      encoder.noteUnordered();
    }
    switch (this) {
      case TUPLE -> {
        encoder.writeValue(((Tuple2<?, ?>) value)._1());
        encoder.writeValue(((Tuple2<?, ?>) value)._2());
      }
      case IMMUTABLE_LIST -> {
        encoder.sink.write(allowsNulls((List<?>) value) ? 1 : 0);
        writeElements(encoder, (List<?>) value);
      }
      case LINKED_HASH_MAP -> {
        encoder.sink.write(isInAccessOrder((LinkedHashMap<?, ?>) value) ? 1 : 0);
        writeEntries(encoder, (Map<?, ?>) value);
      }
      case HASH_MAP, TREE_MAP -> writeEntries(encoder, (Map<?, ?>) value);
      default -> writeElements(encoder, (Collection<?>) value);
    }
  }

  @Override
  public Object read(Decoder decoder) throws IOException {
    if (this == TUPLE) {
      return new Tuple2<>(decoder.readValue(), decoder.readValue());
    }
    boolean flag =
        (this == IMMUTABLE_LIST || this == LINKED_HASH_MAP) && decoder.source.readByte() != 0;
    int size = decoder.source.readLength();
    // Hash tables get the capacity that Java serialization gives them, and so its order.
    return switch (this) {
      case ARRAY_LIST -> fill(new ArrayList<>(size), size, decoder);
      case LINKED_LIST -> fill(new LinkedList<>(), size, decoder);
      case ARRAY_DEQUE -> fill(new ArrayDeque<>(size), size, decoder);
      case ARRAY_AS_LIST -> Arrays.asList(decoder.readValues(new Object[size]));
      case SINGLETON_LIST -> Collections.singletonList(decoder.readValue());
      case IMMUTABLE_LIST -> immutableList(decoder.readValues(new Object[size]), flag);
      case HASH_SET -> fill(new HashSet<>((int) (size / 0.75f)), size, decoder);
      case LINKED_HASH_SET -> fill(new LinkedHashSet<>((int) (size / 0.75f)), size, decoder);
      case TREE_SET -> fill(new TreeSet<>(), size, decoder);
      case HASH_MAP -> fill(new HashMap<>(mapCapacity(size)), size, decoder);
      case LINKED_HASH_MAP ->
          fill(new LinkedHashMap<>(mapCapacity(size), 0.75f, flag), size, decoder);
      case TREE_MAP -> fill(new TreeMap<>(), size, decoder);
      case TUPLE -> throw new AssertionError(this);
    };
  }

  @Override
  public boolean isImmutable() {
    return this == TUPLE || this == IMMUTABLE_LIST || this == SINGLETON_LIST;
  }

  private boolean followsHashCodes(Object value) {
    return switch (this) {
      case HASH_MAP -> ((Map<?, ?>) value).size() > 1;
      case HASH_SET -> ((Collection<?>) value).size() > 1;
      case LINKED_HASH_MAP, LINKED_HASH_SET -> hasIdentityKeys(value);
      default -> false;
    };
  }

  /**
   * Whether a map's or set's keys have other hashes in each JVM, as an enum's constants do. Even a
   * linked table of those has often been filled from a hashed one.
   */
  static boolean hasIdentityKeys(Object table) {
    Collection<?> keys = table instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) table;
    Object key = keys.size() > 1 ? keys.iterator().next() : null;
    return key != null
        && !JavaRecordOutput.isValue(key)
        && key.hashCode() == System.identityHashCode(key);
  }

  private static boolean isBasic(Object key) {
    return key.getClass().getName().startsWith("java.");
  }

  /** No method tells, so this tries it on an emptied clone. */
  private static boolean isInAccessOrder(LinkedHashMap<?, ?> map) {
    @SuppressWarnings("unchecked") // Once emptied, it can hold anything.
    Map<Object, Object> probe = (Map<Object, Object>) map.clone();
    probe.clear();
    probe.put(1, 1);
    probe.put(2, 2);
    probe.put(1, 1);
    return probe.keySet().iterator().next().equals(2);
  }

  private static int mapCapacity(int size) {
    return Math.max(16, (int) (size / 0.75f + 1));
  }

  private static void writeElements(Encoder encoder, Collection<?> elements) throws IOException {
    encoder.sink.writeLength(elements.size());
    for (Object element : elements) {
      encoder.writeValue(element);
    }
  }

  private static void writeEntries(Encoder encoder, Map<?, ?> map) throws IOException {
    encoder.sink.writeLength(map.size());
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      encoder.writeValue(entry.getKey());
      encoder.writeValue(entry.getValue());
    }
  }

  private static Object fill(Collection<@Nullable Object> elements, int size, Decoder decoder)
      throws IOException {
    for (int i = 0; i < size; i++) {
      elements.add(decoder.readValue());
    }
    return elements;
  }

  private static Object fill(Map<@Nullable Object, @Nullable Object> map, int size, Decoder decoder)
      throws IOException {
    for (int i = 0; i < size; i++) {
      map.put(decoder.readValue(), decoder.readValue());
    }
    return map;
  }
}
