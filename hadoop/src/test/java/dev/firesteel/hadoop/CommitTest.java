package dev.firesteel.hadoop;

import static dev.firesteel.hadoop.JournalFormat.journalIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** An OutputFormat's committer commits each partition once, or the save fails. */
class CommitTest {
  @TempDir Path folder;

  @Test
  void callsTheCommitterInOrder() throws IOException {
    try (JavaSparkContext context = Fixtures.context("local")) {
      save(context, numbers(context, 1), "");
    }

    assertThat(journalIn(folder))
        .containsExactly("check", "setupJob", "setupTask", "close [0]", "commit [0]", "commitJob");
    await()
        .until(
            () ->
                Thread.getAllStackTraces().keySet().stream()
                    .noneMatch(thread -> thread.getName().contains("commits-")));
  }

  @Test
  void aRetryCommitsAfterAFailedCommitIsAborted() throws IOException {
    try (JavaSparkContext context = Fixtures.context("local[1,2]")) {
      save(context, numbers(context, 1), "failure");
    }

    assertThat(journalIn(folder))
        .endsWith("close [0]", "abortTask", "setupTask", "close [0]", "commit [0]", "commitJob");
  }

  @Test
  void aFailedJobIsAborted() throws IOException {
    try (JavaSparkContext context = Fixtures.context("local")) {
      assertThatThrownBy(() -> save(context, numbers(context, 1).mapValues(n -> 1 / n), ""))
          .hasMessageContaining("by zero");
    }

    assertThat(journalIn(folder))
        .containsExactly("check", "setupJob", "setupTask", "close []", "abortTask", "abortJob");
  }

  @Test
  void aFailedSaveToFilesPublishesNoPart() {
    String out = folder.resolve("out").toString();
    try (JavaSparkContext context = Fixtures.context("local")) {
      JavaPairRDD<Integer, Integer> lastFails = numbers(context, 3).mapValues(n -> 1 / (2 - n));

      assertThatThrownBy(
              () ->
                  lastFails.saveAsHadoopFile(
                      out, Integer.class, Integer.class, TextOutputFormat.class))
          .hasMessageContaining("by zero");
    }

    assertThat(Path.of(out)).isEmptyDirectory();
  }

  @Test
  @Tag("slow")
  void aSpeculativeCopyNeverCommitsBesideTheOriginal() throws IOException {
    try (JavaSparkContext context =
        Fixtures.context(
            "local-cluster[2,1,512]",
            "spark.executor.memory",
            "512m",
            "spark.speculation",
            "true",
            "spark.speculation.quantile",
            "0.5")) {
      save(context, numbers(context, 4), "rival");
    }

    assertThat(journalIn(folder))
        .filteredOn(call -> call.startsWith("commit"))
        .containsExactlyInAnyOrder(
            "commit [0]", "commit [1]", "commit [2]", "commit [3]", "commitJob");
  }

  @Test
  @Tag("slow")
  void theSaveFailsIfAnExecutorIsLostWhileItCommits() throws IOException {
    try (JavaSparkContext context =
        Fixtures.context("local-cluster[1,1,512]", "spark.executor.memory", "512m")) {
      assertThatThrownBy(() -> save(context, numbers(context, 1), "death"))
          .hasMessageContaining("lost while it committed partition 0");
    }

    assertThat(journalIn(folder))
        .noneMatch(call -> call.startsWith("commit"))
        .endsWith("abortTask", "abortJob");
  }

  @Test
  @Tag("slow")
  void anotherAttemptCommitsForAFrozenExecutor() throws IOException {
    File frozen = folder.resolve("frozen").toFile();
    try (JavaSparkContext context =
        Fixtures.context(
            "local-cluster[2,1,512]",
            "spark.executor.memory",
            "512m",
            "spark.network.timeout",
            "10s",
            "spark.executor.heartbeatInterval",
            "1s")) {
      JavaPairRDD<Integer, Integer> freezesOnce =
          numbers(context, 2)
              .mapValues(
                  n -> {
                    if (frozen.createNewFile()) {
                      new ProcessBuilder(
                              "kill", "-STOP", Long.toString(ProcessHandle.current().pid()))
                          .start()
                          .waitFor();
                    }
                    return n;
                  });
      save(context, freezesOnce, "");
    }

    assertThat(journalIn(folder))
        .filteredOn(call -> call.startsWith("commit"))
        .containsExactlyInAnyOrder("commit [0]", "commit [1]", "commitJob");
  }

  private static JavaPairRDD<Integer, Integer> numbers(JavaSparkContext context, int count) {
    return context
        .parallelize(List.of(0, 1, 2, 3).subList(0, count), count)
        .mapToPair(n -> new Tuple2<>(n, n));
  }

  private void save(JavaSparkContext context, JavaPairRDD<Integer, Integer> pairs, String mishap) {
    context.hadoopConfiguration().set(JournalFormat.FOLDER, folder.toString());
    context.hadoopConfiguration().set(JournalFormat.MISHAP, mishap);
    pairs.saveAsNewAPIHadoopFile("unused", Integer.class, Integer.class, JournalFormat.class);
  }
}
