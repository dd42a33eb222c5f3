import java.io.Serializable;
import java.nio.file.*;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.regex.*;
import org.apache.spark.*;
import org.apache.spark.api.java.*;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/**
 * Cuts web access logs into visits with a secondary sort, and relies on partitioners being kept.
 */
public class WebVisits {
  static final Pattern LINE =
      Pattern.compile("\\S+ - (\\S+) \\[(.+?)] \"GET (\\S+) HTTP/1.1\" (\\d{3}) (\\d+)");
  static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH);
  static final String[] PAGES = {"/", "/search", "/item", "/cart", "/pay", "/help"};

  record Moment(String user, long second) implements Serializable {}

  record Hit(String page, int status, long bytes) implements Serializable {}

  record Visit(long start, long end, List<String> pages) implements Serializable {}

  static class ByUser extends Partitioner {
    final int parts;

    ByUser(int parts) {
      this.parts = parts;
    }

    @Override
    public int numPartitions() {
      return parts;
    }

    @Override
    public int getPartition(Object key) {
      return Math.floorMod((key instanceof Moment moment ? moment.user() : key).hashCode(), parts);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof ByUser that && that.parts == parts;
    }

    @Override
    public int hashCode() {
      return parts;
    }
  }

  static class UserThenTime implements Comparator<Moment>, Serializable {
    @Override
    public int compare(Moment a, Moment b) {
      return a.user().equals(b.user())
          ? Long.compare(a.second(), b.second())
          : a.user().compareTo(b.user());
    }
  }

  public static void main(String[] args) throws Exception {
    Path logs = writeLogs(Path.of(args[1], "logs"));
    try (JavaSparkContext sc =
        new JavaSparkContext(new SparkConf().setMaster(args[0]).setAppName("web visits"))) {
      LongAccumulator malformed = sc.sc().longAccumulator("malformed");
      JavaPairRDD<Moment, Hit> hits =
          sc.textFile(logs.toString(), 6)
              .flatMapToPair(
                  line -> {
                    Matcher m = LINE.matcher(line);
                    if (!m.matches()) {
                      malformed.add(1);
                      return Collections.<Tuple2<Moment, Hit>>emptyIterator();
                    }
                    Moment at =
                        new Moment(
                            m.group(1), ZonedDateTime.parse(m.group(2), STAMP).toEpochSecond());
                    return List.of(
                            new Tuple2<>(
                                at,
                                new Hit(
                                    m.group(3),
                                    Integer.parseInt(m.group(4)),
                                    Long.parseLong(m.group(5)))))
                        .iterator();
                  })
              .cache();
      check("malformed before any action", malformed::value);
      check("hits", hits::count);
      check("malformed", malformed::value);
      check("hits by status", () -> new TreeMap<>(hits.map(hit -> hit._2.status()).countByValue()));

      ByUser byUser = new ByUser(5);
      JavaPairRDD<Moment, Hit> ordered =
          hits.repartitionAndSortWithinPartitions(byUser, new UserThenTime());
      check("hits in each partition", () -> ordered.glom().map(List::size).collect());
      check(
          "first key of each partition",
          () -> ordered.keys().glom().map(keys -> keys.get(0)).collect());
      check(
          "keys out of order",
          () ->
              ordered
                  .keys()
                  .glom()
                  .map(
                      keys -> {
                        int wrong = 0;
                        for (int i = 1; i < keys.size(); i++) {
                          wrong +=
                              new UserThenTime().compare(keys.get(i - 1), keys.get(i)) > 0 ? 1 : 0;
                        }
                        return wrong;
                      })
                  .reduce(Integer::sum));
      check(
          "keys in the wrong partition",
          () ->
              ordered
                  .filter(hit -> byUser.getPartition(hit._1) != TaskContext.getPartitionId())
                  .count());

      JavaPairRDD<String, Visit> visits = ordered.mapPartitionsToPair(WebVisits::cut, true).cache();
      check("visits", visits::count);
      check(
          "visits of one user, in time order",
          () -> visits.lookup("user007").stream().limit(3).toList());
      check("visits of an unknown user", () -> visits.lookup("nobody"));
      check("bounces", () -> visits.values().filter(s -> s.pages().size() == 1).count());
      check(
          "longest visits in seconds", () -> visits.values().map(s -> s.end() - s.start()).top(3));
      check(
          "mean pages",
          () ->
              String.format(
                  Locale.ROOT, "%.4f", visits.mapToDouble(s -> s._2.pages().size()).mean()));
      JavaPairRDD<Tuple2<String, String>, Integer> steps =
          visits
              .values()
              .flatMapToPair(
                  s -> {
                    List<Tuple2<Tuple2<String, String>, Integer>> out = new ArrayList<>();
                    for (int i = 1; i < s.pages().size(); i++) {
                      out.add(
                          new Tuple2<>(new Tuple2<>(s.pages().get(i - 1), s.pages().get(i)), 1));
                    }
                    return out.iterator();
                  })
              .reduceByKey(Integer::sum, 3);
      check(
          "commonest steps",
          () ->
              steps
                  .map(Tuple2::swap)
                  .sortBy(s -> String.format(Locale.ROOT, "%06d%s", s._1, s._2), false, 2)
                  .take(3));

      JavaPairRDD<String, Integer> counts = visits.mapValues(s -> 1).reduceByKey(Integer::sum);
      JavaPairRDD<String, Long> bytes =
          hits.mapToPair(hit -> new Tuple2<>(hit._1.user(), hit._2.bytes()))
              .reduceByKey(new ByUser(5), Long::sum);
      check("visit counts and bytes", () -> counts.join(bytes).sortByKey().take(3));
      check(
          "users in a range",
          () -> counts.sortByKey(true, 4).filterByRange("user010", "user013").collect());

      check("layout of parsed input", () -> hits.partitioner().isPresent());
      check("layout after the secondary sort", () -> layout(ordered));
      check("layout after a preserving mapPartitionsToPair", () -> layout(visits));
      check("layout after mapValues and reduceByKey", () -> layout(counts));
      check("layout after filter", () -> layout(counts.filter(v -> v._2 > 3)));
      check(
          "layout after flatMapValues",
          () -> layout(visits.flatMapValues(s -> s.pages().iterator())));
      check("layout after mapToPair", () -> layout(counts.mapToPair(v -> v)));
      check(
          "layout after a plain mapPartitionsToPair",
          () -> layout(counts.mapPartitionsToPair(rows -> rows)));
      check("layout after a join of equal layouts", () -> layout(counts.join(bytes)));
      check(
          "layout after a join with an unpartitioned side",
          () -> layout(sc.parallelizePairs(List.of(new Tuple2<>("user001", 1)), 2).join(counts)));
      check("layout after a union of equal layouts", () -> layout(counts.union(counts)));
      check(
          "layout after a union of different layouts",
          () -> layout(counts.union(counts.partitionBy(new HashPartitioner(2)))));
      check("layout after groupByKey", () -> layout(visits.groupByKey()));
      check("layout after groupByKey(3)", () -> layout(visits.groupByKey(3)));
      check("layout after subtractByKey", () -> layout(counts.subtractByKey(bytes)));
      check("layout after coalesce", () -> layout(counts.coalesce(2)));
      check(
          "layout after sortByKey",
          () -> counts.sortByKey().partitioner().get() instanceof RangePartitioner);
      check(
          "sums over a union of equal layouts",
          () -> counts.union(counts).reduceByKey(Integer::sum).lookup("user007"));
      check(
          "equal layouts line up for zipPartitions",
          () ->
              counts
                  .zipPartitions(
                      bytes,
                      (left, right) -> {
                        Set<String> a = new HashSet<>(), b = new HashSet<>();
                        left.forEachRemaining(row -> a.add(row._1));
                        right.forEachRemaining(row -> b.add(row._1));
                        return List.of(a.equals(b)).iterator();
                      })
                  .collect());
      check("malformed after reusing the cache", malformed::value);
    }
  }

  static Iterator<Tuple2<String, Visit>> cut(Iterator<Tuple2<Moment, Hit>> hits) {
    List<Tuple2<String, Visit>> out = new ArrayList<>();
    while (hits.hasNext()) {
      Tuple2<Moment, Hit> hit = hits.next();
      Tuple2<String, Visit> last = out.isEmpty() ? null : out.get(out.size() - 1);
      boolean goesOn =
          last != null && last._1.equals(hit._1.user()) && hit._1.second() - last._2.end() <= 1800;
      List<String> pages = goesOn ? out.remove(out.size() - 1)._2.pages() : new ArrayList<>();
      pages.add(hit._2.page());
      out.add(
          new Tuple2<>(
              hit._1.user(),
              new Visit(goesOn ? last._2.start() : hit._1.second(), hit._1.second(), pages)));
    }
    return out.iterator();
  }

  static Path writeLogs(Path folder) throws Exception {
    Random random = new Random(11);
    List<String> lines = new ArrayList<>();
    for (int user = 0; user < 300; user++) {
      ZonedDateTime time =
          ZonedDateTime.of(2024, 2, 28, 22, 0, 0, 0, ZoneOffset.ofHours(user % 5 - 2));
      for (int hit = 0, hits = user == 42 ? 9000 : 20 + random.nextInt(100); hit < hits; hit++) {
        time =
            time.plusSeconds(
                random.nextInt(6) == 0 ? 1799 + random.nextInt(4) : 1 + random.nextInt(300));
        String line =
            String.format(
                Locale.ROOT,
                "client-%d - user%03d [%s] \"GET %s HTTP/1.1\" %d %d",
                user % 7,
                user,
                STAMP.format(time),
                PAGES[random.nextInt(PAGES.length)],
                random.nextInt(25) == 0 ? 404 : 200,
                random.nextInt(1 << 30));
        lines.add(random.nextInt(200) == 0 ? line.substring(0, 30) : line);
      }
    }
    Collections.shuffle(lines, random);
    Files.createDirectories(folder);
    for (int i = 0; i < 3; i++) {
      Files.write(
          folder.resolve("access.log." + i),
          lines.subList(i * lines.size() / 3, (i + 1) * lines.size() / 3));
    }
    return folder;
  }

  static String layout(JavaPairRDD<?, ?> rdd) {
    return (rdd.partitioner().isPresent()
            ? rdd.partitioner().get().getClass().getSimpleName()
            : "none")
        + " x "
        + rdd.getNumPartitions();
  }

  static void check(String label, Callable<Object> body) {
    try {
      System.out.println(label + ": " + body.call());
    } catch (Exception | LinkageError e) {
      System.out.println(label + ": UNEXPECTED " + e);
    }
  }
}
