// masters: local-cluster[2,1,1024]
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * An executor dies halfway through a part file, and a save that cannot succeed publishes nothing.
 */
public class DeathWhileSaving {
  static final long ROWS = 400_000;

  public static void main(String[] args) throws Exception {
    String folder = args[1];
    try (JavaSparkContext sc = Faults.start(args)) {
      Path saved = Path.of(folder, "saved");
      Faults.numbers(sc, ROWS, 4)
          .map(
              n -> {
                if (n == 270_000) {
                  Faults.dieOnce(folder, "writer");
                }
                return "line " + n;
              })
          .saveAsTextFile(saved.toString());
      System.out.println("executor died: " + Faults.died(folder, "writer"));
      System.out.println("files: " + contents(saved));
      List<String> wanted = LongStream.range(0, ROWS).mapToObj(n -> "line " + n).toList();
      System.out.println("every line once, in order: " + lines(saved).equals(wanted));

      Path doomed = Path.of(folder, "doomed");
      try {
        Faults.numbers(sc, ROWS, 4)
            .map(
                n -> {
                  if (n == ROWS - 1) {
                    throw new IllegalStateException("bad last row");
                  }
                  return "line " + n;
                })
            .saveAsTextFile(doomed.toString());
      } catch (Exception e) {
        System.out.println("doomed save refused: " + (e instanceof SparkException));
      }
      System.out.println(
          "doomed save published: "
              + contents(doomed).stream().filter(name -> !name.equals("_temporary")).toList());
    }
  }

  /** Everything in the folder but checksum files, which an engine may or may not write. */
  static List<String> contents(Path output) throws IOException {
    return Files.exists(output)
        ? Faults.names(output).stream().filter(name -> !name.endsWith(".crc")).toList()
        : List.of();
  }

  static List<String> lines(Path output) throws IOException {
    List<String> lines = new ArrayList<>();
    for (String name : contents(output)) {
      if (name.startsWith("part-")) {
        lines.addAll(Files.readAllLines(output.resolve(name)));
      }
    }
    return lines;
  }
}
