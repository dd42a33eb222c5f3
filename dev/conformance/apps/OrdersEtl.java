import java.io.*;
import java.math.*;
import java.nio.file.*;
import java.time.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.stream.*;
import org.apache.spark.*;
import org.apache.spark.api.java.*;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.*;
import scala.Tuple2;
import scala.Tuple3;

/**
 * A nightly CSV load: validate, de-duplicate, enrich through outer joins and a broadcast,
 * aggregate, save, read back.
 */
public class OrdersEtl {
  record Order(
      int id, String customer, LocalDate day, BigDecimal amount, String currency, int version)
      implements Serializable {}

  /** Counts rejected rows by reason. */
  static class Reasons extends AccumulatorV2<String, Map<String, Integer>> {
    private final Map<String, Integer> counts = new TreeMap<>();

    @Override
    public boolean isZero() {
      return counts.isEmpty();
    }

    @Override
    public Reasons copy() {
      Reasons copy = new Reasons();
      copy.merge(this);
      return copy;
    }

    @Override
    public void reset() {
      counts.clear();
    }

    @Override
    public void add(String reason) {
      counts.merge(reason, 1, Integer::sum);
    }

    @Override
    public void merge(AccumulatorV2<String, Map<String, Integer>> other) {
      other.value().forEach((k, n) -> counts.merge(k, n, Integer::sum));
    }

    @Override
    public Map<String, Integer> value() {
      return counts;
    }
  }

  public static void main(String[] args) throws Exception {
    Path root = Path.of(args[1]);
    writeInput(root);
    try (JavaSparkContext sc =
        new JavaSparkContext(new SparkConf().setMaster(args[0]).setAppName("orders"))) {
      Reasons reasons = new Reasons();
      sc.sc().register(reasons, "reasons");
      CollectionAccumulator<String> rejected = sc.sc().collectionAccumulator("rejected");
      JavaRDD<String> lines = sc.textFile(root.resolve("orders.csv").toString(), 4);
      String header = lines.first();
      check("header", () -> header);
      JavaRDD<Order> parsed =
          lines
              .mapPartitionsWithIndex(
                  (index, rows) -> {
                    if (index == 0) {
                      rows.next();
                    }
                    return rows;
                  },
                  false)
              .flatMap(
                  line -> {
                    try {
                      String[] f = line.split(",", -1);
                      return List.of(
                              new Order(
                                  Integer.parseInt(f[0]),
                                  f[1].isEmpty() ? null : f[1],
                                  LocalDate.parse(f[2]),
                                  new BigDecimal(f[3]),
                                  f[4],
                                  Integer.parseInt(f[5])))
                          .iterator();
                    } catch (RuntimeException e) {
                      reasons.add(e.getClass().getSimpleName());
                      rejected.add(line);
                      return Collections.<Order>emptyIterator();
                    }
                  });
      JavaRDD<Order> orders =
          parsed
              .keyBy(Order::id)
              .reduceByKey((a, b) -> a.version() > b.version() ? a : b)
              .values()
              .cache();
      check("orders after keeping the latest version", orders::count);
      check("reasons", reasons::value);
      check("rejected", () -> sorted(rejected.value()));

      Broadcast<Map<String, BigDecimal>> rates =
          sc.broadcast(
              Map.of(
                  "EUR",
                  BigDecimal.ONE,
                  "USD",
                  new BigDecimal("0.92"),
                  "JPY",
                  new BigDecimal("0.0061")));
      JavaPairRDD<String, BigDecimal> spend =
          orders.mapToPair(
              o ->
                  new Tuple2<>(
                      o.customer(),
                      o.amount()
                          .multiply(rates.value().get(o.currency()))
                          .setScale(2, RoundingMode.HALF_EVEN)));
      JavaPairRDD<String, String> regions =
          sc.textFile(root.resolve("customers.csv").toString())
              .mapToPair(
                  new PairFunction<String, String, String>() {
                    @Override
                    public Tuple2<String, String> call(String line) {
                      return Tuple2.apply(line.split(",")[0], line.split(",")[1]);
                    }
                  });
      JavaPairRDD<String, BigDecimal> totals = spend.reduceByKey(BigDecimal::add, 3);
      check("orders without a customer", () -> totals.lookup(null));
      check("inner join rows", () -> spend.join(regions).count());
      check(
          "revenue by region",
          () ->
              new TreeMap<>(
                  spend
                      .leftOuterJoin(regions)
                      .mapToPair(row -> new Tuple2<>(row._2._2.orElse("unknown"), row._2._1))
                      .reduceByKeyLocally(BigDecimal::add)));
      check(
          "customers without orders",
          () ->
              sorted(
                  totals
                      .rightOuterJoin(regions, 2)
                      .filter(row -> !row._2._1.isPresent())
                      .keys()
                      .collect()));
      check(
          "full outer join matches",
          () ->
              sorted(
                  totals
                      .fullOuterJoin(regions)
                      .values()
                      .map(row -> new Tuple2<>(row._1.isPresent(), row._2.isPresent()))
                      .map(Tuple2::toString)
                      .countByValue()
                      .entrySet()
                      .stream()
                      .map(e -> e.getKey() + "=" + e.getValue())
                      .toList()));
      check("unknown customers", () -> sorted(totals.subtractByKey(regions).keys().collect()));
      Map<String, String> regionOf = regions.filter(row -> !row._1.equals("c12")).collectAsMap();
      Broadcast<Map<String, String>> small = sc.broadcast(regionOf);
      check(
          "map-side join on a broadcast collectAsMap",
          () -> spend.filter(row -> small.value().containsKey(row._1)).count());
      small.unpersist(true);
      check(
          "broadcast is sent again after unpersist",
          () -> spend.filter(row -> "north".equals(small.getValue().get(row._1))).count());
      check(
          "Optional",
          () ->
              List.of(
                  Optional.of("x").get(),
                  Optional.<String>empty().or("y"),
                  Optional.absent().equals(Optional.ofNullable(null)),
                  Optional.fromNullable(3).isPresent(),
                  String.valueOf(Optional.absent().orNull())));

      LongAccumulator versions = sc.sc().longAccumulator("versions");
      DoubleAccumulator euros = sc.sc().doubleAccumulator("euros");
      orders.foreach(o -> versions.add(o.version()));
      spend.foreachPartition(rows -> rows.forEachRemaining(row -> euros.add(row._2.doubleValue())));
      check(
          "long accumulator",
          () ->
              String.format(
                  Locale.ROOT,
                  "sum %d, count %d, mean %.4f",
                  versions.sum(),
                  versions.count(),
                  versions.avg()));
      check("double accumulator", () -> String.format(Locale.ROOT, "%.2f", euros.value()));
      versions.reset();
      check("accumulator after reset", () -> versions.isZero() + " " + versions.value());

      Path report = root.resolve("out/monthly report");
      JavaRDD<String> monthly =
          orders
              .mapToPair(
                  o ->
                      new Tuple2<>(new Tuple2<>(YearMonth.from(o.day()), o.currency()), o.amount()))
              .combineByKey(
                  a -> new Tuple3<>(1, a, a),
                  (t, a) -> new Tuple3<>(t._1() + 1, t._2().add(a), t._3().max(a)),
                  (t, u) -> new Tuple3<>(t._1() + u._1(), t._2().add(u._2()), t._3().max(u._3())))
              .map(Tuple2::toString)
              .sortBy(line -> line, true, 3);
      monthly.saveAsTextFile(report.toString());
      check("report files", () -> visible(report));
      check("success marker size", () -> Files.size(report.resolve("_SUCCESS")));
      check(
          "report, part files in name order",
          () -> {
            List<String> all = new ArrayList<>();
            for (String file : visible(report)) {
              all.addAll(Files.readAllLines(report.resolve(file)));
            }
            return all;
          });
      check(
          "report read back",
          () -> sorted(sc.textFile(report.toString()).collect()).equals(monthly.collect()));
      check(
          "single file of joined pairs",
          () -> {
            totals
                .mapValues(BigDecimal::signum)
                .fullOuterJoin(regions)
                .filter(row -> row._1 != null && row._1.matches("c(0|13|45)"))
                .sortByKey()
                .coalesce(1)
                .saveAsTextFile(root.resolve("out/pairs").toString());
            return Files.readString(root.resolve("out/pairs/part-00000")).replace("\n", "|");
          });
      check(
          "empty partitions are saved too",
          () -> {
            sc.parallelize(List.of("\u00e9"), 3)
                .saveAsTextFile("file://" + root.resolve("out/sparse"));
            return visible(root.resolve("out/sparse"))
                + " "
                + HexFormat.of()
                    .formatHex(Files.readAllBytes(root.resolve("out/sparse/part-00002")));
          });
      check(
          "a day without rows",
          () -> {
            sc.emptyRDD().saveAsTextFile(root.resolve("out/none").toString());
            return visible(root.resolve("out/none"))
                + " "
                + sc.textFile(root.resolve("out/none").toString()).count();
          });
      check(
          "object file round trip",
          () -> {
            orders.saveAsObjectFile(root.resolve("out/objects").toString());
            JavaRDD<Order> back = sc.objectFile(root.resolve("out/objects").toString());
            return back.count() + " " + back.subtract(orders).count();
          });
      check("reasons are still counted once", reasons::value);
    }
  }

