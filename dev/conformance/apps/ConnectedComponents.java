import java.nio.file.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.stream.*;
import org.apache.spark.*;
import org.apache.spark.api.java.*;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/**
 * Iterative jobs: label propagation over 100+ rounds, PageRank, long lineages, and what persist and
 * checkpoint promise.
 */
public class ConnectedComponents {
  public static void main(String[] args) throws Exception {
    try (JavaSparkContext sc =
        new JavaSparkContext(new SparkConf().setMaster(args[0]).setAppName("components"))) {
      check("checkpoint folder at first", () -> sc.getCheckpointDir().isPresent());
      sc.setCheckpointDir(Path.of(args[1], "checkpoints").toString());
      check(
          "checkpoint folder once set", () -> sc.getCheckpointDir().get().contains("checkpoints"));
      components(sc);
      pageRank(sc);
      lineage(sc);
      storage(sc);
      checkpoints(sc, Path.of(args[1]));
    }
  }

  static void components(JavaSparkContext sc) {
    List<Tuple2<Long, Long>> pairs = new ArrayList<>();
    for (long v = 0; v < 84; v++) {
      pairs.add(new Tuple2<>(v, v + 1));
    }
    for (long v = 1; v < 60; v++) {
      pairs.add(new Tuple2<>(-5L, 1000 + v));
    }
    for (long v = 0; v < 9; v++) {
      pairs.add(new Tuple2<>((1L << 40) + v, (1L << 40) + (v + 1) % 9));
    }
    pairs.add(new Tuple2<>(Long.MAX_VALUE, Long.MAX_VALUE));
    Partitioner byVertex = new HashPartitioner(2);
    JavaPairRDD<Long, Long> oneWay = sc.parallelizePairs(pairs, 3);
    JavaPairRDD<Long, Long> edges =
        oneWay
            .union(oneWay.mapToPair(Tuple2::swap))
            .distinct()
            .partitionBy(byVertex)
            .persist(StorageLevel.MEMORY_AND_DISK());
    JavaPairRDD<Long, Long> labels =
        edges.keys().distinct().mapToPair(v -> new Tuple2<>(v, v)).partitionBy(byVertex).cache();
    int rounds = 0;
    for (long changed = 1; changed > 0; ) {
      JavaPairRDD<Long, Long> before = labels;
      for (int step = 0; step < 17; step++, rounds++) {
        labels =
            JavaPairRDD.fromJavaRDD(edges.join(labels).values())
                .union(labels)
                .reduceByKey(byVertex, Math::min);
      }
      labels.persist(StorageLevel.MEMORY_ONLY()).checkpoint();
      labels.count();
      changed = labels.join(before).values().filter(both -> !both._1.equals(both._2)).count();
      before.unpersist(true);
      System.out.println("labels changed by round " + rounds + ": " + changed);
    }
    JavaPairRDD<Long, Long> result = labels;
    check("component sizes", () -> new TreeMap<>(result.values().countByValue()));
    check("result is checkpointed", result::isCheckpointed);
    check("checkpoint keeps the partitioner", () -> result.partitioner().get().equals(byVertex));
    check(
        "persistent RDDs",
        () -> sc.getPersistentRDDs().keySet().equals(Set.of(edges.id(), result.id())));
    result.unpersist(true);
    check("label read from the checkpoint", () -> result.lookup(84L));
  }

  static void pageRank(JavaSparkContext sc) {
    JavaPairRDD<Integer, Iterable<Integer>> links =
        sc.parallelize(range(600), 2)
            .mapToPair(i -> new Tuple2<>(i % 97, i * i % 89))
            .distinct()
            .groupByKey()
            .cache();
    JavaPairRDD<Integer, Double> ranks = links.mapValues(targets -> 1.0);
    for (int round = 0; round < 5; round++) {
      ranks =
          links
              .join(ranks)
              .values()
              .flatMapToPair(
                  page -> {
                    List<Integer> targets = new ArrayList<>();
                    page._1.forEach(targets::add);
                    return targets.stream()
                        .map(target -> new Tuple2<>(target, page._2 / targets.size()))
                        .iterator();
                  })
              .reduceByKey(Double::sum)
              .mapValues(sum -> 0.15 + 0.85 * sum);
    }
    JavaPairRDD<Integer, Double> result = ranks;
    check(
        "page ranks",
        () ->
            result.mapValues(rank -> String.format(Locale.ROOT, "%.5f", rank)).sortByKey().take(4));
  }

