package dev.firesteel.deploy;

import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function0;
import org.awaitility.core.ConditionFactory;
import scala.Tuple2;

/** Ways for a test to get at real executor processes. */
final class Executors {
  private Executors() {}

  static ConditionFactory patiently() {
    return await()
        .atMost(Duration.ofMinutes(2))
        .pollInterval(Duration.ofMillis(20))
        .dontCatchUncaughtExceptions();
  }

  static <T> T inTask(JavaSparkContext context, Function0<T> work) {
    return context.parallelize(List.of(0), 1).map(ignored -> work.call()).collect().get(0);
  }

  static long pid() {
    return ProcessHandle.current().pid();
  }

  /** The process ids of that many one-core executors, whose tasks wait for each other. */
  static List<Long> meet(JavaSparkContext context, int count, Path folder) throws IOException {
    String room = Files.createTempDirectory(folder, "meeting").toString();
    return context
        .parallelize(Collections.nCopies(count, 0), count)
        .map(
            ignored -> {
              Files.createFile(Path.of(room, Long.toString(pid())));
              Callable<Boolean> allThere = () -> Path.of(room).toFile().list().length >= count;
              patiently().until(allThere);
              return pid();
            })
        .collect();
  }

  /** Sums 1 to 4 by way of a shuffle. */
  static int shuffledSum(JavaSparkContext context) {
    return context
        .parallelize(List.of(1, 2, 3, 4), 4)
        .mapToPair(number -> new Tuple2<>(number % 2, number))
        .reduceByKey(Integer::sum, 2)
        .values()
        .reduce(Integer::sum);
  }

  static void freeze(long pid) throws IOException, InterruptedException {
    new ProcessBuilder("sh", "-c", "kill -STOP " + pid).start().waitFor();
  }

  /** An orphan that has ended may never be reaped in a container, and then has no command. */
  static boolean isRunning(long pid) {
    return ProcessHandle.of(pid).flatMap(process -> process.info().command()).isPresent();
  }

  /**
   * Settings for that many one-core executors, which start quickly and keep their files in the
   * folder.
   */
  static SparkConf smallCluster(int executors, Path folder) {
    return new SparkConf(false)
        .setMaster("local-cluster[" + executors + ",1,256]")
        .setAppName("faults")
        .set("spark.executor.memory", "200m")
        .set("spark.executor.defaultJavaOptions", "-XX:TieredStopAtLevel=1")
        .set("spark.local.dir", folder.resolve("local").toString());
  }

  static JavaRDD<Integer> numbers(JavaSparkContext context, int count, int slices) {
    return context.parallelize(IntStream.range(0, count).boxed().toList(), slices);
  }

  /** True for the first caller in any process. */
  static boolean isFirst(String marker) throws IOException {
    return new File(marker).createNewFile();
  }
}
