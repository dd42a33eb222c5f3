import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Four jobs for an event log: a shuffle with a retried task, its reuse, a failure, and no tasks. */
public final class LoggedJobs {
  public static void main(String[] arguments) {
    SparkConf conf = new SparkConf().setAppName("logged jobs");
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      JavaRDD<Integer> sums =
          context
              .parallelize(List.of(1, 2, 3, 4, 5, 6), 3)
              .setName("numbers")
              .cache()
              .mapToPair(LoggedJobs::byParity)
              .reduceByKey(Integer::sum, 2)
              .values();
      sums.collect();
      sums.count();
      try {
        context.parallelize(List.of("three"), 1).map(Integer::parseInt).count();
      } catch (Exception expected) {
        System.out.println("The third job failed, as it should.");
      }
      context.emptyRDD().count();
    }
  }

  private static Tuple2<Integer, Integer> byParity(int number) {
    if (number == 6 && TaskContext.get().attemptNumber() == 0) {
      throw new IllegalStateException("a passing fault");
    }
    return new Tuple2<>(number % 2, number);
  }
}
