package dev.firesteel.dev.programs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Adds a line to the file that its first argument names, with its third argument. The second says
 * what it does then.
 */
public final class NotesItsRun {
  private NotesItsRun() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path file = Path.of(arguments[0]);
    boolean isFirstRun = !Files.exists(file);
    note(file, arguments[2]);
    switch (arguments[1]) {
      case "fail-once" -> System.exit(isFirstRun ? 3 : 0);
      case "hang" -> Thread.sleep(120_000);
      case "sum" -> {
        try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
          note(file, "sum " + context.parallelize(List.of(1, 2, 3), 2).reduce(Integer::sum));
        }
      }
      default -> {}
    }
  }

  private static void note(Path file, String line) throws IOException {
    Files.write(file, List.of(line), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }
}
