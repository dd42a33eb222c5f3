package dev.firesteel.core.plan.operations;

import dev.firesteel.core.data.keys.Keys;
import java.io.Serializable;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.api.java.function.Function2;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** A small map in memory that matches keys as shuffles do, by {@link Keys}. */
final class KeyMap<K, V> extends AbstractMap<K, V> implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Map<Key<K>, V> entries = new HashMap<>();

  private record Key<K>(K key) implements Serializable {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key<?> that && Keys.equal(key, that.key);
    }

    @Override
    public int hashCode() {
      return Keys.hash(key);
    }
  }

  /** Of pairs with equal keys, the last wins. */
  static <K, V> KeyMap<K, V> of(List<Tuple2<K, V>> pairs) {
    KeyMap<K, V> map = new KeyMap<>();
    for (Tuple2<K, V> pair : pairs) {
      map.put(pair._1(), pair._2());
    }
    return map;
  }

  @Override
  public @Nullable V get(Object key) {
    return entries.get(new Key<>(key));
  }

  @Override
  public @Nullable V put(K key, V value) {
    return entries.put(new Key<>(key), value);
  }

  @Override
  public boolean containsKey(Object key) {
    return entries.containsKey(new Key<>(key));
  }

  @Override
  public Set<Entry<K, V>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return entries.size();
      }

      @Override
      public Iterator<Entry<K, V>> iterator() {
        return Iterators.map(
            entries.entrySet().iterator(),
            entry -> new SimpleImmutableEntry<>(entry.getKey().key, entry.getValue()));
      }
    };
  }

  /** Unlike {@link Map#merge}, treats null as a value like any other. */
  void fold(K key, V value, Function2<V, V, V> function) throws Exception {
    Key<K> wrapped = new Key<>(key);
    entries.put(
        wrapped, entries.containsKey(wrapped) ? function.call(entries.get(wrapped), value) : value);
  }

  /**
   * A serializable map for the program. That is a {@link HashMap}, unless one could lose keys: it
   * looks for those that share a hash by {@code compareTo}, which may disagree with {@code equals}.
   */
  Map<K, V> toMap() {
    Set<Integer> hashes = new HashSet<>();
    Map<K, V> map = new HashMap<>();
    for (Entry<Key<K>, V> entry : entries.entrySet()) {
      K key = entry.getKey().key;
      if (key instanceof Comparable<?>
          && key.getClass().getClassLoader() != null
          && !hashes.add(key.hashCode())) {
        return this;
      }
      map.put(key, entry.getValue());
    }
    return map;
  }
}
