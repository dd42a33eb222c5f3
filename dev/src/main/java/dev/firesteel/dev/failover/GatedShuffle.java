package dev.firesteel.dev.failover;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * One shuffle job whose tasks stop at gates, so that a script can strike at a known moment. A task
 * leaves a file named {@code at-GATE-...} in the folder, and goes on once {@code open-GATE} exists.
 */
public final class GatedShuffle {
  private static final int MAP_TASKS = 8;
  private static final int REDUCE_TASKS = 12;
  private static final long RECORDS_PER_TASK = 100_000;
  private static final long KEYS = 30_011;

  private GatedShuffle() {}

  public static void main(String[] arguments) {
    String gates = arguments[0];
    List<Integer> tasks = IntStream.range(0, MAP_TASKS).boxed().toList();
    List<Tuple2<Long, Long>> sums;
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
      sums =
          context
              .parallelize(tasks, MAP_TASKS)
              .flatMapToPair(task -> pass(gates, "map", recordsOf(task)))
              .reduceByKey(Long::sum, REDUCE_TASKS)
              .mapPartitions(records -> pass(gates, "reduce", records))
              .mapPartitionsWithIndex(
                  (task, records) ->
                      task == REDUCE_TASKS - 1 ? pass(gates, "end", records) : records,
                  true)
              .collect();
    }
    Map<Long, Long> expected = new HashMap<>();
    for (int task : tasks) {
      recordsOf(task).forEachRemaining(pair -> expected.merge(pair._1(), pair._2(), Long::sum));
    }
    for (Tuple2<Long, Long> sum : sums) {
      if (!expected.remove(sum._1(), sum._2())) {
        throw new IllegalStateException("A wrong or repeated sum: " + sum);
      }
    }
    if (!expected.isEmpty()) {
      throw new IllegalStateException(expected.size() + " sums are missing.");
    }
    System.out.println("All " + sums.size() + " sums are right.");
  }

  private static Iterator<Tuple2<Long, Long>> recordsOf(int task) {
    return LongStream.range(task * RECORDS_PER_TASK, (task + 1) * RECORDS_PER_TASK)
        .mapToObj(number -> new Tuple2<>(number * number % KEYS, number))
        .iterator();
  }

  private static <T> T pass(String folder, String gate, T records)
      throws IOException, InterruptedException {
    long attempt = Objects.requireNonNull(TaskContext.get()).taskAttemptId();
    Files.writeString(Path.of(folder, "at-" + gate + "-" + attempt), "");
    while (!Files.exists(Path.of(folder, "open-" + gate))) {
      Thread.sleep(50);
    }
    return records;
  }
}
