package dev.firesteel.core.data.shuffle;

import static dev.firesteel.core.data.shuffle.Shuffles.at;
import static dev.firesteel.core.data.shuffle.Shuffles.read;
import static dev.firesteel.core.data.shuffle.Shuffles.rows;
import static dev.firesteel.core.data.shuffle.Shuffles.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.memory.FakeTask;
import dev.firesteel.core.data.memory.MemoryManager;
import dev.firesteel.core.data.storage.CachedBlockId;
import dev.firesteel.core.data.storage.Computes;
import dev.firesteel.core.data.storage.Holders;
import dev.firesteel.core.data.storage.TestExecutor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** Runs storage in a child JVM that has little heap, few descriptors, or little room for files. */
class ProcessLimitsTest {
  @TempDir Path folder;

  private List<String> run(String limit, Class<?> main) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process child =
        new ProcessBuilder(
                "sh",
                "-c",
                "ulimit " + limit + " && exec \"$@\"",
                "sh",
                java,
                "-Xmx64m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName(),
                folder.toString())
            .redirectErrorStream(true)
            .start();
    try {
      String output = new String(child.getInputStream().readAllBytes(), UTF_8);
      assertThat(child.waitFor()).as(output).isZero();
      return output
          .lines()
          .filter(line -> line.startsWith("> "))
          .map(line -> line.substring(2))
          .toList();
    } finally {
      child.destroyForcibly();
    }
  }

  @Test
  void aRefusedWriteNamesTheCureAndLosesNoFinishedOutput() throws Exception {
    assertThat(run("-f 256", FullDisk.class))
        .containsExactly(
            "spill names the cure: true",
            "left nothing: true",
            "eviction names the cure: true",
            "no partial file: true",
            "still readable: true");
  }

  @Test
  void thousandsOfFilesNeedFewDescriptors() throws Exception {
    assertThat(run("-n 200", ManyFiles.class)).containsExactly("1000 files, 1000 records");
  }

  @Test
  void aPartitionOfThreeTimesTheHeapPassesThroughEveryLevel() throws Exception {
    assertThat(run("-n 200", SmallHeap.class))
        .containsExactly("MEMORY_ONLY 200000", "MEMORY_ONLY_SER 200000", "MEMORY_AND_DISK 200000");
  }

  @Test
  void oneTaskReadsMorePartitionsThanItsHeapCouldKeepBuffersFor() throws Exception {
    assertThat(run("-n 200", ManyReads.class)).containsExactly("120000 records");
  }

  static final class ManyReads {
    public static void main(String[] args) throws IOException {
      try (TestExecutor server = new TestExecutor("1", 20_000_000, Path.of(args[0])).listening();
          TestExecutor client = new TestExecutor("2", 20_000_000, Path.of(args[0])).listening();
          FakeTask task = new FakeTask()) {
        write(server, 0, rows(1, 400, 2000), 1);
        for (int round = 0; round < 300; round++) {
          read(client, at(List.of(server.id()), 0), 0, task);
        }
        System.out.println("> " + task.counters().shuffleReadRecords + " records");
      }
    }
  }

  static final class FullDisk {
    public static void main(String[] args) throws IOException {
      try (TestExecutor executor = new TestExecutor("1", 3_000_000, Path.of(args[0]))) {
        System.out.println(
            "> spill names the cure: "
                + namesTheCure(() -> write(executor, 0, rows(1, 4000, 1000), 1)));
        System.out.println("> left nothing: " + executor.holdsNothing());
        List<Tuple2<Integer, String>> rows = rows(1, 1500, 1000);
        write(executor, 0, rows, 1);
        System.out.println(
            "> eviction names the cure: "
                + namesTheCure(
                    () -> executor.memory.reserveFor(new FakeTask()).tryGrowTo(2_900_000)));
        System.out.println("> no partial file: " + executor.files().isEmpty());
        System.out.println(
            "> still readable: " + read(executor, at(List.of(executor.id()), 0), 0).equals(rows));
      }
    }

    private static boolean namesTheCure(Runnable action) {
      try {
        action.run();
        return false;
      } catch (Exception e) {
        return e.getMessage().contains("Cannot write the scratch file")
            && e.getMessage().contains("spark.local.dir");
      }
    }
  }

  static final class ManyFiles {
    public static void main(String[] args) throws IOException {
      try (TestExecutor executor = new TestExecutor("1", 0, Path.of(args[0]))) {
        for (int map = 0; map < 1000; map++) {
          write(executor, map, rows(map, 1, 10), 1);
        }
        int records = read(executor, at(List.of(executor.id()), new int[1000]), 0).size();
        System.out.println("> " + executor.files().size() + " files, " + records + " records");
      }
    }
  }

  static final class SmallHeap {
    public static void main(String[] args) throws IOException {
      long budget =
          new MemoryManager(Settings.empty(), Runtime.getRuntime().maxMemory(), 1).capacity();
      for (String level : List.of("MEMORY_ONLY", "MEMORY_ONLY_SER", "MEMORY_AND_DISK")) {
        try (TestExecutor executor = new TestExecutor("1", budget, Path.of(args[0]));
            FakeTask task = new FakeTask()) {
          Iterator<Object> records =
              executor.blocks.getOrCompute(
                  new CachedBlockId(1, 0, 0),
                  StorageLevel.fromString(level),
                  Holders.NONE,
                  task,
                  new Computes<>(
                      () ->
                          IntStream.range(0, 200_000)
                              .<Object>mapToObj(
                                  i ->
                                      new Tuple2<>(
                                          i, new ArrayList<>(List.of(new byte[1 + i % 2000]))))
                              .iterator()));
          int count = 0;
          for (; records.hasNext(); count++) {
            records.next();
          }
          System.out.println("> " + level + " " + count);
        }
      }
    }
  }
}
