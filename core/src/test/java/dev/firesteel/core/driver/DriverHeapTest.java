package dev.firesteel.core.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.AccumulatorV2;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Programs in a JVM of their own, whose heap is too small for anything to pile up. */
@Tag("slow")
class DriverHeapTest {
  private static final int PARTITIONS = 300;
  private static volatile Object[] hog;
  private static volatile boolean lastHasRun;

  enum Program {
    RESULTS_AND_UPDATES_WAIT_FOR_A_SLOW_PARTITION {
      @Override
      void run(JavaSparkContext sc) {
        Vectors vectors = new Vectors();
        sc.sc().register(vectors);
        double[] sum =
            numbers(sc, PARTITIONS, PARTITIONS)
                .cache()
                .repartition(PARTITIONS)
                .mapPartitionsWithIndex(
                    (partition, records) -> {
                      if (partition == PARTITIONS - 1) {
                        lastHasRun = true;
                      }
                      if (partition == 0) {
                        await().atMost(Duration.ofMinutes(2)).until(() -> lastHasRun);
                      }
                      double[] vector = new double[40_000];
                      Arrays.fill(vector, 1);
                      vectors.add(vector);
                      return List.of(vector).iterator();
                    },
                    false)
                .reduce(
                    (a, b) -> {
                      a[0] += b[0];
                      return a;
                    });
        assertThat(sum[0]).isEqualTo(PARTITIONS);
        assertThat(vectors.value()).isEqualTo(PARTITIONS);
      }
    },
    A_TASK_FILLS_THE_HEAP {
      @Override
      void run(JavaSparkContext sc) {
        Throwable failure = null;
        try {
          numbers(sc, 3_000, 3_000).foreach(n -> fillHeapIf(n == 5));
        } catch (Throwable thrown) {
          failure = thrown;
        }
        while (hog != null) {
          Thread.onSpinWait();
        }
        assertThat(ExceptionUtils.indexOfType(failure, OutOfMemoryError.class)).isNotNegative();
      }
    },
    CARTESIAN_OPENS_ITS_RIGHT_SIDE_OFTEN {
      @Override
      void run(JavaSparkContext sc) {
        JavaRDD<Integer> left =
            numbers(sc, 300, 1).flatMap(n -> Collections.nCopies(1_000, n).iterator());
        assertThat(left.cartesian(numbers(sc, 2, 1).cache()).count()).isEqualTo(600_000);
        assertThat(left.cartesian(numbers(sc, 2, 1).distinct(1)).count()).isEqualTo(600_000);
      }
    };

    abstract void run(JavaSparkContext sc);
  }

  /** Counts what is added, and carries the last of it along. */
  private static final class Vectors extends AccumulatorV2<double[], Integer> {
    private static final long serialVersionUID = 1L;
    private double[] last;
    private int count;

    @Override
    public boolean isZero() {
      return last == null;
    }

    @Override
    public Vectors copy() {
      return new Vectors();
    }

    @Override
    public void reset() {
      last = null;
      count = 0;
    }

    @Override
    public void add(double[] vector) {
      last = vector;
      count++;
    }

    @Override
    public void merge(AccumulatorV2<double[], Integer> other) {
      count += other.value();
    }

    @Override
    public Integer value() {
      return count;
    }
  }

  private static JavaRDD<Integer> numbers(JavaSparkContext sc, int count, int slices) {
    return sc.parallelize(IntStream.range(0, count).boxed().toList(), slices);
  }

  /** Holds on for a moment, in which the engine's threads find no room either. */
  private static void fillHeapIf(boolean due) throws InterruptedException {
    Thread.sleep(1);
    if (due) {
      try {
        while (true) {
          hog = new Object[] {hog, new byte[200]};
        }
      } finally {
        Thread.sleep(300);
        hog = null;
      }
    }
  }

  public static void main(String[] arguments) {
    SparkConf conf = new SparkConf(false).set("spark.local.dir", arguments[1]);
    try (JavaSparkContext sc = new JavaSparkContext("local[4]", "heap", conf)) {
      Program.valueOf(arguments[0]).run(sc);
    }
  }

  @ParameterizedTest
  @EnumSource
  void endsAsItShould(Program program, @TempDir Path folder) throws Exception {
    Path log = folder.resolve("log");
    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx48m",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                DriverHeapTest.class.getName(),
                program.name(),
                folder.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(jvm.waitFor(3, TimeUnit.MINUTES)).as("the program has ended").isTrue();
      assertThat(jvm.exitValue()).as(Files.readString(log)).isZero();
    } finally {
      jvm.destroyForcibly();
    }
  }
}
