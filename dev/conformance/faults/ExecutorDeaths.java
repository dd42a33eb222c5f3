// masters: local-cluster[2,1,1024]
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/**
 * Executors die in a map stage, in a reduce stage and holding cached blocks, and are replaced each
 * time.
 */
public class ExecutorDeaths {
  static final long ROWS = 200_000;

  public static void main(String[] args) throws Exception {
    String folder = args[1];
    try (JavaSparkContext sc = Faults.start(args)) {
      Faults.awaitExecutors(sc, folder, 2);
      Faults.report("map stage, sums right", () -> inMapStage(sc, folder));
      Faults.report("executor died", () -> Faults.died(folder, "map"));
      Faults.awaitExecutors(sc, folder, 2);
      Faults.report("reduce stage, sums right", () -> inReduceStage(sc, folder));
      Faults.report("executor died after writing map output", () -> Faults.died(folder, "reduce"));
      Faults.awaitExecutors(sc, folder, 2);
      Faults.report("cached blocks", () -> holdingCache(sc, folder));
      Faults.report("executor died holding cached blocks", () -> Faults.died(folder, "cache"));
    }
  }

  static boolean inMapStage(JavaSparkContext sc, String folder) {
    return right(
        Faults.numbers(sc, ROWS, 8)
            .mapToPair(
                n -> {
                  if (n == 137_500) {
                    Faults.dieOnce(folder, "map");
                  }
                  return new Tuple2<>(n % 1000, n);
                })
            .reduceByKey(Long::sum, 4));
  }

  static boolean inReduceStage(JavaSparkContext sc, String folder) {
    return right(
        noteExecutors(Faults.numbers(sc, ROWS, 8), folder, "mapped-")
            .mapToPair(n -> new Tuple2<>(n % 1000, n))
            .reduceByKey(Long::sum, 8)
            .mapValues(
                sum -> {
                  boolean late = TaskContext.get().partitionId() >= 3;
                  if (late && Faults.marked(folder, "mapped-" + Faults.PID)) {
                    Faults.dieOnce(folder, "reduce");
                  }
                  return sum;
                }));
  }

  static String holdingCache(JavaSparkContext sc, String folder) {
    JavaRDD<Long> cached = noteExecutors(Faults.numbers(sc, ROWS, 8), folder, "cached-").cache();
    long before = cached.count();
    LongAccumulator seen = sc.sc().longAccumulator();
    cached.foreach(
        n -> {
          seen.add(1);
          if (n % 25_000 == 20_000 && Faults.marked(folder, "cached-" + Faults.PID)) {
            Faults.dieOnce(folder, "cache");
          }
        });
    return before
        + " rows before, "
        + seen.value()
        + " accumulated, sum after "
        + cached.reduce(Long::sum);
  }

  static JavaRDD<Long> noteExecutors(JavaRDD<Long> rows, String folder, String prefix) {
    return rows.mapPartitions(
        part -> {
          Faults.mark(folder, prefix + Faults.PID);
          return part;
        });
  }

  static boolean right(JavaPairRDD<Long, Long> sums) {
    Map<Long, Long> wanted = new HashMap<>();
    LongStream.range(0, ROWS).forEach(n -> wanted.merge(n % 1000, n, Long::sum));
    return sums.collect().stream().allMatch(pair -> pair._2().equals(wanted.remove(pair._1())))
        && wanted.isEmpty();
  }
}
