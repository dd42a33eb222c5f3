package dev.firesteel.dev.scale;

import dev.firesteel.common.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * Runs each operation at one size and at ten times its records, its keys or its partitions, and
 * compares the CPU time of all the processes. Usage: {@code Cliffs MASTER [OPERATION...]}.
 */
public final class Cliffs {
  /** Sorts add a logarithm, and larger tables miss the caches. A square would give 100. */
  private static final double STEEPEST = 20;

  /** Less is mostly noise from the collector and the compiler. */
  private static final double LEAST_SECONDS = 0.25;

  private record Size(int records, int keys, int partitions) {}

  private record Growth(String what, Size small, Size large) {}

  private static final List<Growth> GROWTHS =
      List.of(
          new Growth("records", new Size(100_000, 10, 4), new Size(1_000_000, 10, 4)),
          new Growth("keys", new Size(100_000, 100_000, 4), new Size(1_000_000, 1_000_000, 4)),
          new Growth(
              "partitions", new Size(2_000, 2_000, 2_000), new Size(20_000, 20_000, 20_000)));

  private Cliffs() {}

  public static void main(String[] arguments) throws IOException {
    List<String> chosen = List.of(arguments).subList(1, arguments.length);
    Path folder = Files.createTempDirectory("cliffs");
    SparkConf conf =
        new SparkConf()
            .setMaster(arguments[0])
            .setAppName("cliffs")
            .set("spark.ui.enabled", "false");
    boolean isSmooth = true;
    try (JavaSparkContext sc = new JavaSparkContext(conf)) {
      sc.setLogLevel("WARN");
      for (Map.Entry<String, Consumer<JavaPairRDD<Integer, Integer>>> operation :
          Operations.all(folder).entrySet()) {
        if (chosen.isEmpty() || chosen.contains(operation.getKey())) {
          for (Growth growth : GROWTHS) {
            Runnable small = () -> operation.getValue().accept(pairs(sc, growth.small));
            Runnable large = () -> operation.getValue().accept(pairs(sc, growth.large));
            isSmooth &= compare(operation.getKey(), growth.what, small, large);
          }
        }
      }
      if (chosen.isEmpty() || chosen.contains("files")) {
        isSmooth &=
            compare(
                "files", "files", countLines(sc, folder, 2_000), countLines(sc, folder, 20_000));
      }
    } finally {
      Folders.deleteRecursively(folder);
    }
    System.exit(isSmooth ? 0 : 1);
  }

  private static JavaPairRDD<Integer, Integer> pairs(JavaSparkContext sc, Size size) {
    int each = size.records / size.partitions;
    int keys = size.keys;
    return sc.parallelize(IntStream.range(0, size.partitions).boxed().toList(), size.partitions)
        .flatMap(part -> IntStream.range(part * each, (part + 1) * each).iterator())
        .mapToPair(n -> new Tuple2<>((int) (n * 7919L % keys), n));
  }

  private static Runnable countLines(JavaSparkContext sc, Path parent, int files)
      throws IOException {
    Path folder = Files.createDirectory(parent.resolve("lines-" + files));
    for (int file = 0; file < files; file++) {
      Files.writeString(folder.resolve(file + ".txt"), "line " + file + "\n");
    }
    return () -> {
      int counted = sc.textFile(folder.toString()).countByValue().size();
      if (counted != files) {
        throw new AssertionError(files + " files gave " + counted + " lines");
      }
    };
  }

  private static boolean compare(String operation, String what, Runnable small, Runnable large) {
    small.run();
    double before = cpuSecondsOf(small);
    double after = cpuSecondsOf(large);
    boolean isSmooth = after <= STEEPEST * Math.max(before, LEAST_SECONDS);
    System.out.printf(
        Locale.ROOT,
        "%-22s 10x %-10s %6.2f -> %6.2f CPU-s %6.1fx%s%n",
        operation,
        what,
        before,
        after,
        after / Math.max(before, 0.01),
        isSmooth ? "" : "  CLIFF");
    return isSmooth;
  }

  private static double cpuSecondsOf(Runnable work) {
    long start = cpuMillis();
    work.run();
    return (cpuMillis() - start) / 1e3;
  }

  private static long cpuMillis() {
    return Stream.concat(Stream.of(ProcessHandle.current()), ProcessHandle.current().descendants())
        .mapToLong(process -> process.info().totalCpuDuration().orElse(Duration.ZERO).toMillis())
        .sum();
  }
}
