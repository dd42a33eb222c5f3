import java.io.*;
import java.math.*;
import java.time.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.stream.*;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.*;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * The classes real jobs put in records and closures, under the default serializer and then under
 * Kryo.
 */
public class UserTypes {
  enum Tier {
    FREE,
    PAID {
      @Override
      int fee() {
        return 9;
      }
    };

    int fee() {
      return 0;
    }
  }

  record Price(String sku, BigDecimal amount, Tier tier) implements Serializable {}

  static class Entity {
    String origin = "set by the base constructor";
  }

  static class Account extends Entity implements Serializable {
    private final long id;
    transient String token = "open";

    Account(long id) {
      this.id = id;
      origin = "set by the subclass";
    }

    @Override
    public String toString() {
      return getClass().getSimpleName() + " " + id;
    }
  }

  static class Savings extends Account {
    private final float id;

    Savings(long id, float rate) {
      super(id);
      this.id = rate;
    }

    @Override
    public String toString() {
      return super.toString() + " at " + id;
    }
  }

  public static class Packed implements Externalizable {
    int value;
    boolean restored;

    public Packed() {}

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeUTF(Integer.toHexString(value));
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException {
      value = Integer.parseInt(in.readUTF(), 16);
      restored = true;
    }
  }

  static class Note implements Serializable {
    transient StringBuilder text = new StringBuilder();

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeObject(text.toString());
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      text = new StringBuilder((String) in.readObject());
    }
  }

  static class Missing implements Serializable {
    static final Missing ONLY = new Missing();

    private Object readResolve() {
      return ONLY;
    }
  }

  static class Node implements Serializable {
    Node parent;
    final List<Node> children = new ArrayList<>();
  }

  static class Numbering implements Function<Integer, Integer> {
    int seen;

    @Override
    public Integer call(Integer row) {
      return ++seen;
    }
  }

  /** Neither Serializable nor default-constructible, like many library classes. */
  static class Point {
    final int x;
    final List<String> tags = new ArrayList<>();
    transient String scratch;

    Point(int x, String tag) {
      this.x = x;
      tags.add(tag);
      scratch = "dirty";
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Point p && p.x == x;
    }

    @Override
    public int hashCode() {
      return x;
    }

    @Override
    public String toString() {
      return "Point" + x + tags;
    }
  }

  public static void main(String[] args) {
    try (JavaSparkContext sc =
        new JavaSparkContext(new SparkConf().setMaster(args[0]).setAppName("types"))) {
      values(sc);
      keys(sc);
      closures(sc);
    }
    SparkConf kryo =
        new SparkConf()
            .setMaster(args[0])
            .setAppName("kryo")
            .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
            .registerKryoClasses(new Class<?>[] {Point.class, Tier.class});
    try (JavaSparkContext sc = new JavaSparkContext(kryo)) {
      JavaRDD<Point> points =
          sc.parallelize(List.of(1, 2, 1, 3), 2).map(i -> new Point(i, "t" + i));
      check("kryo collect", points::collect);
      check(
          "kryo parallelize",
          () ->
              sc.parallelize(List.of(new Point(7, "a"), new Point(8, "b")), 2)
                  .map(p -> p.x)
                  .collect());
      check(
          "kryo key",
          () ->
              sorted(
                  points.mapToPair(p -> new Tuple2<>(p, 1)).reduceByKey(Integer::sum).collect()));
      check(
          "kryo join",
          () ->
              sorted(
                  points
                      .keyBy(p -> p.x)
                      .join(points.distinct().keyBy(p -> p.x))
                      .values()
                      .collect()));
      check("kryo reduce", () -> points.reduce((a, b) -> new Point(a.x + b.x, "sum")));
      check(
          "kryo disk cache",
          () -> {
            JavaRDD<Point> kept = points.map(p -> p).persist(StorageLevel.DISK_ONLY());
            return kept.count() + " " + kept.take(2);
          });
      check(
          "kryo broadcast",
          () -> {
            Broadcast<Point> origin = sc.broadcast(new Point(10, "o"));
            return points.map(p -> p.x + origin.value().x).collect();
          });
      check("kryo transient field", () -> shuffled(sc, new Point(1, "a")).scratch);
      check("kryo keeps fields of a plain base class", () -> shuffled(sc, new Account(1)).origin);
      check(
          "kryo cycle",
          () -> {
            Node top = shuffled(sc, family());
            return top.children.get(1).parent == top;
          });
      check(
          "kryo JDK values",
          () ->
              shuffled(
                  sc,
                  new ArrayList<>(
                      List.of(
                          Tier.PAID,
                          new BigDecimal("1.10"),
                          LocalDate.of(2024, 2, 29),
                          new TreeMap<>(Map.of(1, 2L))))));
    }
  }

  static void values(JavaSparkContext sc) {
    check("record", () -> shuffled(sc, new Price("tea", new BigDecimal("2.50"), Tier.PAID)));
    check("enum with a body", () -> shuffled(sc, Tier.PAID) == Tier.PAID);
    check("transient field", () -> shuffled(sc, new Account(1)).token);
    check("base class that is not Serializable", () -> shuffled(sc, new Account(1)).origin);
    check(
        "subclasses in one RDD",
        () ->
            sorted(
                sc.parallelize(List.of(new Account(1), new Savings(2, 0.5f), new Account(3)), 1)
                    .repartition(2)
                    .collect()));
    check(
        "unrelated types in one RDD",
        () ->
            sorted(
                sc.<Object>parallelize(
                        Arrays.asList(1, 1L, (short) 1, (byte) 1, '1', "1", 1f, 1.0, true, null), 1)
                    .repartition(2)
                    .map(v -> v == null ? "null" : v.getClass().getSimpleName() + v)
                    .collect()));
    check(
        "Externalizable",
        () -> {
          Packed p = new Packed();
          p.value = 255;
          p = shuffled(sc, p);
          return p.value + " " + p.restored;
        });
    check(
        "writeObject and readObject",
        () -> {
          Note n = new Note();
          n.text.append("kept");
          return shuffled(sc, n).text;
        });
    check("readResolve", () -> shuffled(sc, Missing.ONLY) == Missing.ONLY);
    check(
        "cycle",
        () -> {
          Node top = shuffled(sc, family());
          return top.children.get(1).parent == top;
        });
    check(
        "shared reference",
        () -> {
          int[] one = {1};
          Tuple2<int[], int[]> both = shuffled(sc, new Tuple2<>(one, one));
          return both._1 == both._2;
        });
    check(
        "equal objects stay apart",
        () -> {
          Tuple2<int[], int[]> both = shuffled(sc, new Tuple2<>(new int[1], new int[1]));
          return both._1 != both._2;
        });
    check(
        "immutable collections",
        () ->
            shuffled(
                sc,
                List.of(
                    Set.of(1),
                    Map.of("k", List.of()),
                    Collections.unmodifiableList(Arrays.asList(1, null)),
                    EnumSet.allOf(Tier.class))));
    check(
        "TreeMap keeps its comparator",
        () -> {
          TreeMap<String, Integer> map = new TreeMap<>(String.CASE_INSENSITIVE_ORDER.reversed());
          map.putAll(Map.of("a", 1, "B", 2, "c", 3));
          return shuffled(sc, map) + " " + shuffled(sc, map).get("b");
        });
    check(
        "LinkedHashSet keeps its order",
        () -> shuffled(sc, new LinkedHashSet<>(List.of("z", "a", "m"))));
    check(
        "numbers",
        () ->
            shuffled(
                sc,
                List.of(
                    new BigDecimal("1E+3"),
                    BigInteger.TWO.pow(70).negate(),
                    Long.MIN_VALUE,
                    -0.0,
                    Float.NaN,
                    Double.MIN_VALUE)));
    check(
        "java.time",
        () ->
            shuffled(
                sc,
                List.of(
                    Instant.ofEpochSecond(-1, 1),
                    ZonedDateTime.parse("2024-10-27T02:30+01:00[Europe/Paris]"),
                    Duration.ofMillis(1),
                    new UUID(1, -1))));
    check(
        "arrays",
        () ->
            Arrays.deepToString(
                shuffled(
                    sc,
                    new Object[] {
                      new byte[] {-1}, new double[][] {{1}, {}}, new String[] {null, ""}
                    })));
    check(
        "unpaired surrogate and NUL",
        () -> shuffled(sc, "a\ud800\0\udc00\u00ff").chars().boxed().toList());
    check(
        "string over 64 KiB",
        () -> shuffled(sc, "\u20ac".repeat(70_000)).equals("\u20ac".repeat(70_000)));
  }

  static void keys(JavaSparkContext sc) {
    check("NaN keys", () -> counts(sc, Double.NaN, 1.5, Double.NaN, Double.NaN));
    check("NaN and signed zero groups", () -> groups(sc, Double.NaN, 0.0, -0.0, Double.NaN, 0.0));
    check("Integer, Long and String groups", () -> groups(sc, 1, 1L, 1, "1"));
    check(
        "BigDecimal keys keep their scale",
        () -> counts(sc, new BigDecimal("1.0"), new BigDecimal("1.00"), new BigDecimal("1.0")));
    check(
        "equal lists of different classes",
        () ->
            counts(
                sc,
                List.of(1, 2),
                new ArrayList<>(List.of(1, 2)),
                new LinkedList<>(List.of(1, 2))));
    check("keys with one hash code", () -> counts(sc, "Aa", "BB", "Aa", 2112));
    check(
        "unpaired surrogate keys stay apart",
        () -> counts(sc, "\ud800", "\ud801", "?", "\ufffd").size());
    check(
        "doubles sort as Double.compare does",
        () ->
            sc.parallelize(List.of(Double.NaN, 0.0, -1.0, -0.0, Double.POSITIVE_INFINITY), 2)
                .sortBy(d -> d, true, 2)
                .collect());
    check(
        "strings sort as compareTo does",
        () ->
            sc.parallelize(List.of("\uff5e", "\ud83d\ude00", "a", "Z"), 2)
                .sortBy(s -> s, true, 2)
                .map(s -> (int) s.charAt(0))
                .collect());
  }

  static void closures(JavaSparkContext sc) {
    JavaRDD<Integer> six = sc.parallelize(List.of(1, 2, 3, 4, 5, 6), 3);
    Numbering numbering = new Numbering();
    JavaRDD<Integer> numbered = six.map(numbering);
    check(
        "each task has its own function object",
        () -> numbered.collect() + " " + numbered.collect() + " " + numbering.seen);
    check(
        "tasks do not change the driver's list",
        () -> {
          List<Integer> seen = new ArrayList<>();
          six.foreach(seen::add);
          return seen;
        });
    check(
        "tasks do not change parallelized objects",
        () -> {
          JavaRDD<int[]> cells = sc.parallelize(List.of(new int[] {1}, new int[] {2}), 2);
          cells.foreach(cell -> cell[0] += 10);
          return cells.map(cell -> cell[0]).collect();
        });
    check(
        "collected objects are not the cached ones",
        () -> {
          JavaRDD<int[]> cells = six.map(i -> new int[] {i}).cache();
          cells.collect().get(0)[0] = 99;
          return cells.first()[0];
        });
    check(
        "one buffer reused along a pipeline",
        () -> {
          StringBuilder buffer = new StringBuilder();
          return six.map(i -> buffer.replace(0, buffer.length(), "row" + i))
              .filter(b -> b.length() > 0)
              .map(StringBuilder::toString)
              .collect();
        });
  }

  static Node family() {
    Node top = new Node();
    for (int i = 0; i < 2; i++) {
      top.children.add(new Node());
      top.children.get(i).parent = top;
    }
    return top;
  }

  /** Sends a value from the driver to a task, through a shuffle, and back. */
  static <T> T shuffled(JavaSparkContext sc, T value) {
    return sc.parallelize(List.of(value), 1)
        .keyBy(v -> 0)
        .groupByKey(1)
        .collect()
        .get(0)
        ._2
        .iterator()
        .next();
  }

  static List<String> counts(JavaSparkContext sc, Object... keys) {
    return sorted(
        sc.parallelize(Arrays.asList(keys), 2)
            .mapToPair(k -> new Tuple2<>(k, 1))
            .reduceByKey(Integer::sum)
            .collect());
  }

  static List<String> groups(JavaSparkContext sc, Object... keys) {
    return sorted(
        sc.parallelize(Arrays.asList(keys), 2)
            .groupBy(k -> k)
            .map(
                g ->
                    g._1.getClass().getSimpleName()
                        + " "
                        + g._1
                        + " x"
                        + StreamSupport.stream(g._2.spliterator(), false).count())
            .collect());
  }

  static List<String> sorted(List<?> items) {
    return items.stream().map(String::valueOf).sorted().collect(Collectors.toList());
  }

  static void check(String label, Callable<Object> body) {
    try {
      System.out.println(label + ": " + body.call());
    } catch (Exception | LinkageError e) {
      System.out.println(label + ": UNEXPECTED " + e);
    }
  }
}
