import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import scala.Tuple2;

/**
 * The data jobs of {@link Workloads} in plain Java on the same cores: one heap, no serialization,
 * no fault tolerance. Usage: {@code Floor NAME IGNORED TEXT_FILE}.
 */
public final class Floor {
  public static void main(String[] args) {
    Workloads.report(
        () ->
            switch (args[0]) {
              case "wordcount" -> wordCount(Path.of(args[2]));
              case "aggregate" -> aggregate();
              case "sort" -> sort();
              case "join" -> join();
              case "kmeans" -> kMeans();
              default -> throw new IllegalArgumentException("no floor for " + args[0]);
            });
  }

  private static long wordCount(Path file) {
    try (Stream<String> lines = Files.lines(file)) {
      Map<String, Integer> counts =
          lines
              .parallel()
              .collect(
                  HashMap::new,
                  (map, line) -> {
                    for (String word : line.split(" ")) {
                      map.merge(word, 1, Integer::sum);
                    }
                  },
                  (left, right) -> right.forEach((word, n) -> left.merge(word, n, Integer::sum)));
      return counts.entrySet().stream()
          .mapToLong(e -> (long) e.getKey().hashCode() * e.getValue())
          .sum();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static long aggregate() {
    Map<Long, Long> sums =
        LongStream.range(0, 10_000_000)
            .parallel()
            .boxed()
            .collect(
                Collectors.toConcurrentMap(
                    i -> Math.floorMod(Workloads.mix(i), 1_000_000L), i -> i, Long::sum));
    return sums.entrySet().stream().mapToLong(e -> e.getKey() * e.getValue()).sum();
  }

  @SuppressWarnings("unchecked")
  private static long sort() {
    Tuple2<String, byte[]>[] records = new Tuple2[3_000_000];
    Arrays.parallelSetAll(records, i -> new Tuple2<>(Workloads.sortKey(i), Workloads.payload(i)));
    Arrays.parallelSort(records, Comparator.comparing(Tuple2::_1));
    return Workloads.orderedHash(Arrays.asList(records).iterator())[0];
  }

  private static long join() {
    Map<Long, Workloads.Customer> customers =
        LongStream.range(0, 300_000)
            .mapToObj(i -> new Workloads.Customer(i, "customer-" + i, (int) (i % 25)))
            .collect(Collectors.toMap(customer -> customer.id, customer -> customer));
    Map<Tuple2<Integer, String>, Long> totals =
        LongStream.range(0, 2_000_000)
            .parallel()
            .mapToObj(
                i ->
                    new Workloads.Order(
                        Math.floorMod(Workloads.mix(i), 300_000L), i % 9_973, "status-" + i % 3))
            .collect(
                Collectors.toMap(
                    order -> new Tuple2<>(customers.get(order.customer).nation, order.status),
                    order -> order.cents,
                    Long::sum));
    return totals.entrySet().stream()
        .mapToLong(e -> (e.getKey()._1() + e.getKey()._2().hashCode()) * e.getValue())
        .sum();
  }

  private static long kMeans() {
    List<double[]> points =
        LongStream.range(0, 1_000_000).parallel().mapToObj(Workloads::point).toList();
    double[][] centres = IntStream.range(0, 10).mapToObj(Workloads::point).toArray(double[][]::new);
    for (int step = 0; step < 15; step++) {
      double[][] sums =
          points.parallelStream()
              .collect(
                  () -> new double[10][9],
                  (sum, point) -> Workloads.addPoint(sum[Workloads.nearest(centres, point)], point),
                  (left, right) -> Arrays.setAll(left, c -> Workloads.addSums(left[c], right[c])));
      Arrays.setAll(centres, c -> Workloads.mean(sums[c]));
    }
    return Arrays.deepHashCode(centres);
  }
}