  static void lineage(JavaSparkContext sc) {
    check(
        "150 chained maps",
        () -> {
          JavaRDD<Integer> values = sc.parallelize(range(6), 2);
          for (int i = 0; i < 150; i++) {
            int round = i;
            values = values.map(v -> (v * 31 + round) % 10007);
          }
          return values.collect();
        });
    check(
        "40 unions in a loop",
        () -> {
          JavaRDD<Integer> all = sc.emptyRDD();
          for (int i = 0; i < 40; i++) {
            all = all.union(sc.parallelize(List.of(i), 1));
          }
          return all.getNumPartitions()
              + " partitions, in order "
              + all.collect().equals(range(40));
        });
  }

  static void storage(JavaSparkContext sc) {
    Map<String, StorageLevel> levels =
        new TreeMap<>(
            Map.of(
                "NONE",
                StorageLevel.NONE(),
                "MEMORY_ONLY",
                StorageLevel.MEMORY_ONLY(),
                "MEMORY_ONLY_SER",
                StorageLevel.MEMORY_ONLY_SER(),
                "MEMORY_AND_DISK_SER",
                StorageLevels.MEMORY_AND_DISK_SER,
                "DISK_ONLY",
                StorageLevels.DISK_ONLY));
    levels.forEach(
        (name, level) ->
            check(
                "computed for two actions at " + name,
                () -> {
                  LongAccumulator computed = sc.sc().longAccumulator();
                  JavaRDD<Integer> rdd = counted(sc, computed).persist(level);
                  return rdd.count()
                      + " "
                      + rdd.reduce(Integer::sum)
                      + " "
                      + computed.value()
                      + ", disk "
                      + level.useDisk()
                      + ", memory "
                      + level.useMemory()
                      + ", deserialized "
                      + level.deserialized()
                      + ", level kept "
                      + rdd.getStorageLevel().equals(level);
                }));
    LongAccumulator computed = sc.sc().longAccumulator();
    JavaRDD<Integer> cached = counted(sc, computed).setName("lookup table").cache();
    check("name", cached::name);
    check(
        "cache means MEMORY_ONLY",
        () -> cached.getStorageLevel().equals(StorageLevel.MEMORY_ONLY()));
    check("cache is lazy", computed::value);
    check("first fills one partition", () -> cached.first() + " " + computed.value());
    check("count fills the rest", () -> cached.count() + " " + computed.value());
    check(
        "changing the level is refused",
        () -> {
          try {
            return cached.persist(StorageLevel.DISK_ONLY()) == null;
          } catch (UnsupportedOperationException e) {
            return "UnsupportedOperationException";
          }
        });
    check(
        "level after unpersist",
        () -> cached.unpersist(true).getStorageLevel().equals(StorageLevel.NONE()));
    check("computed again after unpersist", () -> cached.count() + " " + computed.value());
    check(
        "shuffle output is reused by a second action",
        () -> {
          LongAccumulator mapped = sc.sc().longAccumulator();
          JavaPairRDD<Integer, Integer> sums =
              counted(sc, mapped).mapToPair(i -> new Tuple2<>(i % 3, i)).reduceByKey(Integer::sum);
          return sums.count() + " " + sums.values().reduce(Integer::sum) + " " + mapped.value();
        });
  }

  static void checkpoints(JavaSparkContext sc, Path folder) throws Exception {
    Path input = Files.write(folder.resolve("staging.txt"), List.of("a", "b", "c", "d"));
    JavaRDD<String> upper = sc.textFile(input.toString(), 2).map(String::toUpperCase);
    upper.checkpoint();
    check(
        "checkpoint is lazy",
        () -> upper.isCheckpointed() + " " + upper.getCheckpointFile().isPresent());
    check(
        "an action on a child checkpoints its parent",
        () -> upper.map(String::length).count() + " " + upper.isCheckpointed());
    check(
        "checkpoint file is under the folder",
        () -> upper.getCheckpointFile().get().startsWith(sc.getCheckpointDir().get()));
    Files.delete(input);
    check("checkpoint outlives its input", upper::collect);
    JavaRDD<String> ids = sc.parallelize(range(20), 2).map(i -> UUID.randomUUID().toString());
    ids.checkpoint();
    ids.count();
    check("checkpoint freezes generated ids", () -> ids.collect().equals(ids.collect()));
  }

  static JavaRDD<Integer> counted(JavaSparkContext sc, LongAccumulator computed) {
    return sc.parallelize(range(100), 2)
        .map(
            i -> {
              computed.add(1);
              return i;
            });
  }

  static List<Integer> range(int size) {
    return IntStream.range(0, size).boxed().collect(Collectors.toList());
  }

  static void check(String label, Callable<Object> body) {
    try {
      System.out.println(label + ": " + body.call());
    } catch (Exception | LinkageError e) {
      System.out.println(label + ": UNEXPECTED " + e);
    }
  }
}
