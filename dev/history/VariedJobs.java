import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Jobs with files, a join, a stage that is never reached, and a kill. Its argument is a folder. */
public final class VariedJobs {
  public static void main(String[] arguments) throws Exception {
    Path folder = Files.createTempDirectory(Path.of(arguments[0]), "data");
    Path input = folder.resolve("input");
    Files.write(input, IntStream.range(0, 5000).mapToObj(line -> "word" + line % 300).toList());
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf().setAppName("varied"))) {
      context.setJobGroup("words", "Counts and joins");
      JavaPairRDD<String, Integer> ones =
          context.textFile(input.toString(), 4).mapToPair(word -> new Tuple2<>(word, 1)).cache();
      JavaPairRDD<String, Integer> counts = ones.reduceByKey(Integer::sum, 3);
      counts.join(ones, 2).saveAsTextFile(folder.resolve("output").toString());
      counts.sortByKey().collect();
      context.clearJobGroup();
      try {
        counts.coalesce(1).mapValues(count -> count / 0).groupByKey(2).count();
      } catch (Exception expected) {
        System.out.println("A job failed, as it should.");
      }
      Path started = folder.resolve("started");
      String marker = started.toString();
      context.setJobGroup("endless", "Is killed", true);
      JavaFutureAction<Void> endless =
          context
              .parallelize(List.of(1), 1)
              .foreachAsync(
                  one -> {
                    Files.createFile(Path.of(marker));
                    Thread.sleep(Long.MAX_VALUE);
                  });
      while (!Files.exists(started)) {
        Thread.sleep(10);
      }
      endless.cancel(true);
      context.clearJobGroup();
      counts.count();
    }
  }
}
