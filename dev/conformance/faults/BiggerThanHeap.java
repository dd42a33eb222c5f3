// masters: local-cluster[2,1,512]
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * Sorts and reduces 1.2 GB in two partitions on two 512 MB executors, with no second attempts
 * allowed.
 */
public class BiggerThanHeap {
  static final long KEYS = 1_200_000;
  static final long REPEATS = 100_000;
  static final int WIDTH = 1000;

  public static void main(String[] args) {
    try (JavaSparkContext sc =
        Faults.start(args, "spark.executor.memory=512m", "spark.task.maxFailures=1")) {
      long heap = Faults.numbers(sc, 1, 1).map(n -> Runtime.getRuntime().maxMemory()).first();
      System.out.println("data exceeds both heaps together: " + (KEYS * WIDTH > 2 * heap));
      Faults.report("sortByKey right", () -> sort(sc));
      Faults.report("reduceByKey right", () -> reduce(sc));
    }
  }

  /**
   * The keys are a permutation of 0 to KEYS, so sorted order means that each key follows the one
   * before.
   */
  static boolean sort(JavaSparkContext sc) {
    List<long[]> runs =
        Faults.numbers(sc, KEYS, 8)
            .map(n -> n * 700_001 % KEYS)
            .mapToPair(key -> new Tuple2<>(key, payload(key)))
            .sortByKey(true, 2)
            .mapPartitions(
                rows -> {
                  long first = -1, count = 0, wrong = 0;
                  for (; rows.hasNext(); count++) {
                    Tuple2<Long, byte[]> row = rows.next();
                    if (count == 0) {
                      first = row._1();
                    }
                    if (row._1() != first + count || !Arrays.equals(row._2(), payload(row._1()))) {
                      wrong++;
                    }
                  }
                  return List.of(new long[] {first, count, wrong}).iterator();
                })
            .collect();
    long next = 0;
    for (long[] run : runs) {
      if (run[0] != next || run[2] != 0) {
        return false;
      }
      next += run[1];
    }
    return next == KEYS;
  }

  static boolean reduce(JavaSparkContext sc) {
    long digest =
        Faults.numbers(sc, KEYS + REPEATS, 8)
            .mapToPair(n -> new Tuple2<>(n % KEYS, payload(n)))
            .reduceByKey(BiggerThanHeap::xor, 2)
            .map(row -> (row._1() + 1) * Arrays.hashCode(row._2()))
            .reduce(Long::sum);
    return digest
        == LongStream.range(0, KEYS)
            .map(
                key ->
                    (key + 1)
                        * Arrays.hashCode(
                            key < REPEATS ? xor(payload(key), payload(key + KEYS)) : payload(key)))
            .sum();
  }

  static byte[] payload(long seed) {
    return Arrays.copyOf(Faults.noise(seed, WIDTH / 2), WIDTH);
  }

  static byte[] xor(byte[] left, byte[] right) {
    byte[] both = new byte[WIDTH];
    for (int i = 0; i < WIDTH; i++) {
      both[i] = (byte) (left[i] ^ right[i]);
    }
    return both;
  }
}
