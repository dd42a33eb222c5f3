// masters: local-cluster[2,1,1024]
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * Shuffled rows are dealt out by repartition, and part of the deal is lost after some readers have
 * finished.
 */
public class RepartitionAfterLoss {
  static final int ROWS = 120_001;

  public static void main(String[] args) throws Exception {
    String folder = args[1];
    try (JavaSparkContext sc = Faults.start(args)) {
      Faults.awaitExecutors(sc, folder, 2);
      Faults.report(
          "read by a middle stage",
          () ->
              audit(
                  dealt(sc, folder, "middle")
                      .mapToPair(n -> new Tuple2<>(n, 0))
                      .partitionBy(new HashPartitioner(4))
                      .keys()
                      .collect()));
      Faults.report("executor died", () -> Faults.died(folder, "middle"));
      Faults.awaitExecutors(sc, folder, 2);
      Faults.report("read by the last stage", () -> audit(dealt(sc, folder, "last").collect()));
      Faults.report("executor died", () -> Faults.died(folder, "last"));
    }
  }

  static JavaRDD<Long> dealt(JavaSparkContext sc, String folder, String name) {
    return Faults.numbers(sc, ROWS, 7)
        .mapToPair(n -> new Tuple2<>(n % 997, n))
        .partitionBy(new HashPartitioner(6))
        .values()
        .mapPartitions(
            rows -> {
              Faults.mark(folder, name + "-dealer-" + Faults.PID);
              return rows;
            })
        .repartition(13)
        .mapPartitionsWithIndex(
            (part, rows) -> {
              if (part >= 7 && Faults.marked(folder, name + "-dealer-" + Faults.PID)) {
                Faults.dieOnce(folder, name);
              }
              return rows;
            },
            false);
  }

  static String audit(List<Long> rows) {
    long distinct = rows.stream().distinct().count();
    return (ROWS - distinct) + " lost, " + (rows.size() - distinct) + " duplicated";
  }
}
