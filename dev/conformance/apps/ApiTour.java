import java.io.Serializable;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.stream.*;
import org.apache.spark.*;
import org.apache.spark.api.java.*;
import org.apache.spark.util.StatCounter;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple4;

/**
 * The everyday methods of JavaRDD, JavaPairRDD and JavaDoubleRDD, with nulls, empty partitions and
 * empty RDDs.
 */
public class ApiTour {
  static final Comparator<String> BY_LENGTH =
      (Comparator<String> & Serializable) (a, b) -> a.length() - b.length();

  public static void main(String[] args) {
    try (JavaSparkContext sc =
        new JavaSparkContext(new SparkConf().setMaster(args[0]).setAppName("tour"))) {
      plain(sc);
      pairs(sc);
      doubles(sc);
      nothing(sc);
    }
  }

  static void plain(JavaSparkContext sc) {
    JavaRDD<Integer> ten = sc.parallelize(List.of(5, 3, 9, 1, 3, 7, 0, 9, 2, 8), 3),
        few = sc.parallelize(List.of(9, 4, 3), 5);
    JavaRDD<String> words = sc.parallelize(List.of("pear", "fig", "banana", "apple"), 2);
    JavaRDD<Integer> many = sc.parallelize(IntStream.range(0, 10_000).boxed().toList(), 4);
    check("slices", () -> ten.glom().collect() + " " + few.glom().collect());
    check(
        "default partitions",
        () ->
            sc.parallelize(List.of(1, 2, 3)).getNumPartitions()
                + " "
                + sc.defaultParallelism()
                + " "
                + sc.defaultMinPartitions());
    check(
        "map, filter, flatMap",
        () ->
            ten.map(i -> i * 2)
                .filter(i -> i > 10)
                .flatMap(i -> List.of(i, -i).iterator())
                .collect());
    check(
        "mapPartitions sees empty partitions",
        () -> few.mapPartitions(rows -> List.of(rows.hasNext()).iterator()).collect());
    check(
        "distinct",
        () -> sorted(ten.distinct().collect()) + " " + ten.distinct(2).getNumPartitions());
    check(
        "union", () -> ten.union(few).collect() + " " + sc.union(ten, few, ten).getNumPartitions());
    check("intersection", () -> sorted(ten.intersection(few).collect()));
    check(
        "subtract keeps duplicates",
        () -> sorted(ten.subtract(sc.parallelize(List.of(9, 0))).collect()));
    check(
        "cartesian",
        () ->
            sorted(few.cartesian(words.filter(w -> w.length() < 5)).collect())
                + " "
                + few.cartesian(words).getNumPartitions());
    check("groupBy", () -> sorted(ten.groupBy(i -> i % 3).mapValues(ApiTour::sorted).collect()));
    check(
        "sortBy",
        () ->
            ten.sortBy(i -> i, true, 4).collect()
                + " "
                + words.sortBy(String::length, false, 1).collect());
    check("zip", () -> words.zip(words.map(String::length)).collect());
    check("zipWithIndex", () -> few.zipWithIndex().collect());
    check("zipWithUniqueId", () -> ten.zipWithUniqueId().values().collect());
    check(
        "coalesce",
        () ->
            List.of(
                many.coalesce(2).getNumPartitions(),
                many.coalesce(9).getNumPartitions(),
                many.coalesce(9, true).getNumPartitions()));
    check("coalesce(1) keeps order", () -> ten.coalesce(1).collect());
    check(
        "repartition balances",
        () -> many.repartition(5).glom().map(rows -> Math.abs(rows.size() - 2000) < 200).collect());
    check(
        "first and take",
        () -> few.first() + " " + ten.take(0) + " " + ten.take(4) + " " + few.take(99));
    check("take stops early", () -> many.map(i -> 100 / (5000 - i)).take(2));
    check(
        "top and takeOrdered",
        () ->
            ten.top(3)
                + " "
                + ten.takeOrdered(4)
                + " "
                + words.top(1, BY_LENGTH)
                + " "
                + words.takeOrdered(2, BY_LENGTH.reversed()));
    check("min and max", () -> words.min(BY_LENGTH) + " " + ten.max(Comparator.naturalOrder()));
    check(
        "reduce and fold",
        () ->
            few.reduce(Integer::sum)
                + " "
                + few.fold(1, (a, b) -> a * b)
                + " "
                + many.treeReduce(Integer::sum, 3));
    check(
        "aggregate into a mutable zero",
        () ->
            ten.aggregate(
                new TreeSet<Integer>(),
                (s, i) -> {
                  s.add(i);
                  return s;
                },
                (s, t) -> {
                  s.addAll(t);
                  return s;
                }));
    check(
        "treeAggregate",
        () -> many.repartition(9).treeAggregate(0L, (sum, i) -> sum + (long) i * i, Long::sum));
    check("countByValue", () -> new TreeMap<>(ten.countByValue()));
    check("collectPartitions", () -> Arrays.toString(ten.collectPartitions(new int[] {2, 0})));
    check(
        "toLocalIterator",
        () -> {
          List<Integer> out = new ArrayList<>();
          few.toLocalIterator().forEachRemaining(out::add);
          return out;
        });
    check(
        "null elements",
        () ->
            words.map(w -> w.length() > 4 ? null : w).collect()
                + " "
                + sorted(words.map(w -> w.length() > 4 ? null : w).distinct().collect()));
    check(
        "sample size is near",
        () ->
            Math.abs(many.sample(false, 0.2, 7).count() - 2000) < 300
                && Math.abs(many.sample(true, 2.0, 7).count() - 20_000) < 1000);
    check(
        "sample repeats with its seed",
        () -> many.sample(false, 0.1, 7).collect().equals(many.sample(false, 0.1, 7).collect()));
    check(
        "takeSample",
        () ->
            new HashSet<>(many.takeSample(false, 50, 1)).size()
                + " "
                + few.takeSample(true, 8).size()
                + " "
                + sorted(few.takeSample(false, 8)));
    check(
        "randomSplit loses and repeats nothing",
        () -> {
          JavaRDD<Integer>[] split = many.randomSplit(new double[] {3, 1}, 5);
          return split[0].union(split[1]).count()
              + " "
              + split[0].intersection(split[1]).count()
              + " "
              + (Math.abs(split[1].count() - 2500) < 300);
        });
    check(
        "countApproxDistinct is near",
        () -> Math.abs(many.countApproxDistinct(0.02) - 10_000) < 1000);
    check(
        "tuples",
        () ->
            words
                .map(w -> new Tuple4<>(w.length() > 4, 'c', null, new Tuple3<>(1, 2L, 0.5)))
                .distinct()
                .map(Tuple4::toString)
                .takeOrdered(5));
  }