  static void writeInput(Path root) throws IOException {
    Random random = new Random(3);
    List<String> rows = new ArrayList<>(List.of("id,customer,day,amount,currency,version"));
    for (int i = 0; i < 12_000; i++) {
      rows.add(
          String.join(
              ",",
              "" + random.nextInt(9000),
              i % 500 == 0 ? "" : "c" + random.nextInt(40),
              "" + LocalDate.of(2024, 1, 1).plusDays(i % 60),
              "" + BigDecimal.valueOf(random.nextInt(50_000) - 1000, 2),
              List.of("EUR", "USD", "JPY").get(random.nextInt(3)),
              "" + i));
    }
    rows.addAll(
        5000, List.of("1,c1,2023-02-29,1.00,EUR,1", "2,c1,2024-01-01,n/a,EUR,1", "3,c1", ""));
    Files.writeString(root.resolve("orders.csv"), String.join("\r\n", rows));
    List<String> customers = new ArrayList<>(List.of("c12,moved"));
    for (int c = 3; c < 46; c++) {
      customers.add("c" + c + "," + List.of("north", "south", "west").get(c % 3));
    }
    Files.write(root.resolve("customers.csv"), customers);
  }

  static List<String> visible(Path folder) {
    return Stream.of(folder.toFile().list())
        .filter(name -> !name.startsWith("."))
        .sorted()
        .toList();
  }

  static List<String> sorted(Collection<?> items) {
    return items.stream().map(String::valueOf).sorted().toList();
  }

  static void check(String label, Callable<Object> body) {
    try {
      System.out.println(label + ": " + body.call());
    } catch (Exception | LinkageError e) {
      System.out.println(label + ": UNEXPECTED " + e);
    }
  }
}
