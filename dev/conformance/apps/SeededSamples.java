// masters: local[2]
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** A seed picks the rows that it picks on Spark. Each line sums up several seeds. */
public final class SeededSamples {
  private static final long[] SEEDS = {0, 1, 42, -7, 1234567890123L, Long.MAX_VALUE};

  interface Pick {
    Object rows(long seed);
  }

  public static void main(String[] args) {
    try (JavaSparkContext sc = new JavaSparkContext(args[0], "samples")) {
      JavaRDD<Integer> many = numbers(sc, 3001, 3);
      JavaRDD<Integer> few = numbers(sc, 11, 2);
      System.out.println(few.sample(false, 0.3, 42).collect() + " " + few.takeSample(true, 4, 42));
      for (double fraction : new double[] {0, 0.001, 0.1, 0.4, 0.41, 0.9, 1}) {
        show("sample " + fraction, seed -> many.sample(false, fraction, seed).collect());
      }
      for (double fraction : new double[] {0, 0.01, 0.4, 0.5, 1, 3.7, 39.9, 40, 55.5, 1000}) {
        show(
            "sample with replacement " + fraction,
            seed ->
                many.sample(true, fraction, seed).glom().map(rows -> rows.hashCode()).collect());
      }
      for (int size : new int[] {0, 1, 5, 6, 15, 16, 500, 3000, 3001, 5000}) {
        show("takeSample " + size, seed -> many.takeSample(false, size, seed));
        show("takeSample with replacement " + size, seed -> few.takeSample(true, size, seed));
      }
      for (int part = 0; part < 4; part++) {
        int chosen = part;
        double[] weights = {7, 0, 2, 1.5};
        show("randomSplit " + part, seed -> many.randomSplit(weights, seed)[chosen].collect());
      }
      Map<Integer, Double> fractions = new HashMap<>(Map.of(0, 0.1, 1, 0.7, 2, 0.1, 3, 1.0));
      for (boolean replace : new boolean[] {false, true}) {
        show(
            "sampleByKey " + replace,
            seed ->
                many.keyBy(n -> n % 4).sampleByKey(replace, fractions, seed).values().collect());
      }
    }
  }

  private static JavaRDD<Integer> numbers(JavaSparkContext sc, int count, int partitions) {
    return sc.parallelize(new ArrayList<>(IntStream.range(0, count).boxed().toList()), partitions);
  }

  private static void show(String label, Pick pick) {
    List<String> picks = new ArrayList<>();
    for (long seed : SEEDS) {
      picks.add(pick.rows(seed).toString());
    }
    System.out.println(label + ": " + picks.hashCode());
  }
}