  static void pairs(JavaSparkContext sc) {
    JavaPairRDD<String, Integer> left =
        sc.parallelizePairs(
            List.of(t("a", 1), t("b", 2), t("a", 3), t("c", 4), t(null, 5), t(null, 6)), 3);
    JavaPairRDD<String, String> right =
        sc.parallelizePairs(List.of(t("a", "x"), t("a", "y"), t("d", "z"), t(null, "n")), 2);
    JavaPairRDD<String, Integer> named = left.filter(row -> row._1 != null);
    JavaPairRDD<String, String> holes =
        sc.parallelizePairs(List.of(t("a", null), t("b", "v"), t("a", null)), 2);
    check("keys and values", () -> left.keys().collect() + " " + left.values().collect());
    check("reduceByKey", () -> sorted(left.reduceByKey(Integer::sum).collect()));
    check("foldByKey", () -> sorted(left.foldByKey(1, 2, (a, b) -> a * b).collect()));
    check("groupByKey", () -> sorted(left.groupByKey().mapValues(ApiTour::sorted).collect()));
    check(
        "aggregateByKey gives each key its own zero",
        () ->
            sorted(
                left.aggregateByKey(
                        new TreeSet<Integer>(),
                        2,
                        (s, i) -> {
                          s.add(i);
                          return s;
                        },
                        (s, u) -> {
                          s.addAll(u);
                          return s;
                        })
                    .collect()));
    check(
        "countByKey",
        () ->
            sorted(
                left.countByKey().entrySet().stream()
                    .map(e -> e.getKey() + "=" + e.getValue())
                    .toList()));
    check(
        "collectAsMap",
        () ->
            new TreeMap<>(named.reduceByKey(Math::max).collectAsMap())
                + " "
                + named.collectAsMap().get("absent"));
    check("lookup", () -> left.lookup("a") + " " + left.lookup("q"));
    check("join", () -> sorted(left.join(right).collect()));
    check(
        "leftOuterJoin",
        () -> sorted(named.leftOuterJoin(right).mapValues(v -> v._1 + v._2.or("-")).collect()));
    check(
        "rightOuterJoin",
        () -> sorted(named.rightOuterJoin(right).mapValues(v -> v._1.orNull() + v._2).collect()));
    check(
        "fullOuterJoin",
        () ->
            sorted(
                left.fullOuterJoin(right, 4)
                    .mapValues(v -> v._1.orElse(0) + v._2.orElse("-"))
                    .collect()));
    check(
        "cogroup",
        () ->
            sorted(left.cogroup(right).mapValues(v -> sorted(v._1) + "" + sorted(v._2)).collect()));
    check(
        "cogroup of three",
        () ->
            sorted(
                named
                    .groupWith(right, holes)
                    .mapValues(v -> sorted(v._1()) + "" + sorted(v._2()) + sorted(v._3()))
                    .collect()));
    check(
        "cogroup of four",
        () -> sorted(named.cogroup(right, holes, left).mapValues(v -> sorted(v._4())).collect()));
    check("subtractByKey", () -> sorted(left.subtractByKey(right).collect()));
    check(
        "null values",
        () ->
            sorted(holes.reduceByKey((a, b) -> a + "+" + b).collect())
                + " "
                + sorted(holes.distinct().collect())
                + " "
                + holes.join(named).count());
    check(
        "sortByKey",
        () ->
            named.sortByKey(false).keys().collect()
                + " "
                + left.sortByKey(Comparator.nullsLast(Comparator.<String>naturalOrder()), true, 2)
                    .keys()
                    .collect());
    check(
        "hash partitions",
        () ->
            left.partitionBy(new HashPartitioner(3)).keys().glom().map(ApiTour::sorted).collect());
    check(
        "HashPartitioner",
        () ->
            Stream.of(-7, Integer.MIN_VALUE, 1L << 33, "key", null)
                .map(new HashPartitioner(5)::getPartition)
                .toList());
    check(
        "default partitions of shuffles",
        () ->
            List.of(
                left.groupByKey().getNumPartitions(),
                right.join(left).getNumPartitions(),
                right.distinct().getNumPartitions()));
    check(
        "sampleByKey",
        () -> sorted(named.sampleByKey(false, Map.of("a", 1.0, "b", 0.0, "c", 1.0), 3).collect()));
  }

