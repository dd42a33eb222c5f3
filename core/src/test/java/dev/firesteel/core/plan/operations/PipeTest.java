package dev.firesteel.core.plan.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipeTest extends OnLocalContext {
  private static List<String> shell(String script) {
    return List.of("sh", "-c", script);
  }

  @Test
  void runsOnceForEachPartitionWithNoShell() {
    assertThat(numbers(3, 4).pipe("wc  -l").map(String::strip).collect())
        .containsExactly("0", "1", "1", "1");
    assertThat(numbers(1, 1).pipe("echo '$HOME  *'").collect()).containsExactly("'$HOME *'");
    assertThat(
            numbers(1, 1).pipe(shell("printf %s \"$TAG\""), Map.of("TAG", "no line end")).collect())
        .containsExactly("no line end");
  }

  @Test
  void movesFarMoreThanAPipeHolds() {
    assertThat(numbers(100_000, 1).pipe("cat").map(Integer::valueOf).collect())
        .isEqualTo(upTo(100_000));
  }

  @Test
  void inputIsComputedOnTheTasksThread() {
    assertThat(numbers(2, 2).map(i -> TaskContext.get().partitionId()).pipe("cat").collect())
        .containsExactly("0", "1");
  }

  @Test
  void aCommandNeedNotReadAllItsInput() {
    assertThat(numbers(100_000, 1).pipe("head -n 2").collect()).containsExactly("0", "1");
  }

  @Test
  void aFailureGivesTheStatusAndTheEndOfStderr() {
    assertThatThrownBy(
            () ->
                numbers(1, 1)
                    .pipe(shell("cat; echo out of $((6 * 7)) cheeses >&2; exit 3"))
                    .count())
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("status 3")
        .hasMessageContaining("out of 42 cheeses");
    assertThatThrownBy(() -> numbers(1, 1).pipe("no-such-command").count())
        .hasMessageContaining("no-such-command");
    assertThatIllegalArgumentException().isThrownBy(() -> numbers(1, 1).pipe(" "));
  }

  @Test
  void aFailureOfTheInputFailsTheJob() {
    assertThatThrownBy(() -> numbers(9, 1).map(i -> 1 / (i - 5)).pipe("cat").count())
        .hasRootCauseInstanceOf(ArithmeticException.class);
  }

  @Test
  void textHasToFitTheEncoding() {
    JavaRDD<String> name = sc.parallelize(List.of("José"), 1);

    assertThat(name.pipe(List.of("wc", "-c"), Map.of(), false, 1, "ISO-8859-1").first().strip())
        .isEqualTo("5");
    assertThat(name.pipe("cat").first()).isEqualTo("José");
    assertThatThrownBy(() -> name.pipe(List.of("cat"), Map.of(), false, 1, "US-ASCII").count())
        .hasMessageContaining("not valid US-ASCII");
    assertThatThrownBy(() -> name.pipe(List.of("printf", "Jos\\351\\n")).count())
        .hasMessageContaining("not valid UTF-8");
  }

  @Test
  void aSeparateFolderLinksToTheExecutorsFilesAndGoesWithTheTask() {
    List<String> lines = numbers(1, 1).pipe(shell("pwd -P; ls -A"), Map.of(), true, 100).collect();

    assertThat(lines.subList(1, lines.size()))
        .containsExactlyInAnyOrder(Path.of("").toAbsolutePath().toFile().list());
    await().until(() -> !Files.exists(Path.of(lines.get(0))));
  }

  @Test
  void theProcessEndsWithATaskThatStopsEarly() {
    long pid = Long.parseLong(numbers(1, 1).pipe(shell("echo $$; exec sleep 600")).first());

    await().until(() -> ProcessHandle.of(pid).isEmpty());
  }

  @Test
  void theProcessEndsWithACancelledTask(@TempDir Path folder) throws IOException {
    Path pidFile = folder.resolve("pid");
    JavaFutureAction<Long> count =
        numbers(100_000, 1)
            .pipe(shell("echo $$ > \"$PID\"; exec sleep 600"), Map.of("PID", pidFile.toString()))
            .countAsync();
    await().until(() -> Files.exists(pidFile) && Files.readString(pidFile).endsWith("\n"));
    long pid = Long.parseLong(Files.readString(pidFile).strip());

    count.cancel(true);

    await().until(() -> ProcessHandle.of(pid).isEmpty());
    await()
        .until(
            () ->
                Thread.getAllStackTraces().keySet().stream()
                    .noneMatch(thread -> thread.getName().startsWith("pipe-")));
  }
}
