package dev.firesteel.deploy;

import static dev.firesteel.deploy.Executors.numbers;
import static dev.firesteel.deploy.Executors.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.deploy.TestCluster.Daemon;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** Executors leave in each way that is announced, and nothing that they made is made again. */
@Tag("slow")
class HandOverTest {
  private static final int MAPS = 8;
  private static final int ROWS = 200_000;
  private static final String FALLBACK = "spark.storage.decommission.fallbackStorage.path";

  @TempDir Path folder;

  /** Each computation of a partition leaves a file in the named folder. */
  private JavaRDD<Integer> counted(JavaSparkContext context, String name) throws IOException {
    String runs = Files.createDirectory(folder.resolve(name)).toString();
    return numbers(context, ROWS, MAPS)
        .mapPartitions(
            rows -> {
              Files.createTempFile(Path.of(runs), "", "");
              return rows;
            });
  }

  private List<Path> filesIn(String name) throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve(name))) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  private static JavaRDD<Integer> shuffled(JavaRDD<Integer> rows) {
    return rows.mapToPair(n -> new Tuple2<>(n, n)).partitionBy(new HashPartitioner(5)).values();
  }

  private static void assertComplete(JavaRDD<Integer> rows) {
    assertThat(rows.collect().stream().sorted().toList())
        .isEqualTo(IntStream.range(0, ROWS).boxed().toList());
  }

  /** Runs the map stage, and of the reducers no more than the first row of one. */
  private static JavaRDD<Integer> afterItsMapStage(JavaRDD<Integer> rows) {
    JavaRDD<Integer> reducers = shuffled(rows);
    assertThat(reducers.first()).isZero();
    return reducers;
  }

  private static void awaitEndOf(List<Long> executors) {
    patiently().until(() -> executors.stream().noneMatch(Executors::isRunning));
  }

  private static void signal(String name, long pid) throws Exception {
    assertThat(new ProcessBuilder("bash", "-c", "kill -" + name + " " + pid).start().waitFor())
        .isZero();
  }

  @Test
  void everyExecutorIsDrainedAndReplacedBetweenTwoStages() throws Exception {
    try (TestCluster cluster = new TestCluster(folder)) {
      cluster.master();
      Daemon leaving = cluster.workerProcess(2);
      JavaSparkContext context =
          cluster.context(
              "spark.task.maxFailures", "1", "spark.firesteel.decommission.peerWait", "2m");
      List<Long> first = Executors.meet(context, 2, folder);
      JavaRDD<Integer> cached = counted(context, "cached").persist(StorageLevel.MEMORY_ONLY_SER());
      assertComplete(cached);
      JavaRDD<Integer> reducers = afterItsMapStage(counted(context, "maps"));

      leaving.process().destroy();
      cluster.worker(2);
      awaitEndOf(first);

      assertComplete(reducers);
      assertComplete(cached);
      assertThat(filesIn("maps")).hasSize(MAPS);
      assertThat(filesIn("cached")).hasSize(MAPS);
    }
  }

  @Test
  void signalledExecutorsLeaveTheirOutputInTheFallbackStorage() throws Exception {
    SparkConf conf =
        Executors.smallCluster(2, folder)
            .set("spark.decommission.enabled", "true")
            .set("spark.executor.decommission.signal", "USR1")
            .set(FALLBACK, folder.resolve("fall back").toString());
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      List<Long> first = Executors.meet(context, 2, folder);
      JavaRDD<Integer> reducers = afterItsMapStage(counted(context, "maps"));

      signal("USR1", first.get(0));
      signal("TERM", first.get(1));
      awaitEndOf(first);

      assertComplete(reducers);
      assertThat(filesIn("maps")).hasSize(MAPS);
      assertThat(filesIn("fall back")).isNotEmpty();
    }
    assertThat(folder.resolve("fall back")).isEmptyDirectory();
  }

  @Test
  void idleExecutorsAllGoAndTheFilesGoWithTheirShuffleOrRdd() throws Exception {
    SparkConf conf =
        Executors.smallCluster(2, folder)
            .set("spark.executor.cores", "1")
            .set("spark.dynamicAllocation.enabled", "true")
            .set("spark.dynamicAllocation.executorIdleTimeout", "1s")
            .set(FALLBACK, folder.resolve("fallback").toString());
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      JavaRDD<Integer> cached =
          counted(context, "cached").persist(StorageLevel.MEMORY_AND_DISK_SER());
      assertComplete(cached);
      JavaRDD<Integer> reducers = afterItsMapStage(counted(context, "maps"));
      patiently().until(() -> ProcessHandle.current().children().findAny().isEmpty());

      assertComplete(cached);
      assertThat(filesIn("cached")).hasSize(MAPS);

      assertComplete(reducers);
      assertThat(filesIn("maps")).hasSize(MAPS);
      assertThat(filesIn("fallback")).isNotEmpty();

      cached.unpersist();
      reducers = null;
      patiently()
          .pollInterval(Duration.ofMillis(500))
          .ignoreException(UncheckedIOException.class)
          .until(
              () -> {
                System.gc();
                return filesIn("fallback").isEmpty();
              });
    }
  }

  @Test
  void twoReplicasAreTwoAgainAfterALossAndAfterADrain() throws Exception {
    SparkConf conf = Executors.smallCluster(2, folder).set("spark.decommission.enabled", "true");
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      AtomicInteger removed = new AtomicInteger();
      context
          .sc()
          .addSparkListener(
              new SparkListener() {
                @Override
                public void onExecutorRemoved(SparkListenerExecutorRemoved event) {
                  removed.incrementAndGet();
                }
              });
      List<Long> first = Executors.meet(context, 2, folder);
      JavaRDD<Integer> once = numbers(context, ROWS, MAPS).persist(StorageLevel.DISK_ONLY());
      assertComplete(once);
      long oneCopy = storedBytes(context);
      once.unpersist(true);
      JavaRDD<Integer> cached = counted(context, "cached").persist(StorageLevel.DISK_ONLY_2());
      assertComplete(cached);
      patiently().until(() -> storedBytes(context) == 2 * oneCopy);

      signal("KILL", first.get(0));
      patiently().until(() -> removed.get() == 1 && storedBytes(context) == 2 * oneCopy);
      signal("TERM", first.get(1));
      patiently().until(() -> removed.get() == 2 && storedBytes(context) == 2 * oneCopy);

      assertComplete(cached);
      assertThat(filesIn("cached")).hasSize(MAPS);
    }
  }

  private static long storedBytes(JavaSparkContext context) {
    return Stream.of(context.sc().getRDDStorageInfo())
        .mapToLong(info -> info.memSize() + info.diskSize())
        .sum();
  }

  @Test
  void aFallbackPathThatCannotBeWrittenIsRefusedAtTheStart() throws IOException {
    Path file = Files.createFile(folder.resolve("a file"));

    assertThatThrownBy(
            () ->
                new JavaSparkContext(
                    Executors.smallCluster(1, folder).set(FALLBACK, file.toString())))
        .hasMessageContainingAll(FALLBACK, file.toString());
  }
}
