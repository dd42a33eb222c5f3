package dev.firesteel.deploy;

import static dev.firesteel.deploy.Executors.numbers;
import static dev.firesteel.deploy.Executors.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class DynamicAllocationTest {
  @TempDir Path folder;

  @Test
  void growsForABacklogKeepsShuffleOutputAndShrinksToNothingWithoutAFailure() throws IOException {
    SparkConf conf =
        Executors.smallCluster(3, folder)
            .set("spark.executor.cores", "1")
            .set("spark.task.maxFailures", "1")
            .set("spark.dynamicAllocation.enabled", "true")
            .set("spark.dynamicAllocation.maxExecutors", "2")
            .set("spark.dynamicAllocation.schedulerBacklogTimeout", "100ms")
            .set("spark.dynamicAllocation.executorIdleTimeout", "1s");
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      assertThat(ProcessHandle.current().children()).isEmpty();
      assertThat(Executors.meet(context, 2, folder)).doesNotHaveDuplicates();

      JavaRDD<Long> writer = numbers(context, 1, 1).map(n -> Executors.pid()).repartition(1);
      long holder = writer.first();
      patiently()
          .until(
              () ->
                  ProcessHandle.current()
                      .children()
                      .map(ProcessHandle::pid)
                      .toList()
                      .equals(List.of(holder)));
      patiently().during(Duration.ofSeconds(3)).until(() -> Executors.isRunning(holder));
      assertThat(writer.first()).isEqualTo(holder);

      writer = null;
      patiently()
          .pollInterval(Duration.ofMillis(500))
          .until(
              () -> {
                System.gc();
                return !Executors.isRunning(holder);
              });
      assertThat(Executors.shuffledSum(context)).isEqualTo(10);
    }
  }
}
