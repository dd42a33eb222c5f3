package dev.firesteel.core.operations;

import dev.firesteel.core.keys.Keys;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.function.Function2;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** A small table in memory that matches keys as shuffles do, by {@link Keys}. */
final class KeyTable<K, V> {
  private final Map<Key<K>, V> entries = new HashMap<>();

  private record Key<K>(K key) {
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
  static <K, V> KeyTable<K, V> of(List<Tuple2<K, V>> pairs) {
    KeyTable<K, V> table = new KeyTable<>();
    for (Tuple2<K, V> pair : pairs) {
      table.entries.put(new Key<>(pair._1()), pair._2());
    }
    return table;
  }

  @Nullable V get(K key) {
    return entries.get(new Key<>(key));
  }

  /** Unlike {@link Map#merge}, treats null as a value like any other. */
  void merge(K key, V value, Function2<V, V, V> function) throws Exception {
    Key<K> wrapped = new Key<>(key);
    entries.put(
        wrapped, entries.containsKey(wrapped) ? function.call(entries.get(wrapped), value) : value);
  }

  /** A serializable map for the program. */
  Map<K, V> toMap() {
    Map<K, V> map = new HashMap<>();
    for (Map.Entry<Key<K>, V> entry : entries.entrySet()) {
      map.put(entry.getKey().key, entry.getValue());
    }
    return map;
  }
}
