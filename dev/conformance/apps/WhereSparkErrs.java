import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * Cases that Spark gets wrong or refuses. The expected output is the right answer, so this fails
 * with --spark.
 */
public final class WhereSparkErrs {
  record Shift(DayOfWeek day, int team) implements Serializable {}

  public static void main(String[] args) throws Exception {
    Path folder = Path.of(args[1]);
    String latin1 =
        Files.write(folder.resolve("names.txt"), "José\nJosè\n".getBytes(ISO_8859_1)).toString();
    String marked = Files.writeString(folder.resolve("marked.txt"), "\ufeffid").toString();
    SparkConf conf = new SparkConf().setMaster(args[0]).setAppName("better");
    try (JavaSparkContext sc = new JavaSparkContext(conf)) {
      JavaRDD<Integer> numbers =
          sc.parallelize(new ArrayList<>(IntStream.range(0, 700).boxed().toList()), 20)
              .map(
                  n -> {
                    Thread.sleep(3);
                    return n;
                  });
      check("enum keys", () -> numbers.keyBy(n -> day(n)).groupByKey(5).count());
      check(
          "enums in tuple keys",
          () -> numbers.map(n -> new Tuple2<>(day(n), n % 2)).distinct(5).count());
      check(
          "enums in record keys are right, or refused by name",
          () -> {
            try {
              return numbers.map(n -> new Shift(day(n), n % 2)).distinct(5).count() == 14;
            } catch (Exception e) {
              return String.valueOf(e.getMessage()).contains("Shift");
            }
          });
      check(
          "1, 1L and 1.0 as keys",
          () ->
              sc.<Object>parallelize(List.of(1, 1L, 1.0), 1)
                  .mapToPair(key -> new Tuple2<>(key, 1))
                  .reduceByKey(Integer::sum)
                  .count());
      refused(
          "array keys",
          "array",
          () ->
              numbers
                  .mapToPair(n -> new Tuple2<>(new byte[] {1}, n))
                  .reduceByKey(Integer::sum)
                  .count());

      JavaPairRDD<Double, String> left =
          sc.parallelizePairs(List.of(new Tuple2<>(Double.NaN, "left")));
      check("lookup of NaN", () -> left.lookup(Double.NaN));
      check(
          "checkpoint after an action",
          () -> {
            sc.setCheckpointDir(folder.resolve("checkpoints").toString());
            JavaRDD<Integer> used = sc.parallelize(List.of(1, 2)).map(n -> n + 1);
            used.count();
            used.checkpoint();
            used.count();
            return used.isCheckpointed();
          });

      refused("bytes that are not UTF-8", "names.txt", () -> sc.textFile(latin1).collect());
      check(
          "length of a whole file with a BOM",
          () -> sc.wholeTextFiles(marked).values().first().length());
      check(
          "a second context, set to Latin-1",
          () -> {
            try (JavaSparkContext other =
                new JavaSparkContext(
                    conf.clone()
                        .setMaster("local")
                        .set("spark.firesteel.text.encoding", "ISO-8859-1"))) {
              return other.textFile(latin1).collect().equals(List.of("José", "Josè"));
            }
          });
      check("the first context goes on", numbers::count);
    }
  }

  private static DayOfWeek day(int n) {
    return DayOfWeek.of(1 + n % 7);
  }

  private static void check(String label, Callable<Object> job) {
    try {
      System.out.println(label + ": " + job.call());
    } catch (Exception e) {
      System.out.println(label + ": " + e.getClass().getSimpleName());
    }
  }

  private static void refused(String label, String word, Callable<Object> job) {
    try {
      job.call();
      System.out.println(label + ": accepted");
    } catch (Exception e) {
      System.out.println(
          label
              + ": refused, mentions "
              + word
              + " "
              + String.valueOf(e.getMessage()).contains(word));
    }
  }
}
