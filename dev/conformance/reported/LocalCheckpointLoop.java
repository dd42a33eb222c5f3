import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/**
 * An iteration that cuts its lineage with localCheckpoint, and frees the last round's broadcast and
 * RDD.
 */
public class LocalCheckpointLoop {
  static Object loop(JavaSparkContext sc, int rounds, boolean destroy, boolean shuffle) {
    JavaPairRDD<Integer, Long> state =
        sc.parallelizePairs(List.of(new Tuple2<>(0, 0L), new Tuple2<>(1, 0L)), 2);
    Broadcast<Long> earlier = null;
    for (int i = 1; i <= rounds; i++) {
      Broadcast<Long> gain = sc.broadcast((long) i);
      JavaPairRDD<Integer, Long> next =
          state.mapToPair(t -> new Tuple2<>(t._1(), t._2() + gain.value()));
      if (shuffle) {
        next = next.reduceByKey(Long::sum, 2);
      }
      next.rdd().localCheckpoint();
      next.count();
      if (earlier != null) {
        if (destroy) {
          earlier.destroy();
        } else {
          earlier.unpersist();
        }
      }
      earlier = gain;
      state.unpersist();
      state = next;
    }
    return sorted(state.values().collect());
  }

  public static void main(String[] a) {
    try (JavaSparkContext sc =
        new JavaSparkContext(
            new SparkConf().setMaster(a[0]).setAppName("x").set("spark.task.maxFailures", "1"))) {
      sc.setLogLevel("ERROR");
      step("destroy, 2 rounds", () -> loop(sc, 2, true, false));
      step("destroy, 3 rounds with a shuffle", () -> loop(sc, 3, true, true));
      step("unpersist, 200 rounds", () -> loop(sc, 200, false, false));
      step("unpersist, 100 rounds with a shuffle", () -> loop(sc, 100, false, true));
    }
  }

  static void step(String name, java.util.concurrent.Callable<Object> body) {
    try {
      System.out.println(name + ": " + body.call());
    } catch (Throwable e) {
      e.printStackTrace();
      Throwable r = e;
      while (r.getCause() != null) {
        r = r.getCause();
      }
      System.out.println(
          name
              + ": FAILED "
              + String.valueOf(e).lines().findFirst().get()
              + (r == e ? "" : " <- " + String.valueOf(r).lines().findFirst().get()));
    }
  }

  static <T extends Comparable<T>> List<T> sorted(Collection<T> c) {
    List<T> l = new ArrayList<>(c);
    Collections.sort(l);
    return l;
  }
}
