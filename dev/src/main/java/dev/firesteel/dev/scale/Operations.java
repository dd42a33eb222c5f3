package dev.firesteel.dev.scale;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * The operations whose growth {@link Cliffs} measures. Each gives at most as much as it is given.
 */
final class Operations {
  private record Key(int number) implements Serializable {}

  private Operations() {}

  static Map<String, Consumer<JavaPairRDD<Integer, Integer>>> all(Path folder) {
    Map<String, Consumer<JavaPairRDD<Integer, Integer>>> all = new LinkedHashMap<>();
    addShuffles(all);
    all.put("collect", JavaPairRDD::collect);
    all.put("take", pairs -> pairs.filter(pair -> pair._2() < 0).take(1));
    all.put("top", pairs -> pairs.values().top(100));
    all.put("takeSample", pairs -> pairs.takeSample(false, 100, 1));
    all.put(
        "treeAggregate", pairs -> pairs.values().treeAggregate(0L, (sum, n) -> sum + n, Long::sum));
    all.put("toLocalIterator", pairs -> pairs.toLocalIterator().forEachRemaining(pair -> {}));
    all.put("zipWithIndex", pairs -> pairs.zipWithIndex().count());
    all.put("zip", pairs -> pairs.zip(pairs).count());
    all.put("union", pairs -> pairs.union(pairs).count());
    all.put("coalesce", pairs -> pairs.coalesce(pairs.getNumPartitions() / 2).count());
    all.put(
        "cartesian",
        pairs ->
            pairs
                .cartesian(pairs.coalesce(1).filter(pair -> pair._2() == 0).repartition(1))
                .count());
    all.put("cache", pairs -> countTwice(pairs.persist(StorageLevel.MEMORY_ONLY())));
    all.put(
        "localCheckpoint",
        pairs -> {
          pairs.rdd().localCheckpoint();
          countTwice(pairs);
        });
    all.put(
        "saveAsTextFile",
        pairs -> pairs.saveAsTextFile(folder.resolve(UUID.randomUUID().toString()).toString()));
    return all;
  }

  private static void addShuffles(Map<String, Consumer<JavaPairRDD<Integer, Integer>>> all) {
    all.put("reduceByKey", pairs -> pairs.reduceByKey(Integer::sum).count());
    all.put(
        "recordKeys",
        pairs ->
            pairs
                .mapToPair(pair -> new Tuple2<>(new Key(pair._1()), 1))
                .reduceByKey(Integer::sum)
                .count());
    all.put("groupByKey", pairs -> pairs.groupByKey().count());
    all.put("countByKey", JavaPairRDD::countByKey);
    all.put("distinct", pairs -> pairs.distinct().count());
    all.put("sortByKey", pairs -> pairs.sortByKey().count());
    all.put(
        "sortByText",
        pairs -> pairs.mapToPair(pair -> new Tuple2<>("key " + pair._1(), 1)).sortByKey().count());
    all.put(
        "sortWithState",
        pairs -> {
          int[] seen = {0};
          pairs.mapToPair(pair -> new Tuple2<>("key " + pair._1(), seen[0]++)).sortByKey().count();
        });
    all.put(
        "iterateShuffled",
        pairs -> pairs.reduceByKey(Integer::sum).toLocalIterator().forEachRemaining(pair -> {}));
    all.put("repartition", pairs -> pairs.repartition(pairs.getNumPartitions()).count());
    all.put("join", pairs -> pairs.join(pairs.reduceByKey(Integer::sum)).count());
    all.put("cogroup", pairs -> pairs.cogroup(pairs).count());
    all.put("subtract", pairs -> pairs.subtract(pairs).count());
    all.put("intersection", pairs -> pairs.intersection(pairs).count());
  }

  private static void countTwice(JavaPairRDD<Integer, Integer> cached) {
    cached.count();
    cached.count();
    cached.unpersist();
  }
}
