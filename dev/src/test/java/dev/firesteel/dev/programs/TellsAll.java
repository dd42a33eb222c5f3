package dev.firesteel.dev.programs;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * Shuffles a record, and prints all that its driver and its tasks can see of their surroundings.
 * Given a file, it writes its id, port and pages' address there, and stays until the file is gone.
 */
public final class TellsAll {
  public static final String RECORD = "Ada is overdrawn";

  private TellsAll() {}

  public static void main(String[] args) throws Exception {
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
      System.out.println(
          context
              .parallelize(List.of(RECORD, RECORD, RECORD, RECORD), 4)
              .mapToPair(record -> new Tuple2<>(record, tell()))
              .reduceByKey(Integer::sum)
              .collect());
      tell();
      SparkConf conf = context.getConf();
      System.out.println(Arrays.toString(conf.getAll()));
      if (args.length > 0) {
        Path file = Path.of(args[0]);
        String pages = context.sc().uiWebUrl().get();
        Files.write(file, List.of(conf.getAppId(), conf.get("spark.driver.port"), pages, "end"));
        while (Files.exists(file)) {
          Thread.sleep(50);
        }
      }
    }
  }

  private static int tell() {
    System.out.println("surroundings: " + System.getProperties() + System.getenv());
    return 1;
  }
}
