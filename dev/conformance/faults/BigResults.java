// masters: local[2] local-cluster[2,1,1024]
import java.util.Arrays;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * Results over spark.driver.maxResultSize are refused by name, while one 200 MB record within it
 * gets through.
 */
public class BigResults {
  static final int MB = 1 << 20;

  public static void main(String[] args) {
    try (JavaSparkContext sc = Faults.start(args, "spark.driver.maxResultSize=32m")) {
      Faults.report("2 GB in 250 results", () -> collect(sc, 250, 8 * MB));
      Faults.report("48 MB in one result", () -> collect(sc, 1, 48 * MB));
      Faults.report("24 MB afterwards", () -> collect(sc, 3, 8 * MB));
    }
    try (JavaSparkContext sc = Faults.start(args)) {
      int wanted = Arrays.hashCode(Faults.noise(0, 200 * MB));
      JavaRDD<byte[]> record = Faults.numbers(sc, 1, 1).map(n -> Faults.noise(n, 200 * MB));
      Faults.report(
          "200 MB record shuffled intact",
          () ->
              wanted
                  == record
                      .mapToPair(bytes -> new Tuple2<>("key", bytes))
                      .reduceByKey((left, right) -> left, 2)
                      .map(row -> Arrays.hashCode(row._2()))
                      .reduce(Integer::sum));
      Faults.report(
          "200 MB record stored on disk intact",
          () -> {
            JavaRDD<byte[]> stored = record.map(bytes -> bytes).persist(StorageLevel.DISK_ONLY());
            return stored.count() == 1
                && wanted == stored.map(bytes -> Arrays.hashCode(bytes)).first();
          });
      Faults.report(
          "200 MB record collected intact",
          () -> wanted == Arrays.hashCode(record.collect().get(0)));
    }
  }

  static String collect(JavaSparkContext sc, int parts, int bytesEach) {
    try {
      return Faults.numbers(sc, parts, parts).map(n -> Faults.noise(n, bytesEach)).collect().size()
          + " records collected";
    } catch (Exception e) {
      boolean clear =
          e instanceof SparkException && e.getMessage().contains("spark.driver.maxResultSize");
      return clear ? "refused, naming the setting" : e.toString();
    }
  }
}
