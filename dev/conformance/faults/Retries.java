// masters: local[2,3] local-cluster[2,1,1024]
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/**
 * A task gets exactly three attempts, and the failed ones leave nothing in accumulators, caches or
 * shuffles.
 */
public class Retries {
  public static void main(String[] args) throws Exception {
    String folder = args[1];
    String[] settings =
        args[0].startsWith("local-cluster")
            ? new String[] {"spark.task.maxFailures=3"}
            : new String[0];
    try (JavaSparkContext sc = Faults.start(args, settings)) {
      LongAccumulator inAction = sc.sc().longAccumulator();
      Faults.numbers(sc, 1000, 4)
          .foreach(
              n -> {
                inAction.add(n);
                if (n == 400) {
                  failAttempts(folder, "action", 2);
                }
              });
      System.out.println("accumulated in an action: " + inAction.value());
      System.out.println("attempts: " + attempts(folder, "action"));

      LongAccumulator inMap = sc.sc().longAccumulator();
      var sums =
          Faults.numbers(sc, 1000, 4)
              .mapToPair(
                  n -> {
                    inMap.add(1);
                    if (n == 900) {
                      failAttempts(folder, "map", 2);
                    }
                    return new Tuple2<>(n % 3, n);
                  })
              .cache()
              .reduceByKey(Long::sum, 2);
      System.out.println("sums: " + new TreeMap<>(sums.collectAsMap()));
      System.out.println("accumulated in a map stage: " + inMap.value());
      System.out.println("attempts: " + attempts(folder, "map"));

      try {
        Faults.numbers(sc, 1000, 4)
            .foreach(
                n -> {
                  if (n == 600) {
                    failAttempts(folder, "hopeless", Integer.MAX_VALUE);
                  }
                });
      } catch (Exception e) {
        System.out.println(
            "hopeless job refused: " + (e instanceof SparkException) + ", cause " + e.getCause());
      }
      System.out.println("attempts: " + attempts(folder, "hopeless"));
      System.out.println("next job: " + Faults.numbers(sc, 1000, 4).count());
    }
  }

  static void failAttempts(String folder, String name, int failures) throws IOException {
    int attempt = TaskContext.get().attemptNumber();
    Faults.mark(folder, name + "-" + attempt);
    if (attempt < failures) {
      throw new IllegalStateException("attempt " + attempt);
    }
  }

  static List<String> attempts(String folder, String name) throws IOException {
    return Faults.names(Path.of(folder)).stream()
        .filter(file -> file.startsWith(name + "-"))
        .toList();
  }
}
