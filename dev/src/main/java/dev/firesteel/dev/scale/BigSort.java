package dev.firesteel.dev.scale;

import dev.firesteel.common.Sizes;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import scala.Tuple2;

/** Sorts as much as two executors' heaps hold, and then ten times that, and checks every record. */
public final class BigSort {
  private static final long HEAPS_BYTES = 2L * 512 << 20;
  private static final int WIDTH = 256;

  /** A prime, so multiplying by it permutes the keys. */
  private static final long STRIDE = 2_654_435_761L;

  private BigSort() {}

  public static void main(String[] arguments) {
    SparkConf conf =
        new SparkConf()
            .setMaster("local-cluster[2,1,512]")
            .setAppName("big sort")
            .set("spark.executor.memory", "512m")
            .set("spark.task.maxFailures", "1");
    double once = timeSort(conf, HEAPS_BYTES / WIDTH);
    double tenfold = timeSort(conf, 10 * HEAPS_BYTES / WIDTH);
    System.out.printf(Locale.ROOT, "Ten times the data took %.1f times as long.%n", tenfold / once);
  }

  private static double timeSort(SparkConf conf, long rows) {
    AtomicLong spilled = new AtomicLong();
    double seconds;
    try (JavaSparkContext sc = new JavaSparkContext(conf)) {
      sort(sc, 500_000);
      sc.sc()
          .addSparkListener(
              new SparkListener() {
                @Override
                public void onTaskEnd(SparkListenerTaskEnd task) {
                  spilled.addAndGet(task.taskMetrics().diskBytesSpilled());
                }
              });
      long start = System.nanoTime();
      sort(sc, rows);
      seconds = (System.nanoTime() - start) / 1e9;
    }
    System.out.printf(
        Locale.ROOT,
        "%s sorted right in %.1f s, spilling %s.%n",
        Sizes.format(rows * WIDTH),
        seconds,
        Sizes.format(spilled.get()));
    return seconds;
  }

  private static void sort(JavaSparkContext sc, long rows) {
    List<long[]> runs =
        sc.parallelize(IntStream.range(0, 8).boxed().toList(), 8)
            .flatMap(part -> LongStream.range(rows * part / 8, rows * (part + 1) / 8).iterator())
            .mapToPair(n -> new Tuple2<>(n * STRIDE % rows, payload(n * STRIDE % rows)))
            .sortByKey(true, 2)
            .mapPartitions(records -> List.of(firstAndNextKey(records)).iterator())
            .collect();
    long next = 0;
    for (long[] run : runs) {
      require(run[0] == next, "a partition starts at " + run[0] + ", not " + next);
      next = run[1];
    }
    require(next == rows, "the keys end at " + next + ", not " + rows);
  }

  private static long[] firstAndNextKey(Iterator<Tuple2<Long, byte[]>> records) {
    long first = -1;
    long next = -1;
    while (records.hasNext()) {
      Tuple2<Long, byte[]> record = records.next();
      long key = record._1();
      if ((first >= 0 && key != next) || !Arrays.equals(record._2(), payload(key))) {
        throw new AssertionError("the record with key " + key + " is out of place or damaged");
      }
      first = first < 0 ? key : first;
      next = key + 1;
    }
    return new long[] {first, next};
  }

  private static byte[] payload(long key) {
    byte[] bytes = new byte[WIDTH];
    new SplittableRandom(key).nextBytes(bytes);
    return bytes;
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new AssertionError(otherwise);
    }
  }
}
