package dev.firesteel.examples;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Groups points into K clusters with Lloyd's algorithm, and prints the clusters' centres. */
public final class KMeans {
  private static final Usage USAGE =
      new Usage(
          """
          KMeans POINTS K [ROUNDS]
            POINTS  text with one point on each line, as numbers with spaces between them
            K       how many clusters to find
            ROUNDS  the most rounds to run if the centres keep moving (default 50)""");

  private KMeans() {}

  /** The sum of some points. */
  private record Total(double[] sum, long count) implements Serializable {
    Total plus(Total other) {
      double[] both = new double[sum.length];
      Arrays.setAll(both, i -> sum[i] + other.sum[i]);
      return new Total(both, count + other.count);
    }

    double[] mean() {
      return Arrays.stream(sum).map(value -> value / count).toArray();
    }
  }

  public static void main(String[] args) {
    USAGE.require(args.length == 2 || args.length == 3);
    int clusters = USAGE.positive(args, 1, 1);
    int rounds = USAGE.positive(args, 2, 50);
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf().setAppName("KMeans"))) {
      JavaRDD<double[]> points =
          context.textFile(args[0]).filter(line -> !line.isBlank()).map(KMeans::parse).cache();
      double[][] centres = spreadOut(points, clusters);
      for (int round = 0; round < rounds; round++) {
        double[][] before = centres;
        centres = moveToMeans(points, before);
        if (Arrays.deepEquals(centres, before)) {
          break;
        }
      }
      Arrays.sort(centres, Arrays::compare);
      for (double[] centre : centres) {
        System.out.println(Arrays.toString(centre));
      }
    }
  }

  /** Starts from the first point, and keeps adding the point farthest from those chosen. */
  private static double[][] spreadOut(JavaRDD<double[]> points, int clusters) {
    List<double[]> chosen = new ArrayList<>(points.take(1));
    while (!chosen.isEmpty() && chosen.size() < clusters) {
      double[][] centres = chosen.toArray(double[][]::new);
      Tuple2<Double, double[]> farthest =
          points
              .mapToPair(
                  point ->
                      new Tuple2<>(squaredDistance(point, centres[nearest(point, centres)]), point))
              .reduce((left, right) -> left._1() >= right._1() ? left : right);
      if (farthest._1() == 0) {
        break;
      }
      chosen.add(farthest._2());
    }
    if (chosen.size() < clusters) {
      throw new IllegalArgumentException(
          "K is " + clusters + ", but the input has only " + chosen.size() + " distinct points.");
    }
    return chosen.toArray(double[][]::new);
  }

  private static double[][] moveToMeans(JavaRDD<double[]> points, double[][] centres) {
    Map<Integer, Total> totals =
        points
            .mapToPair(point -> new Tuple2<>(nearest(point, centres), new Total(point, 1)))
            .reduceByKey(Total::plus)
            .collectAsMap();
    double[][] moved = centres.clone();
    totals.forEach((cluster, total) -> moved[cluster] = total.mean());
    return moved;
  }

  private static int nearest(double[] point, double[][] centres) {
    int nearest = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < centres.length; i++) {
      double distance = squaredDistance(point, centres[i]);
      if (distance < least) {
        nearest = i;
        least = distance;
      }
    }
    return nearest;
  }

  private static double squaredDistance(double[] point, double[] centre) {
    if (point.length != centre.length) {
      throw new IllegalArgumentException(
          "Expected " + centre.length + " numbers in each point: " + Arrays.toString(point));
    }
    double sum = 0;
    for (int i = 0; i < point.length; i++) {
      sum += (point[i] - centre[i]) * (point[i] - centre[i]);
    }
    return sum;
  }

  private static double[] parse(String line) {
    double[] point =
        Arrays.stream(line.strip().split("\\s+")).mapToDouble(Double::parseDouble).toArray();
    if (!Arrays.stream(point).allMatch(Double::isFinite)) {
      throw new IllegalArgumentException("Expected finite numbers: " + line);
    }
    return point;
  }
}
