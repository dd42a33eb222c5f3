package dev.firesteel.deploy;

import static dev.firesteel.deploy.Executors.numbers;
import static dev.firesteel.deploy.Executors.patiently;
import static dev.firesteel.deploy.Executors.smallCluster;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** The one executor dies halfway through a job's last stage, and takes all shuffle output along. */
@Tag("slow")
class AfterALossTest {
  private static final int ROWS = 6_000;
  private static final int FATAL_PARTITION = 4;

  @TempDir Path folder;
  private JavaSparkContext context;

  @BeforeEach
  void start() {
    context = new JavaSparkContext(smallCluster(1, folder));
  }

  @AfterEach
  void stop() {
    context.stop();
    assertThat(folder.resolve("died")).exists();
  }

  /** The executor dies once, when the driver has the results of the partitions before. */
  private <T> JavaRDD<T> dyingHalfway(JavaRDD<T> rdd) {
    File due = folder.resolve("due").toFile();
    String died = folder.resolve("died").toString();
    context
        .sc()
        .addSparkListener(
            new SparkListener() {
              @Override
              public void onTaskStart(SparkListenerTaskStart start) {
                if (start.taskInfo().partitionId() == FATAL_PARTITION) {
                  due.mkdir();
                }
              }
            });
    return rdd.mapPartitions(
        records -> {
          if (TaskContext.getPartitionId() == FATAL_PARTITION && Executors.isFirst(died)) {
            patiently().until(due::exists);
            Runtime.getRuntime().halt(9);
          }
          return records;
        });
  }

  private JavaRDD<Integer> dealtAtRandom(JavaRDD<Integer> rdd, int partitions) {
    return rdd.mapToPair(n -> new Tuple2<>(ThreadLocalRandom.current().nextInt(), n))
        .partitionBy(new HashPartitioner(partitions))
        .values();
  }

  private static List<Integer> allRows() {
    return IntStream.range(0, ROWS).boxed().toList();
  }

  @Test
  void randomKeysLoseAndRepeatNoRowAndAccumulatorsCountEachOnce() {
    LongAccumulator all = context.sc().longAccumulator();
    JavaRDD<Integer> counted =
        dealtAtRandom(numbers(context, ROWS, 3), FATAL_PARTITION)
            .map(
                n -> {
                  all.add(1);
                  return n;
                });
    JavaRDD<Integer> rows = dealtAtRandom(counted, 8);

    assertThat(dyingHalfway(rows).collect().stream().sorted().toList()).isEqualTo(allRows());
    assertThat(all.value()).isEqualTo(ROWS);
  }

  @Test
  void foreachOverRandomKeysFailsAndSaysWhy() {
    JavaRDD<Integer> rows = dyingHalfway(dealtAtRandom(numbers(context, ROWS, 3), 8));

    assertThatThrownBy(() -> rows.foreach(n -> {}))
        .isInstanceOf(SparkException.class)
        .hasMessageContainingAll("effects outside the job", "came out different", "checkpoint");
    assertThat(rows.count()).isEqualTo(ROWS);
  }

  @Test
  void indexesAndSamplesAreWhatTheyWereBefore() {
    JavaRDD<Tuple2<Integer, Long>> indexed =
        numbers(context, ROWS, 3).repartition(8).zipWithIndex().map(pair -> pair);
    JavaRDD<Tuple2<Integer, Long>> sample = indexed.sample(false, 0.5);
    assertThat(indexed.map(pair -> pair._2().intValue()).collect()).isEqualTo(allRows());
    List<Tuple2<Integer, Long>> before = sample.collect();

    assertThat(dyingHalfway(sample).collect())
        .hasSizeBetween(ROWS / 3, 2 * ROWS / 3)
        .isEqualTo(before);
  }

  @Test
  void indexesOverRandomKeysAreRefusedRatherThanRepeated() {
    JavaRDD<Long> indexes = dealtAtRandom(numbers(context, ROWS, 3), 8).zipWithIndex().values();

    assertThatThrownBy(dyingHalfway(indexes)::collect)
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("zipWithIndex");
  }
}
