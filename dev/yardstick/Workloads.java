import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/**
 * Jobs written against Spark's Java API alone, so the same class files run on either engine. Usage:
 * {@code Workloads NAME MASTER TEXT_FILE}. Prints {@code RESULT seconds checksum}.
 */
public final class Workloads {
  private static final int TIMED_ROUNDS = 3;

  public static void main(String[] args) {
    SparkConf conf = new SparkConf().setMaster(args[1]).setAppName(args[0]);
    switch (args[0]) {
      case "start" -> System.out.println("RESULT 0 " + oneShortApplication(conf));
      case "restart" ->
          report(() -> LongStream.range(0, 10).map(i -> oneShortApplication(conf)).sum());
      default -> {
        try (JavaSparkContext sc = new JavaSparkContext(conf)) {
          report(() -> run(args[0], sc, args[2]));
        }
      }
    }
  }

  /** Runs one warm-up round, then prints the median time of the timed rounds. */
  static void report(LongSupplier round) {
    long checksum = round.getAsLong();
    double[] seconds = new double[TIMED_ROUNDS];
    for (int i = 0; i < TIMED_ROUNDS; i++) {
      long start = System.nanoTime();
      long again = round.getAsLong();
      seconds[i] = (System.nanoTime() - start) / 1e9;
      if (again != checksum) {
        throw new AssertionError("rounds disagree: " + checksum + ", " + again);
      }
    }
    Arrays.sort(seconds);
    System.out.println("RESULT " + seconds[TIMED_ROUNDS / 2] + " " + checksum);
  }

  private static long run(String name, JavaSparkContext sc, String textFile) {
    return switch (name) {
      case "jobs" -> manySmallJobs(sc);
      case "tasks" -> sc.parallelize(range(5_000), 5_000).map(x -> (long) x).reduce(Long::sum);
      case "wide" -> wideShuffle(sc);
      case "wordcount" -> wordCount(sc, textFile);
      case "aggregate" -> aggregate(sc);
      case "sort" -> sort(sc);
      case "join" -> join(sc);
      case "pagerank" -> pageRank(sc);
      case "kmeans" -> kMeans(sc);
      case "logs" -> visits(sc, 1_500_000);
      case "big-logs" -> visits(sc, 6_000_000);
      default -> throw new IllegalArgumentException("unknown workload " + name);
    };
  }

  private static long oneShortApplication(SparkConf conf) {
    try (JavaSparkContext sc = new JavaSparkContext(conf)) {
      return sc.parallelize(range(100), 2)
          .mapToPair(x -> new Tuple2<>(x % 7, x))
          .reduceByKey(Integer::sum)
          .count();
    }
  }

  private static long manySmallJobs(JavaSparkContext sc) {
    JavaRDD<Integer> numbers = sc.parallelize(range(100), 2);
    long total = 0;
    for (int job = 0; job < 300; job++) {
      int factor = job;
      total += numbers.map(x -> (long) x * factor).reduce(Long::sum);
    }
    return total;
  }

  private static long wideShuffle(JavaSparkContext sc) {
    return generate(sc, 1_000_000, 400, i -> new Tuple2<>(mix(i), i))
        .mapToPair(pair -> pair)
        .groupByKey(400)
        .map(group -> group._1() ^ group._2().iterator().next())
        .reduce(Long::sum);
  }

  private static long wordCount(JavaSparkContext sc, String textFile) {
    return sc.textFile(textFile, 8)
        .flatMap(line -> Arrays.asList(line.split(" ")).iterator())
        .mapToPair(word -> new Tuple2<>(word, 1))
        .reduceByKey(Integer::sum, 8)
        .map(count -> (long) count._1().hashCode() * count._2())
        .reduce(Long::sum);
  }

  private static long aggregate(JavaSparkContext sc) {
    return generate(sc, 10_000_000, 8, i -> new Tuple2<>(Math.floorMod(mix(i), 1_000_000L), i))
        .mapToPair(pair -> pair)
        .reduceByKey(Long::sum, 8)
        .map(sum -> sum._1() * sum._2())
        .reduce(Long::sum);
  }

