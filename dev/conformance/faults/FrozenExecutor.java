// masters: local-cluster[2,1,1024]
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * An executor that holds map output stops dead with its sockets open, so only timeouts can reveal
 * the loss.
 */
public class FrozenExecutor {
  public static void main(String[] args) throws Exception {
    String folder = args[1];
    try {
      try (JavaSparkContext sc =
          Faults.start(
              args,
              "spark.network.timeout=10s",
              "spark.network.timeoutInterval=1s",
              "spark.executor.heartbeatInterval=1s")) {
        Faults.awaitExecutors(sc, folder, 2);
        Faults.report("total", () -> total(sc, folder));
        System.out.println(
            "executor froze and never woke: "
                + (Faults.marked(folder, "frozen") && !Faults.marked(folder, "woke")));
      }
      System.out.println("frozen executor gone after stop: " + Faults.died(folder, "frozen"));
    } finally {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    }
  }

  static long total(JavaSparkContext sc, String folder) {
    return Faults.numbers(sc, 200_000, 8)
        .mapToPair(
            n -> {
              if (n % 25_000 == 0) {
                Faults.mark(folder, "mapped-" + Faults.PID);
              }
              return new Tuple2<>(n % 1000, n);
            })
        .reduceByKey(Long::sum, 8)
        .values()
        .map(
            sum -> {
              boolean late = TaskContext.get().partitionId() >= 2;
              if (late
                  && Faults.marked(folder, "mapped-" + Faults.PID)
                  && Faults.mark(folder, "frozen")) {
                new ProcessBuilder("sh", "-c", "kill -STOP " + Faults.PID).start().waitFor();
                Thread.sleep(200);
                Faults.mark(folder, "woke");
              }
              return sum;
            })
        .reduce(Long::sum);
  }
}
