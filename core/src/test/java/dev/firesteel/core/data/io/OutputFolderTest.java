package dev.firesteel.core.data.io;

import static dev.firesteel.core.data.io.TestFiles.LOCAL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFolderTest {
  private static final OutputCommitCoordinator STANDARD = OutputCommitCoordinator.standard();

  @TempDir Path root;

  @Test
  void publishesOnlyTheWinners() throws IOException {
    StagedFile frozen;
    try (OutputFolder folder = claim()) {
      Staging staging = folder.createStaging();
      frozen = staging.create(0, 1);
      attempt(staging, 1, 2, "loser");
      List<FileStatus> winners = List.of(attempt(staging, 0, 3, "a"), attempt(staging, 1, 4, "b"));
      assertThat(output().toFile().list()).containsExactly("_temporary");

      folder.commit(winners, ".gz", STANDARD);
    }
    frozen.write("woke up".getBytes(UTF_8));
    frozen.keep();

    assertThat(output().toFile().list())
        .containsExactlyInAnyOrder("part-00000.gz", "part-00001.gz", "_SUCCESS");
    assertThat(output().resolve("part-00000.gz")).hasContent("a");
    assertThat(output().resolve("part-00001.gz")).hasContent("b");
  }

  @Test
  void aLateAttemptNeitherRevivesAFailedSaveNorJoinsTheNext() throws IOException {
    Staging failed;
    try (OutputFolder folder = claim()) {
      failed = folder.createStaging();
      attempt(failed, 0, 1, "a");
    }

    assertThatThrownBy(() -> failed.create(1, 2)).hasMessageContaining("the save is over");
    assertThat(output()).doesNotExist();
    try (OutputFolder next = claim()) {
      next.createStaging();
      assertThatThrownBy(() -> failed.create(1, 3)).hasMessageContaining("the save is over");
    }
  }

  @Test
  void aCommitThatFailsHalfwayLeavesNothing() throws IOException {
    try (OutputFolder folder = claim()) {
      Staging staging = folder.createStaging();
      List<FileStatus> winners = List.of(attempt(staging, 0, 1, "a"), attempt(staging, 1, 2, "b"));
      LOCAL.delete(winners.get(1).path());

      assertThatThrownBy(() -> folder.commit(winners, "", STANDARD))
          .hasMessageContainingAll("part-00001", "is gone");
    }

    assertThat(output()).doesNotExist();
  }

  @Test
  void anOverwriteThatFailsHalfwayBringsTheEarlierOutputBack() throws IOException {
    TestFiles.write(output().resolve("part-00000"), "old");
    TestFiles.write(output().resolve("_SUCCESS"), "");

    try (OutputFolder folder = OutputFolder.overwrite(LOCAL, LOCAL.qualify(output().toString()))) {
      Staging staging = folder.createStaging();
      List<FileStatus> winners = List.of(attempt(staging, 0, 1, "a"), attempt(staging, 1, 2, "b"));
      LOCAL.delete(winners.get(1).path());
      assertThatThrownBy(() -> folder.commit(winners, "", STANDARD)).hasMessageContaining("gone");
      assertThat(output().resolve("_SUCCESS")).doesNotExist();
    }

    assertThat(output().toFile().list()).containsExactlyInAnyOrder("part-00000", "_SUCCESS");
    assertThat(output().resolve("part-00000")).hasContent("old");
  }

  @Test
  void exactlyOneOfRacingSavesGetsTheFolder() throws Exception {
    CyclicBarrier start = new CyclicBarrier(6);
    Callable<Boolean> racer =
        () -> {
          start.await();
          try {
            return claim() != null;
          } catch (FileAlreadyExistsException e) {
            return false;
          }
        };
    ExecutorService threads = Executors.newCachedThreadPool();
    List<Boolean> won = new ArrayList<>();
    for (Future<Boolean> result : threads.invokeAll(Collections.nCopies(6, racer))) {
      won.add(result.get());
    }
    threads.shutdown();

    assertThat(won).containsOnlyOnce(true);
  }

  @Test
  void saysWhenAParentIsAFile() throws IOException {
    Files.createFile(output().getParent());

    assertThatThrownBy(this::claim).hasMessageContaining("new is a file, not a folder");
  }

  @Test
  void anAttemptThatFailsFreesItsSpace() throws IOException {
    try (OutputFolder folder = claim()) {
      Staging staging = folder.createStaging();
      staging.create(0, 1).discardUnlessKept();

      assertThat(LOCAL.list(staging.folder(), name -> true)).isEmpty();
    }
  }

  @Test
  void aFullDiskIsNamed() throws IOException {
    Path full = Path.of("/dev/full");
    assumeTrue(Files.isWritable(full));

    try (StagedFile file = new StagedFile(LOCAL, "file:/out/part", Files.newOutputStream(full))) {
      assertThatThrownBy(() -> file.write(new byte[10]))
          .isInstanceOf(IOException.class)
          .hasMessageContainingAll("Cannot write file:/out/part", "free some space");
    }
  }

  @Test
  void partNamesGrowPastFiveDigits() {
    assertThat(OutputFolder.partName(123_456)).isEqualTo("part-123456");
  }

  private Path output() {
    return root.resolve("new/out");
  }

  private OutputFolder claim() throws IOException {
    return OutputFolder.claim(LOCAL, LOCAL.qualify(output().toString()));
  }

  private static FileStatus attempt(Staging staging, int partition, long taskId, String text)
      throws IOException {
    StagedFile file = staging.create(partition, taskId);
    file.write(text.getBytes(UTF_8));
    FileStatus staged = file.keep();
    file.discardUnlessKept();
    return staged;
  }
}