  private static long sort(JavaSparkContext sc) {
    List<long[]> runs =
        generate(sc, 3_000_000, 8, i -> new Tuple2<>(sortKey(i), payload(i)))
            .mapToPair(pair -> pair)
            .sortByKey(true, 8)
            .mapPartitions(records -> List.of(orderedHash(records)).iterator())
            .collect();
    long hash = 0;
    for (long[] run : runs) {
      hash = hash * run[1] + run[0];
    }
    return hash;
  }

  /** A polynomial hash and its multiplier, so that partitions chain wherever their bounds fall. */
  static long[] orderedHash(Iterator<Tuple2<String, byte[]>> records) {
    long hash = 0;
    long multiplier = 1;
    while (records.hasNext()) {
      Tuple2<String, byte[]> record = records.next();
      hash = hash * 31 + record._1().hashCode() + record._2()[0];
      multiplier *= 31;
    }
    return new long[] {hash, multiplier};
  }

  private static long join(JavaSparkContext sc) {
    JavaPairRDD<Long, Customer> customers =
        generate(sc, 300_000, 4, i -> new Customer(i, "customer-" + i, (int) (i % 25)))
            .mapToPair(customer -> new Tuple2<>(customer.id, customer));
    JavaPairRDD<Long, Order> orders =
        generate(
                sc,
                2_000_000,
                8,
                i -> new Order(Math.floorMod(mix(i), 300_000L), i % 9_973, "status-" + i % 3))
            .mapToPair(order -> new Tuple2<>(order.customer, order));
    return orders
        .join(customers, 8)
        .values()
        .mapToPair(
            row -> new Tuple2<>(new Tuple2<>(row._2().nation, row._1().status), row._1().cents))
        .reduceByKey(Long::sum)
        .map(total -> (total._1()._1() + total._1()._2().hashCode()) * total._2())
        .reduce(Long::sum);
  }

  private static long pageRank(JavaSparkContext sc) {
    JavaPairRDD<Long, Iterable<Long>> links =
        generate(sc, 1_500_000, 4, i -> new Tuple2<>(i % 150_000, Math.floorMod(mix(i), 150_000L)))
            .mapToPair(edge -> edge)
            .groupByKey(4)
            .cache();
    JavaPairRDD<Long, Long> ranks = links.mapValues(targets -> 1_000_000L);
    for (int step = 0; step < 8; step++) {
      ranks =
          links
              .join(ranks)
              .values()
              .flatMapToPair(
                  page -> {
                    List<Tuple2<Long, Long>> shares = new ArrayList<>();
                    for (Long target : page._1()) {
                      shares.add(new Tuple2<>(target, page._2() / 10));
                    }
                    return shares.iterator();
                  })
              .reduceByKey(Long::sum, 4)
              .mapValues(sum -> 150_000 + sum * 85 / 100);
    }
    long checksum = ranks.map(rank -> rank._1() * rank._2()).reduce(Long::sum);
    links.unpersist(true);
    return checksum;
  }

  private static long kMeans(JavaSparkContext sc) {
    JavaRDD<double[]> points = generate(sc, 1_000_000, 8, Workloads::point).cache();
    double[][] centres = IntStream.range(0, 10).mapToObj(Workloads::point).toArray(double[][]::new);
    for (int step = 0; step < 15; step++) {
      Broadcast<double[][]> current = sc.broadcast(centres.clone());
      Map<Integer, double[]> sums =
          new HashMap<>(
              points
                  .mapToPair(point -> new Tuple2<>(nearest(current.value(), point), point))
                  .aggregateByKey(new double[9], Workloads::addPoint, Workloads::addSums)
                  .collectAsMap());
      sums.forEach((centre, sum) -> centres[centre] = mean(sum));
    }
    points.unpersist(true);
    return Arrays.deepHashCode(centres);
  }

