package dev.firesteel.deploy;

import static dev.firesteel.deploy.Executors.numbers;
import static dev.firesteel.deploy.Executors.patiently;
import static dev.firesteel.deploy.Executors.smallCluster;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Executor processes that freeze, keep failing, or cannot write. */
@Tag("slow")
class TroubledExecutorsTest {
  @TempDir Path folder;

  private static void run(String... command) throws IOException, InterruptedException {
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
  }

  @Test
  void aCopyOvertakesAFrozenSaveAndTheOriginalChangesNothingWhenItWakes() throws Exception {
    Path output = folder.resolve("output");
    String frozen = folder.resolve("frozen").toString();
    SparkConf conf =
        smallCluster(2, folder)
            .set("spark.speculation", "true")
            .set("spark.speculation.quantile", "0.5");
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      Executors.meet(context, 2, folder);
      numbers(context, 200_000, 4)
          .map(
              n -> {
                if (n == 40_000 && Executors.isFirst(frozen)) {
                  Files.writeString(Path.of(frozen), Long.toString(Executors.pid()));
                  Executors.freeze(Executors.pid());
                  return -1;
                }
                return n;
              })
          .saveAsTextFile(output.toString());

      run("sh", "-c", "kill -CONT " + Long.parseLong(Files.readString(Path.of(frozen))));
      patiently()
          .until(
              () ->
                  Arrays.stream(context.statusTracker().getExecutorInfos())
                      .allMatch(executor -> executor.numRunningTasks() == 0));

      assertThat(output.toFile().list())
          .containsExactlyInAnyOrder(
              "_SUCCESS", "part-00000", "part-00001", "part-00002", "part-00003");
      assertThat(context.textFile(output.toString()).map(Integer::parseInt).collect())
          .isEqualTo(IntStream.range(0, 200_000).boxed().toList());
    }
  }

  @Test
  void anExecutorOnWhichTasksKeepFailingGetsNoMore() throws IOException {
    try (JavaSparkContext context =
        new JavaSparkContext(
            smallCluster(2, folder).set("spark.excludeOnFailure.enabled", "true"))) {
      List<Long> executors = Executors.meet(context, 2, folder);
      long broken = executors.get(0);
      JavaRDD<Integer> picky =
          numbers(context, 2, 2).map(n -> n / (Executors.pid() == broken ? 0 : 1));
      assertThat(picky.count() + picky.count()).isEqualTo(4);

      assertThat(numbers(context, 20, 20).map(n -> Executors.pid()).collect())
          .containsOnly(executors.get(1));
    }
  }

  /**
   * A limit on the size of the executor's files fails its writes as a full disk does, and takes no
   * privilege.
   */
  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskFailsTheJobClearlyAndLeavesNoOutput() throws Exception {
    Path output = folder.resolve("output");
    try (JavaSparkContext context =
        new JavaSparkContext(smallCluster(1, folder).set("spark.task.maxFailures", "2"))) {
      run(
          "prlimit",
          "--pid",
          Long.toString(Executors.inTask(context, Executors::pid)),
          "--fsize=1000000");
      JavaRDD<byte[]> noise =
          numbers(context, 3_000, 1)
              .map(
                  n -> {
                    byte[] bytes = new byte[100_000];
                    new SplittableRandom(n).nextBytes(bytes);
                    return bytes;
                  });

      assertThatThrownBy(() -> noise.repartition(2).count())
          .hasMessageContainingAll("File too large", "spark.local.dir");
      assertThatThrownBy(() -> noise.map(Arrays::toString).saveAsTextFile(output.toString()))
          .hasMessageContainingAll("Cannot write", output.toString(), "disk is full");
      assertThat(output).doesNotExist();
      assertThat(Executors.shuffledSum(context)).isEqualTo(10);
    }
  }

  @Test
  void ordersAndResultsFitTheSmallestLimitOnMessages() throws Exception {
    SparkConf conf =
        smallCluster(1, folder)
            .setMaster("local-cluster[1,30,256]")
            .set("spark.rpc.message.maxSize", "1");
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      // These wait for the executor to start, and are then all sent at once.
      byte[] captured = new byte[60_000];
      List<Future<List<Integer>>> jobs = new ArrayList<>();
      for (int i = 0; i < 30; i++) {
        jobs.add(numbers(context, 1, 1).map(n -> captured.length).collectAsync());
      }
      for (Future<List<Integer>> job : jobs) {
        assertThat(job.get()).containsExactly(captured.length);
      }
      for (int size : new int[] {(1 << 20) - 50, 1 << 19}) {
        assertThat(Executors.inTask(context, () -> new byte[size])).hasSize(size);
      }
    }
  }
}