  static void doubles(JavaSparkContext sc) {
    JavaDoubleRDD d = sc.parallelizeDoubles(List.of(2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 10.0), 3);
    check("sum, mean, min, max", () -> round(d.sum(), d.mean(), d.min(), d.max()));
    check(
        "spread",
        () ->
            round(
                d.variance(),
                d.stdev(),
                d.sampleVariance(),
                d.sampleStdev(),
                d.popVariance(),
                d.popStdev()));
    check(
        "stats",
        () -> {
          StatCounter s = d.stats();
          return s.count() + " " + round(s.sum(), s.mean(), s.stdev(), s.min(), s.max());
        });
    check(
        "even histogram",
        () -> {
          Tuple2<double[], long[]> h = d.histogram(4);
          return Arrays.toString(h._1) + Arrays.toString(h._2);
        });
    check("given buckets", () -> Arrays.toString(d.histogram(new double[] {3, 4, 5, 7})));
    check(
        "double transformations",
        () ->
            sorted(
                d.filter(x -> x > 2)
                    .union(d)
                    .distinct()
                    .subtract(sc.parallelizeDoubles(List.of(5.0)))
                    .collect()));
    check("flatMapToDouble", () -> d.flatMapToDouble(x -> List.of(x, x / 2).iterator()).take(4));
  }

  static void nothing(JavaSparkContext sc) {
    Map<String, JavaRDD<Integer>> kinds =
        new TreeMap<>(
            Map.of(
                "no partitions",
                sc.<Integer>emptyRDD(),
                "no rows",
                sc.parallelize(List.of(1, 2), 3).filter(i -> false)));
    kinds.forEach(
        (kind, rdd) -> {
          JavaPairRDD<Integer, Integer> keyed = rdd.keyBy(i -> i);
          check(
              kind + ", actions",
              () ->
                  List.of(
                      rdd.getNumPartitions(),
                      rdd.isEmpty(),
                      rdd.count(),
                      rdd.collect(),
                      rdd.take(1),
                      rdd.top(1),
                      rdd.fold(0, Integer::sum)));
          check(
              kind + ", shuffles",
              () ->
                  List.of(
                      keyed.reduceByKey(Integer::sum, 2).collect(),
                      keyed.sortByKey(true, 2).collect(),
                      rdd.repartition(2).count()));
          check(
              kind + ", outer join",
              () ->
                  sc.parallelizePairs(List.of(t(1, "a")), 1)
                      .leftOuterJoin(keyed)
                      .mapValues(v -> v._2.isPresent())
                      .collect());
          check(kind + ", sum", () -> rdd.mapToDouble(i -> i).sum());
        });
  }

  static <K, V> Tuple2<K, V> t(K key, V value) {
    return new Tuple2<>(key, value);
  }

  static List<String> round(double... values) {
    return DoubleStream.of(values).mapToObj(v -> String.format(Locale.ROOT, "%.4f", v)).toList();
  }

  static List<String> sorted(Iterable<?> items) {
    return StreamSupport.stream(items.spliterator(), false).map(String::valueOf).sorted().toList();
  }

  static void check(String label, Callable<Object> body) {
    try {
      System.out.println(label + ": " + body.call());
    } catch (Exception | LinkageError e) {
      System.out.println(label + ": UNEXPECTED " + e);
    }
  }
}
