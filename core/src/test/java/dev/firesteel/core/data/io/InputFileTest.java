package dev.firesteel.core.data.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputFileTest {
  private static final long MINUTE = 60_000;

  @TempDir Path folder;

  @Test
  void aWorkersOwnCopyMayHaveAnotherTimeIfItIsOlderThanTheListing() throws IOException {
    String path = TestFiles.write(folder.resolve("a"), "x").path();
    FileStatus onTheDriver = new FileStatus(path, FileStatus.Kind.FILE, 1, 1, 42);
    long now = System.currentTimeMillis();
    FileSystem cluster = new LocalFileSystem(false);

    assertThat(new InputFile(cluster, onTheDriver, now + MINUTE).readAllBytes()).hasSize(1);
    assertThatThrownBy(new InputFile(cluster, onTheDriver, now - MINUTE)::readAllBytes)
        .hasMessageContaining("changed after it was listed");
    assertThatThrownBy(new InputFile(TestFiles.LOCAL, onTheDriver, now + MINUTE)::readAllBytes)
        .hasMessageContaining("changed after it was listed");
  }
}
