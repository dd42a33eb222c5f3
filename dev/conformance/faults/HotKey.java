// masters: local-cluster[2,1,512]
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * One key has more values than an executor's heap holds, and the program only ever streams through
 * them.
 */
public class HotKey {
  static final long ROWS = 200_000;
  static final int WIDTH = 4000;

  public static void main(String[] args) {
    try (JavaSparkContext sc =
        Faults.start(args, "spark.executor.memory=512m", "spark.task.maxFailures=1")) {
      long heap = Faults.numbers(sc, 1, 1).map(n -> Runtime.getRuntime().maxMemory()).first();
      System.out.println(
          "hot key exceeds the heap: "
              + (LongStream.range(0, ROWS).filter(n -> key(n) == 0).count() * WIDTH > heap));
      JavaPairRDD<Long, byte[]> rows =
          Faults.numbers(sc, ROWS, 8).mapToPair(n -> new Tuple2<>(key(n), Faults.noise(n, WIDTH)));
      JavaPairRDD<Long, Long> weights =
          sc.parallelize(List.of(0L, 1L, 2L, 3L), 2).mapToPair(key -> new Tuple2<>(key, key + 1));
      long wanted =
          LongStream.range(0, ROWS)
              .map(n -> (key(n) + 1) * Arrays.hashCode(Faults.noise(n, WIDTH)))
              .sum();

      Faults.report(
          "groupByKey right",
          () ->
              wanted
                  == rows.groupByKey(4)
                      .map(
                          group -> {
                            long digest = 0;
                            for (byte[] value : group._2()) {
                              digest += (group._1() + 1) * Arrays.hashCode(value);
                            }
                            return digest;
                          })
                      .reduce(Long::sum));
      Faults.report(
          "join right",
          () ->
              wanted
                  == rows.join(weights, 4)
                      .values()
                      .map(pair -> pair._2() * Arrays.hashCode(pair._1()))
                      .reduce(Long::sum));
      Faults.report(
          "join with the hot side second right",
          () ->
              wanted
                  == weights
                      .join(rows, 4)
                      .values()
                      .map(pair -> pair._1() * Arrays.hashCode(pair._2()))
                      .reduce(Long::sum));
    }
  }

  static long key(long n) {
    return n % 10 == 0 ? 1 + n % 3 : 0;
  }
}
