package dev.firesteel.core.plan.operations;

import dev.firesteel.core.data.keys.Keys;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Job;
import dev.firesteel.core.plan.lineage.ResultFold;
import java.util.List;
import java.util.Map;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import scala.Tuple2;

/** Actions that answer by key. The maps that they return are serializable. */
public final class KeyedActions {
  private KeyedActions() {}

  /** Of pairs with equal keys, the last wins. */
  public static <K, V> Map<K, V> collectAsMap(Dataset<Tuple2<K, V>> pairs) {
    return mergeOnDriver(pairs, new KeepLast<>());
  }

  public static <K, V> Map<K, V> reduceByKeyLocally(
      Dataset<Tuple2<K, V>> pairs, Function2<V, V, V> function) {
    return mergeOnDriver(
        Aggregations.reduceWithinPartitions(pairs, pairs.lineage().checked(function)), function);
  }

  public static <K, V> Map<K, Long> countByKey(Dataset<Tuple2<K, V>> pairs) {
    Dataset<Tuple2<K, Long>> ones = ElementSteps.mapValues(pairs, new One<>());
    return collectAsMap(Aggregations.reduceByKey(ones, new Add(), Partitioning.defaultFor(ones)));
  }

  public static <T> Map<T, Long> countByValue(Dataset<T> input) {
    return countByKey(ElementSteps.asKeys(input));
  }

  /** Reads only the key's partition, if the input has a partitioner. */
  public static <K, V> List<V> lookup(Dataset<Tuple2<K, V>> pairs, K key) {
    Keys.hash(key); // Refuses an array, which would match nothing.
    Dataset<V> values =
        ElementSteps.values(ElementSteps.filter(pairs, pair -> Keys.equal(pair._1(), key)));
    Partitioner partitioner = pairs.partitioner();
    if (partitioner == null || pairs.numPartitions() == 0) {
      return Collecting.collect(values);
    }
    return Collecting.collectPartitions(values, new int[] {partitioner.getPartition(key)}).get(0);
  }

  private static <K, V> Map<K, V> mergeOnDriver(
      Dataset<Tuple2<K, V>> pairs, Function2<V, V, V> merge) {
    return pairs.lineage().jobs().run(Job.of(pairs, () -> new IntoMap<>(merge)));
  }

  private record One<V>() implements Function<V, Long> {
    @Override
    public Long call(V value) {
      return 1L;
    }
  }

  private record Add() implements Function2<Long, Long, Long> {
    @Override
    public Long call(Long left, Long right) {
      return left + right;
    }
  }

  private record KeepLast<V>() implements Function2<V, V, V> {
    @Override
    public V call(V earlier, V later) {
      return later;
    }
  }

  private static final class IntoMap<K, V> implements ResultFold<Tuple2<K, V>, Map<K, V>> {
    private final KeyMap<K, V> table = new KeyMap<>();
    private final Function2<V, V, V> merge;

    IntoMap(Function2<V, V, V> merge) {
      this.merge = merge;
    }

    @Override
    public void add(int index, List<Tuple2<K, V>> pairs) throws Exception {
      for (Tuple2<K, V> pair : pairs) {
        table.fold(pair._1(), pair._2(), merge);
      }
    }

    @Override
    public Map<K, V> finish() {
      return table.toMap();
    }
  }
}