  /** Brings each visitor's log lines together. Like most text, they compress several times. */
  private static long visits(JavaSparkContext sc, long lines) {
    return generate(sc, lines, 8, i -> logLine(i, lines / 30))
        .groupBy(line -> line.substring(0, line.indexOf(' ')), 8)
        .map(
            visitor -> {
              long sum = 0;
              for (String line : visitor._2()) {
                sum += line.hashCode();
              }
              return sum * visitor._1().hashCode();
            })
        .reduce(Long::sum);
  }

  static String logLine(long i, long visitors) {
    long visitor = Math.floorMod(mix(i), visitors);
    long page = Math.floorMod(mix(~i), 5_000);
    return "10."
        + (visitor >> 16)
        + "."
        + (visitor >> 8 & 255)
        + "."
        + (visitor & 255)
        + " - - ["
        + (1_800_000_000L + i / 50)
        + "] \"GET /catalogue/section-"
        + page % 40
        + "/item-"
        + page
        + ".html HTTP/1.1\" 200 "
        + (900 + page * 7)
        + " \"Mozilla/5.0 (X11; Linux x86_64; rv:"
        + (120 + visitor % 9)
        + ".0) Gecko/20100101 Firefox/"
        + (120 + visitor % 9)
        + ".0\"";
  }

  /** Whole-number coordinates keep sums exact, whatever order they are added in. */
  static double[] point(long i) {
    double[] point = new double[8];
    for (int d = 0; d < 8; d++) {
      point[d] = (mix(i) >>> 8 * d) & 255;
    }
    return point;
  }

  static int nearest(double[][] centres, double[] point) {
    int best = 0;
    double bestDistance = Double.MAX_VALUE;
    for (int c = 0; c < centres.length; c++) {
      double distance = 0;
      for (int d = 0; d < 8; d++) {
        distance += (point[d] - centres[c][d]) * (point[d] - centres[c][d]);
      }
      if (distance < bestDistance) {
        best = c;
        bestDistance = distance;
      }
    }
    return best;
  }

  static double[] addPoint(double[] sum, double[] point) {
    for (int d = 0; d < 8; d++) {
      sum[d] += point[d];
    }
    sum[8]++;
    return sum;
  }

  static double[] addSums(double[] left, double[] right) {
    for (int d = 0; d < 9; d++) {
      left[d] += right[d];
    }
    return left;
  }

  static double[] mean(double[] sum) {
    return IntStream.range(0, 8).mapToDouble(d -> sum[d] / sum[8]).toArray();
  }

  static String sortKey(long i) {
    return Long.toString(mix(i) >>> 1, 36);
  }

  static byte[] payload(long i) {
    byte[] bytes = new byte[88];
    for (int b = 0; b < bytes.length; b += 2) {
      bytes[b] = (byte) mix(i + b);
    }
    return bytes;
  }

  static long mix(long x) {
    x = (x + 1) * 0x9E3779B97F4A7C15L;
    x = (x ^ x >>> 32) * 0xD6E8FEB86659FD93L;
    return x ^ x >>> 32;
  }

  private static <T> JavaRDD<T> generate(
      JavaSparkContext sc, long count, int slices, Generator<T> generator) {
    return sc.parallelize(range(slices), slices)
        .flatMap(
            slice ->
                new Iterator<T>() {
                  private long next = count * slice / slices;
                  private final long end = count * (slice + 1) / slices;

                  @Override
                  public boolean hasNext() {
                    return next < end;
                  }

                  @Override
                  public T next() {
                    return generator.apply(next++);
                  }
                });
  }

  private static List<Integer> range(int size) {
    return new ArrayList<>(IntStream.range(0, size).boxed().toList());
  }

  interface Generator<T> extends LongFunction<T>, Serializable {}

  static final class Customer implements Serializable {
    final long id;
    final String name;
    final int nation;

    Customer(long id, String name, int nation) {
      this.id = id;
      this.name = name;
      this.nation = nation;
    }
  }

  static final class Order implements Serializable {
    final long customer;
    final long cents;
    final String status;

    Order(long customer, long cents, String status) {
      this.customer = customer;
      this.cents = cents;
      this.status = status;
    }
  }
}
