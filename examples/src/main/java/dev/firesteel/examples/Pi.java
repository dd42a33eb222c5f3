package dev.firesteel.examples;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Estimates pi from the share of random points in a square that fall inside its circle. */
public final class Pi {
  private static final int POINTS_PER_TASK = 1_000_000;
  private static final Usage USAGE =
      new Usage(
          """
          Pi [TASKS]
            TASKS  how many tasks try a million points each (default 10)""");

  private Pi() {}

  public static void main(String[] args) {
    USAGE.require(args.length <= 1);
    int tasks = USAGE.positive(args, 0, 10);
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf().setAppName("Pi"))) {
      List<Integer> seeds = IntStream.range(0, tasks).boxed().toList();
      long inside = context.parallelize(seeds, tasks).map(Pi::countInside).reduce(Long::sum);
      System.out.println("Pi is roughly " + 4.0 * inside / POINTS_PER_TASK / tasks);
    }
  }

  private static long countInside(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    long inside = 0;
    for (int i = 0; i < POINTS_PER_TASK; i++) {
      double x = random.nextDouble();
      double y = random.nextDouble();
      if (x * x + y * y < 1) {
        inside++;
      }
    }
    return inside;
  }
}
