package dev.firesteel.core.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.firesteel.core.scheduler.events.EventLog;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobsTest {
  private final JavaSparkContext sc =
      new JavaSparkContext("local[2,2]", "jobs", new SparkConf(false));

  @AfterEach
  void stop() {
    sc.stop();
  }

  private JavaRDD<Integer> numbers(int count, int slices) {
    return sc.parallelize(IntStream.range(0, count).boxed().toList(), slices);
  }

  @Test
  void putsTheProgramsExceptionFirstAndMakesItTheCause() {
    assertThatThrownBy(() -> numbers(1, 1).map(n -> Integer.parseInt("three")).count())
        .isInstanceOf(SparkException.class)
        .hasMessageStartingWith("java.lang.NumberFormatException: For input string: \"three\"")
        .hasMessageContaining("(count at JobsTest.java:")
        .hasMessageContaining("failed 2 times")
        .hasCauseInstanceOf(NumberFormatException.class);
  }

  @Test
  void survivesErrorsInTasksAndInMergesOnTheDriver() {
    assertThatThrownBy(
            () ->
                numbers(1, 1)
                    .foreach(
                        n -> {
                          throw new StackOverflowError();
                        }))
        .hasCauseInstanceOf(StackOverflowError.class);
    assertThatThrownBy(() -> numbers(50, 50).reduce((left, right) -> left / 0))
        .hasCauseInstanceOf(ArithmeticException.class);

    assertThat(numbers(4, 2).count()).isEqualTo(4);
  }

  @Test
  void foldsResultsInPartitionOrderHoweverTheyArrive() {
    assertThat(numbers(3000, 3000).map(n -> "" + n % 10).reduce(String::concat))
        .isEqualTo("0123456789".repeat(300));
  }

  @Test
  void carriesLargeCodeDataAndResultsAsBlobs() {
    byte[] captured = new byte[300_000];
    List<Integer> collected = numbers(600_000, 2).map(n -> n + captured.length).collect();

    assertThat(collected).hasSize(600_000).startsWith(300_000).endsWith(899_999);
  }

  @Test
  void countsAnAccumulatorOnceForEachTaskThroughRetriesAndReuse() {
    LongAccumulator seen = sc.sc().longAccumulator();
    JavaRDD<Integer> shuffled =
        numbers(100, 4)
            .map(
                n -> {
                  seen.add(1);
                  if (n == 60 && TaskContext.get().attemptNumber() == 0) {
                    throw new IOException("once");
                  }
                  return n;
                })
            .repartition(3);

    assertThatThrownBy(() -> shuffled.foreach(n -> Integer.parseInt("x")))
        .isInstanceOf(SparkException.class);
    assertThat(shuffled.count()).isEqualTo(100);
    assertThat(seen.value()).isEqualTo(100);
  }

  @Test
  void runsTaskListenersLatestFirstAndFailureListenersBeforeThem(@TempDir Path folder)
      throws IOException {
    File log = folder.resolve("log").toFile();
    numbers(1, 1)
        .foreach(
            n -> {
              TaskContext task = TaskContext.get();
              task.addTaskCompletionListener(done -> append(log, "first "));
              task.addTaskCompletionListener(done -> append(log, "second "));
              task.addTaskFailureListener((failed, error) -> append(log, error.getMessage()));
              if (task.attemptNumber() == 0) {
                throw new IllegalStateException("failure ");
              }
            });

    assertThat(Files.readString(log.toPath())).isEqualTo("failure second first second first ");
  }

  private static void append(File file, String text) {
    try (java.io.FileWriter out = new java.io.FileWriter(file, StandardCharsets.UTF_8, true)) {
      out.write(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void cancellingATagStopsAnEndlessTaskWithoutAnInterrupt() throws Exception {
    sc.addJobTag("endless");
    Future<Long> endless =
        numbers(2, 2).flatMap(n -> Stream.generate(() -> n).iterator()).countAsync();
    sc.clearJobTags();

    sc.cancelJobsWithTag("endless");

    assertThatThrownBy(endless::get).hasMessageContaining("cancelled job tag endless");
    assertThat(numbers(4, 4).count()).isEqualTo(4);
  }

  @Test
  void interruptingTheCallerCancelsItsJob() {
    JavaRDD<Integer> endless = numbers(2, 2).flatMap(n -> Stream.generate(() -> n).iterator());
    Thread.currentThread().interrupt();

    assertThatThrownBy(endless::count).isInstanceOf(InterruptedException.class);
    assertThat(numbers(4, 4).count()).isEqualTo(4);
  }

  @Test
  void anIdleDriverFreesTheCacheOfAnRddThatIsOutOfReach() {
    numbers(1000, 2).map(n -> n).cache().count();

    await()
        .atMost(Duration.ofSeconds(30))
        .until(
            () -> {
              System.gc();
              return Arrays.stream(sc.statusTracker().getExecutorInfos())
                  .allMatch(executor -> executor.cacheSize() == 0);
            });
    assertThat(sc.getPersistentRDDs()).isEmpty();
  }

  @Test
  void anAccumulatorCountsOnceHoweverOftenItIsCapturedAndWhateverTravelsWithIt() {
    LongAccumulator seen = sc.sc().longAccumulator();
    seen.add(100);
    Broadcast<Integer> step = sc.broadcast(2);
    Set<String> needsAJavaStream = Set.of("x");
    JavaRDD<Integer> counted =
        numbers(4, 2)
            .map(
                n -> {
                  seen.add(step.value());
                  return n;
                });

    counted.foreach(n -> seen.add(1));
    assertThat(seen.value()).isEqualTo(112);
    counted.foreach(n -> seen.add(needsAJavaStream.size()));
    assertThat(seen.value()).isEqualTo(124);
  }

  @Test
  void aBroadcastCanBeReadOnAThreadThatTheTaskStarts() {
    Broadcast<String> word = sc.broadcast("flint");

    assertThat(numbers(1, 1).map(n -> CompletableFuture.supplyAsync(word::value).get()).collect())
        .containsExactly("flint");
  }

  @Test
  void saysWhatToAddForAnEventLog() {
    SparkConf conf = new SparkConf(false).set("spark.eventLog.enabled", "true");

    org.junit.jupiter.api.Assumptions.assumeTrue(
        ServiceLoader.load(EventLog.class).findFirst().isEmpty());
    assertThatThrownBy(() -> new JavaSparkContext("local", "logged", conf))
        .hasMessageContaining("spark.eventLog.enabled needs dev.firesteel:firesteel-monitoring");
  }

  @Test
  void countsTheUpdatesBeneathACacheThatAFailedAttemptHadFilled() {
    LongAccumulator seen = sc.sc().longAccumulator();
    JavaRDD<Integer> cached =
        numbers(100, 4)
            .map(
                n -> {
                  seen.add(1);
                  return n;
                })
            .cache();

    assertThat(cached.map(n -> n / TaskContext.get().attemptNumber()).count()).isEqualTo(100);
    assertThat(cached.count()).isEqualTo(100);
    assertThat(seen.value()).isEqualTo(100);
  }
}
