import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.stream.*;
import org.apache.spark.*;
import org.apache.spark.api.java.*;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/**
 * Everyday mistakes: each has to fail in a way the job can catch and a person can act on, and leave
 * the context usable.
 */
public class Mistakes {
  interface Step {
    void run() throws Exception;
  }

  static class Connection {}

  static class BadRow extends Exception {
    final int row;

    BadRow(int row, Throwable cause) {
      super("bad row " + row, cause);
      this.row = row;
    }
  }

  Function<Integer, Integer> capturingThis() {
    return i -> i + hashCode();
  }

  public static void main(String[] args) throws Exception {
    Path root = Path.of(args[1]);
    fails(
        "bad master URL",
        () -> new JavaSparkContext(new SparkConf().setMaster("locl[2]").setAppName("x")),
        "locl[2]");
    fails("no master", () -> new JavaSparkContext(new SparkConf(false).setAppName("x")), "master");
    fails(
        "missing setting", () -> new SparkConf().get("spark.orders.absent"), "spark.orders.absent");
    fails("null setting", () -> new SparkConf().set("spark.orders.day", null));
    fails(
        "setting that is not a number",
        () -> new SparkConf().set("spark.orders.n", "ten").getInt("spark.orders.n", 1),
        "ten");

    SparkConf conf =
        new SparkConf()
            .setMaster(args[0])
            .setAppName("mistakes")
            .set("spark.driver.maxResultSize", "4m");
    JavaSparkContext sc = new JavaSparkContext(conf);
    JavaRDD<Integer> four = sc.parallelize(List.of(1, 2, 3, 4), 2);

    Connection connection = new Connection();
    fails(
        "closure holds a connection",
        () -> four.map(i -> connection.hashCode()).count(),
        "Task not serializable",
        "Mistakes$Connection");
    causedBy(
        "closure holds this",
        () -> four.map(new Mistakes().capturingThis()).count(),
        NotSerializableException.class);
    causedBy(
        "closure holds the context",
        () -> four.foreach(i -> sc.parallelize(List.of(i))),
        NotSerializableException.class);
    causedBy(
        "comparator is not serializable",
        () -> four.max(Comparator.comparing(i -> -i)),
        NotSerializableException.class);
    fails(
        "result is not serializable",
        () -> four.map(i -> new Connection()).collect(),
        "Mistakes$Connection");
    fails(
        "shuffled value is not serializable",
        () -> four.mapToPair(i -> new Tuple2<>(i, new Connection())).groupByKey().count(),
        "Mistakes$Connection");
    check(
        "such values are fine inside one stage",
        () -> four.map(i -> new Connection()).map(c -> 1).count());
    check("and in a memory cache", () -> four.map(i -> new Connection()).cache().count());
    fails("RDD used inside a task", () -> four.map(i -> four.count()).collect());

    JavaRDD<Integer> broken = four.map(i -> Integer.parseInt(i == 3 ? "three" : "1"));
    fails("exception in a task", broken::count, "NumberFormatException", "three");
    causedBy("its cause", broken::collect, NumberFormatException.class);
    causedBy(
        "exception before a shuffle", () -> broken.distinct().count(), NumberFormatException.class);
    causedBy(
        "exception after a shuffle",
        () ->
            four.keyBy(i -> 0)
                .reduceByKey((a, b) -> a + b)
                .mapValues(sum -> 1 / (sum - 10))
                .collect(),
        ArithmeticException.class);
    causedBy(
        "Error in a task",
        () ->
            four.foreach(
                i -> {
                  throw new AssertionError("invariant");
                }),
        AssertionError.class);
    check(
        "own checked exception arrives whole",
        () -> {
          BadRow bad =
              (BadRow)
                  thrown(
                          () ->
                              four.foreach(
                                  i -> {
                                    if (i == 4) {
                                      throw new BadRow(i, new EOFException("cut short"));
                                    }
                                  }))
                      .getCause();
          return bad.row
              + ", "
              + bad.getCause()
              + ", stack names the job's class "
              + bad.getStackTrace()[0].getClassName().equals("Mistakes");
        });
    check(
        "a failed task adds nothing to an accumulator",
        () -> {
          LongAccumulator rows = sc.sc().longAccumulator();
          thrown(
              () ->
                  four.coalesce(1)
                      .foreach(
                          i -> {
                            rows.add(1);
                            if (i == 4) {
                              throw new IOException("full");
                            }
                          }));
          return rows.value();
        });
    fails(
        "result over maxResultSize",
        () ->
            four.map(
                    i -> {
                      byte[] b = new byte[3 << 20];
                      new Random(i).nextBytes(b);
                      return b;
                    })
                .collect(),
        "spark.driver.maxResultSize");

    fails("first of nothing", () -> four.filter(i -> false).first());
    fails("reduce of nothing", () -> four.filter(i -> false).reduce(Integer::sum));
    fails("no slices", () -> sc.parallelize(List.of(1), 0).count());
    fails("repartition(0)", () -> four.repartition(0).count());
    fails("negative sample fraction", () -> four.sample(false, -0.5).count());
    fails("zip of unequal partition counts", () -> four.zip(four.coalesce(1)).count());
    fails("zip of unequal lengths", () -> four.zip(four.filter(i -> i > 1)).count());
    check(
        "sort by a key that is not Comparable ends in ClassCastException",
        () ->
            chain(thrown(() -> four.keyBy(i -> new Tuple2<>(i, i)).sortByKey().collect()))
                .anyMatch(ClassCastException.class::isInstance));
    fails("checkpoint without a folder", () -> four.map(i -> i).checkpoint());
    Broadcast<String> gone = sc.broadcast("x");
    gone.destroy();
    fails("destroyed broadcast", gone::value, "destroyed");

    String absent = root.resolve("absent.csv").toString(),
        taken = root.resolve("taken").toString(),
        partial = root.resolve("partial").toString();
    check(
        "missing input, before an action",
        () -> thrown(() -> sc.textFile(absent).map(String::length)) == null);
    ioFails("missing input", () -> sc.textFile(absent).count(), absent);
    ioFails("missing whole files", () -> sc.wholeTextFiles(absent).count(), absent);
    ioFails("glob without a match", () -> sc.textFile(root + "/*.tsv").count(), "*.tsv");
    four.saveAsTextFile(taken);
    ioFails("one of two inputs missing", () -> sc.textFile(taken + "," + absent).count(), absent);
    ioFails("existing output", () -> four.map(i -> -i).saveAsTextFile(taken), taken);
    check("existing output is untouched", () -> sorted(sc.textFile(taken).collect()));
    causedBy("save that fails", () -> broken.saveAsTextFile(partial), NumberFormatException.class);
    check(
        "a failed save is not marked as a success",
        () -> !Files.exists(Path.of(partial, "_SUCCESS")));
    Path notGzip = Files.writeString(root.resolve("plain.gz"), "this is not compressed\n");
    causedBy("corrupt gzip", () -> sc.textFile(notGzip.toString()).count(), IOException.class);

    check(
        "context still works",
        () -> four.reduce(Integer::sum) + ", stopped " + sc.sc().isStopped());
    sc.stop();
    check("stopped", () -> sc.sc().isStopped());
    check("stopping twice is harmless", () -> thrown(sc::close) == null);
    fails("new RDD on a stopped context", () -> sc.parallelize(List.of(1), 1), "stopped");
    fails("action on a stopped context", four::count);
    try (JavaSparkContext next = new JavaSparkContext("local", "again")) {
      check("a new context after stop", () -> next.parallelize(List.of(1, 2)).count());
    }
  }

