package dev.firesteel.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
  @TempDir Path folder;

  @Test
  void wordCountSplitsAtAsciiWhitespaceOnly() throws IOException {
    Path out = folder.resolve("counts");
    run(WordCount::main, input("  to be\tor\r\n\r\nnot\fto\13be be,\na\u00a0b To"), out.toString());

    List<String> lines = new ArrayList<>(Files.readAllLines(out.resolve("part-00000")));
    lines.addAll(Files.readAllLines(out.resolve("part-00001")));
    assertThat(lines)
        .containsExactlyInAnyOrder(
            "to\t2", "be\t2", "or\t1", "not\t1", "be,\t1", "a\u00a0b\t1", "To\t1");
  }

  @Test
  void wordCountPrintsTheTopTwenty() throws IOException {
    String text = "z y x w v u t s r q p o n m l k j i h g f e d c b a\nz m z";

    assertThat(run(WordCount::main, input(text)))
        .hasSize(20)
        .startsWith("z\t3", "m\t2", "a\t1", "b\t1");
  }

  @Test
  void piIsClose() {
    String estimate = run(Pi::main, "4").get(0).replace("Pi is roughly ", "");

    assertThat(Double.parseDouble(estimate)).isCloseTo(Math.PI, within(0.005));
  }

  @Test
  void pageRankReachesTheFixedPoint() throws IOException {
    // With a = c = 0.05 + 0.85 b / 3 and a + b + c = 1, b is 27/47.
    List<String> ranks = run(PageRank::main, input("# links\na b\n\nc\tb\r\na b\n"), "30");

    assertThat(ranks)
        .startsWith("b\t0.574468")
        .containsExactlyInAnyOrder("b\t0.574468", "a\t0.212766", "c\t0.212766");
  }

  @Test
  void kMeansFindsTheCentres() throws IOException {
    String points = input("0 0\n10 10\n0 2\n\n-20 5\n12 10\n-22 7\n");

    assertThat(run(KMeans::main, points, "3"))
        .containsExactly("[-21.0, 6.0]", "[0.0, 1.0]", "[11.0, 10.0]");
    assertThatThrownBy(() -> run(KMeans::main, points, "7"))
        .hasMessageContaining("only 6 distinct points");
  }

  @Test
  void badArgumentsPrintTheUsage() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process pi =
        new ProcessBuilder(
                java, "-cp", System.getProperty("java.class.path"), Pi.class.getName(), "many")
            .start();

    assertThat(new String(pi.getErrorStream().readAllBytes(), UTF_8)).contains("Usage: Pi [TASKS]");
    assertThat(pi.waitFor()).isEqualTo(2);
  }

  private String input(String text) throws IOException {
    return Files.writeString(folder.resolve("input.txt"), text).toString();
  }

  /** Sets the master as spark-submit does, and returns the lines that the example printed. */
  private static List<String> run(Consumer<String[]> example, String... args) {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream original = System.out;
    System.setProperty("spark.master", "local[2]");
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      example.accept(args);
    } finally {
      System.setOut(original);
      System.clearProperty("spark.master");
    }
    return printed.toString(UTF_8).lines().toList();
  }
}
