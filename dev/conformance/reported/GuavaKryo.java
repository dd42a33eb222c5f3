// libraries: com.google.guava:guava:32.0.0-jre
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Multimap;
import com.google.common.collect.Range;
import com.google.common.collect.Table;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Fields of many library and JDK types, inside plain and Serializable holders, shuffled under Kryo
 * with no registrator.
 */
public class GuavaKryo {
  static class Plain {
    Object held;

    Plain(Object h) {
      held = h;
    }
  }

  static class Ser implements Serializable {
    Object held;

    Ser(Object h) {
      held = h;
    }
  }

  static class Leaf {
    int n;

    Leaf(int n) {
      this.n = n;
    }

    public String toString() {
      return "leaf" + n;
    }
  }

  static class Counted implements Serializable {
    String s = "x";
    transient List<String> cache = new ArrayList<>();

    public String toString() {
      return s + cache;
    }
  }

  static Object make(String k) {
    return switch (k) {
      case "immutableList" -> ImmutableList.of(1L, 2L);
      case "immutableListOfPlain" -> ImmutableList.of(new Leaf(1), new Leaf(2));
      case "immutableMap" -> ImmutableMap.of("a", new Leaf(1), "b", new Leaf(2));
      case "multimap" -> {
        Multimap<String, Integer> m = ArrayListMultimap.create();
        m.put("a", 1);
        m.put("a", 2);
        yield m;
      }
      case "multimapOfPlain" -> {
        Multimap<String, Leaf> m = ArrayListMultimap.create();
        m.put("a", new Leaf(1));
        yield m;
      }
      case "table" -> {
        Table<String, String, Integer> t = HashBasedTable.create();
        t.put("r", "c", 1);
        yield t;
      }
      case "range" -> Range.closedOpen(1, 5);
      case "unmodifiable" -> Collections.unmodifiableList(new ArrayList<>(List.of(new Leaf(3))));
      case "subList" -> new ArrayList<>(List.of(1, 2, 3)).subList(0, 2);
      case "keySet" -> new HashMap<>(Map.of("k", 1)).keySet();
      case "optional" -> java.util.Optional.of(new Leaf(4));
      case "byteBuffer" -> ByteBuffer.wrap(new byte[] {1, 2, 3});
      case "mapEntry" -> new HashMap<>(Map.of("k", 1)).entrySet().iterator().next();
      case "entryOf" -> Map.entry("k", 1);
      case "decimal" -> new BigDecimal("1.2300");
      case "time" ->
          new ArrayList<>(
              List.of(
                  LocalDate.of(2020, 2, 29),
                  Duration.ofMillis(5),
                  OffsetDateTime.parse("2020-01-01T00:00+02:00")));
      case "timestamp" -> {
        java.sql.Timestamp t = new java.sql.Timestamp(0);
        t.setNanos(123456789);
        yield t;
      }
      case "atomic" -> new AtomicLong(7);
      case "bitSet" -> {
        BitSet b = new BitSet();
        b.set(70);
        yield b;
      }
      case "priorityQueue" -> {
        PriorityQueue<Integer> q = new PriorityQueue<>(Comparator.reverseOrder());
        q.add(1);
        q.add(9);
        yield q;
      }
      case "pattern" -> java.util.regex.Pattern.compile("a+");
      case "charset" -> java.nio.charset.StandardCharsets.UTF_8;
      case "transientInit" -> new Counted();
      default -> throw new IllegalArgumentException(k);
    };
  }

  static String show(Object o) {
    return o instanceof java.sql.Timestamp t ? "" + t.getNanos() : String.valueOf(o);
  }

  public static void main(String[] a) {
    try (JavaSparkContext sc =
        new JavaSparkContext(
            new SparkConf()
                .setMaster(a[0])
                .setAppName("x")
                .set("spark.task.maxFailures", "1")
                .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer"))) {
      for (String k :
          "immutableList immutableListOfPlain immutableMap multimap multimapOfPlain table range unmodifiable subList keySet optional byteBuffer mapEntry entryOf decimal time timestamp atomic bitSet priorityQueue pattern charset transientInit"
              .split(" ")) {
        step(
            k + " in plain",
            () ->
                sc.parallelize(List.of(1), 1)
                    .map(i -> new Plain(make(k)))
                    .repartition(1)
                    .map(p -> show(p.held))
                    .collect());
        step(
            k + " in serializable",
            () ->
                sc.parallelize(List.of(1), 1)
                    .map(i -> new Ser(make(k)))
                    .repartition(1)
                    .map(p -> show(p.held))
                    .collect());
      }
    }
  }

  static void step(String name, java.util.concurrent.Callable<Object> body) {
    try {
      System.out.println(name + ": " + body.call());
    } catch (Throwable e) {
      e.printStackTrace();
      Throwable r = e;
      while (r.getCause() != null) {
        r = r.getCause();
      }
      System.out.println(
          name
              + ": FAILED "
              + String.valueOf(e).lines().findFirst().get()
              + (r == e ? "" : " <- " + String.valueOf(r).lines().findFirst().get()));
    }
  }
}
