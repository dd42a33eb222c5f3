package dev.firesteel.dev.scale;

import dev.firesteel.common.Sizes;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/**
 * Runs 100,000 jobs in one context, each with a shuffle, a broadcast, an accumulator and a block on
 * disk that it never frees, and prints what is live in each JVM and on disk as it goes.
 */
public final class ManyJobs {
  private static final int JOBS = 100_000;
  private static final int REPORT_EVERY = 20_000;

  private ManyJobs() {}

  public static void main(String[] arguments) throws IOException {
    Path scratch = Files.createTempDirectory("many-jobs");
    SparkConf conf =
        new SparkConf()
            .setMaster("local-cluster[2,1,1024]")
            .setAppName("many jobs")
            .set("spark.local.dir", scratch.toString());
    try (JavaSparkContext sc = new JavaSparkContext(conf)) {
      for (int job = 1; job <= JOBS; job++) {
        runJob(sc, job);
        if (job % REPORT_EVERY == 0) {
          report(sc, job, scratch);
        }
      }
    }
    Files.delete(scratch);
  }

  private static void runJob(JavaSparkContext sc, int job) {
    Broadcast<Integer> factor = sc.broadcast(job);
    LongAccumulator seen = sc.sc().longAccumulator();
    long sum =
        sc.parallelize(List.of(1, 2, 3, 4), 2)
            .mapToPair(
                n -> {
                  seen.add(1);
                  return new Tuple2<>(n % 2, (long) n * factor.value());
                })
            .persist(StorageLevel.DISK_ONLY())
            .reduceByKey(Long::sum, 2)
            .values()
            .reduce(Long::sum);
    if (sum != 10L * job || seen.value() != 4) {
      throw new AssertionError(
          "job " + job + " gave " + sum + " from " + seen.value() + " records");
    }
  }

  private static void report(JavaSparkContext sc, int job, Path scratch) {
    long filesBefore = countFiles(scratch);
    // The first collection finds what is unreachable, and the next job frees it.
    liveBytes();
    Set<String> executors = new TreeSet<>();
    for (int round = 0; round < 2; round++) {
      executors =
          new TreeSet<>(
              sc.parallelize(List.of(1, 2), 2)
                  .map(n -> ProcessHandle.current().pid() + ": " + Sizes.format(liveBytes()))
                  .collect());
    }
    System.out.printf(
        Locale.ROOT,
        "%,d jobs: driver %s, executors %s, %d files (%d before a forced collection)%n",
        job,
        Sizes.format(liveBytes()),
        executors,
        countFiles(scratch),
        filesBefore);
  }

  private static long liveBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  private static long countFiles(Path folder) {
    File[] children = folder.toFile().listFiles();
    return children == null
        ? 1
        : Arrays.stream(children).mapToLong(child -> countFiles(child.toPath())).sum();
  }
}