  static Throwable thrown(Step step) {
    try {
      step.run();
      return null;
    } catch (Exception e) {
      return e;
    }
  }

  static Stream<Throwable> chain(Throwable top) {
    return Stream.iterate(top, Objects::nonNull, Throwable::getCause);
  }

  /** The class a catch clause would name: SparkException or the nearest JDK class. */
  static String kind(Throwable e) {
    if (e == null) {
      return "no exception";
    }
    Class<?> type = e.getClass();
    while (type != SparkException.class && !type.getName().startsWith("java.")) {
      type = type.getSuperclass();
    }
    return type.getSimpleName();
  }

  static void fails(String label, Step step, String... mentions) {
    check(
        label,
        () -> {
          Throwable e = thrown(step);
          return kind(e)
              + Stream.of(mentions)
                  .map(
                      word ->
                          ", mentions "
                              + word
                              + " "
                              + chain(e)
                                  .anyMatch(c -> String.valueOf(c.getMessage()).contains(word)))
                  .collect(Collectors.joining());
        });
  }

  static void causedBy(String label, Step step, Class<?> cause) {
    check(
        label,
        () -> {
          Throwable e = thrown(step);
          return kind(e)
              + ", caused by "
              + cause.getSimpleName()
              + " "
              + chain(e).anyMatch(cause::isInstance);
        });
  }

  static void ioFails(String label, Step step, String path) {
    check(
        label,
        () -> {
          Throwable e = thrown(step);
          return "IOException "
              + (e instanceof IOException)
              + ", names the path "
              + e.getMessage().contains(path);
        });
  }

  static List<String> sorted(List<String> items) {
    return items.stream().sorted().toList();
  }

  static void check(String label, Callable<Object> body) {
    try {
      System.out.println(label + ": " + body.call());
    } catch (Exception | LinkageError e) {
      System.out.println(label + ": UNEXPECTED " + e);
    }
  }
}
