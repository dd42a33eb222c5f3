package dev.firesteel.core.data.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import scala.Tuple2;

/**
 * Runs each operator on ten times the heap, in a JVM of its own, where wrong sizes end in failure.
 */
@Tag("slow")
class SmallHeapTest {
  private static final int HEAP_MEGABYTES = 32;
  private static final int WIDTH = 1000;
  private static final int ROWS = 10 * (HEAP_MEGABYTES << 20) / WIDTH;

  enum Job {
    SORT(
        task ->
            count(task.keyed.sort(rows(i -> Integer.toString(i * 31 % ROWS)), null, true, task))),
    SORT_LARGE_RECORDS(
        task ->
            count(
                        task.keyed.sort(
                            TestTask.pairs(ROWS / 400, i -> -i, i -> new byte[400 * WIDTH]),
                            null,
                            true,
                            task))
                    * 400
                + ROWS % 400),
    COMBINE(
        task ->
            count(
                task.keyed.combine(
                    rows(i -> i), new Aggregator<>(row -> row, (a, b) -> a, (a, b) -> a), task))),
    COMBINE_LARGE_VALUES_INTO_LITTLE(
        task -> {
          Aggregator<byte[], long[]> counting =
              new Aggregator<>(
                  row -> new long[] {400},
                  (rows, row) -> new long[] {rows[0] + 400},
                  (a, b) -> new long[] {a[0] + b[0]});
          return task.keyed
                  .combine(
                      TestTask.pairs(ROWS / 400, i -> 0, i -> new byte[400 * WIDTH]),
                      counting,
                      task)
                  .next()
                  ._2()[0]
              + ROWS % 400;
        }),
    COMBINE_INTO_LISTS(
        task -> countValues(task.keyed.combine(rows(i -> i % 1000), TestTask.collecting(), task))),
    PRECOMBINE_INTO_LISTS(
        task ->
            countValues(
                task.keyed.precombine(rows(i -> i % 100), TestTask.collecting(), true, task))),
    GROUP_ONE_KEY(task -> countValues(task.keyed.group(rows(i -> 0), task))),
    GROUP_NUMBERS(
        task ->
            count(task.keyed.group(TestTask.pairs(ROWS * 20, i -> (long) i, i -> i), task)) / 20),
    JOIN_WITH_ONE_KEY(
        task -> count(task.keyed.join(TestTask.pairs(1, i -> 0, i -> i), rows(i -> 0), task))),
    SORT_JOIN_AND_GROUP(
        task ->
            countValues(
                task.keyed.group(
                    task.keyed.join(
                        task.keyed.sort(rows(i -> i), null, false, task), rows(i -> i), task),
                    task)));

    private final Function<TestTask, Long> rowsSeen;

    Job(Function<TestTask, Long> rowsSeen) {
      this.rowsSeen = rowsSeen;
    }
  }

  @ParameterizedTest
  @EnumSource
  void seesEveryRow(Job job, @TempDir Path folder) throws Exception {
    Path output = folder.resolve("output");
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + HEAP_MEGABYTES + "m",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeapTest.class.getName(),
                job.name())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      child.waitFor();
    } finally {
      child.destroyForcibly();
    }

    assertThat(Files.readString(output)).contains("rows: " + ROWS + ".");
  }

  public static void main(String[] arguments) {
    // The budget that the default settings give.
    try (TestTask task = new TestTask((long) (Runtime.getRuntime().maxMemory() * 0.45))) {
      System.out.println("rows: " + Job.valueOf(arguments[0]).rowsSeen.apply(task) + ".");
    }
  }

  private static <K> Iterator<Tuple2<K, byte[]>> rows(IntFunction<K> key) {
    return TestTask.pairs(ROWS, key, i -> new byte[WIDTH]);
  }

  private static long count(Iterator<?> items) {
    long count = 0;
    for (; items.hasNext(); items.next()) {
      count++;
    }
    return count;
  }

  private static long countValues(Iterator<? extends Tuple2<?, ? extends Iterable<?>>> groups) {
    long count = 0;
    while (groups.hasNext()) {
      count += count(groups.next()._2().iterator());
    }
    return count;
  }
}
