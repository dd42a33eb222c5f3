package dev.firesteel.core.data.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchSpaceTest {
  @TempDir Path folder;

  @Test
  void makesAPrivateFolderOnlyWhenNeededAndDeletesIt() throws IOException {
    ScratchSpace scratch = Fixtures.scratch(folder);
    assertThat(folder).isEmptyDirectory();

    Path inner = scratch.newFolder("files");
    Files.writeString(inner.resolve("a"), "a");
    assertThat(Files.getPosixFilePermissions(inner.getParent()))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));

    scratch.close();
    assertThat(folder).isEmptyDirectory();
    assertThatThrownBy(() -> scratch.newFile("late")).hasMessageContaining("stopped");
  }

  @Test
  void prefersTheEnvironmentAndTakesTurnsAmongItsUsableFolders() throws IOException {
    Path notAFolder = Files.createFile(folder.resolve("file"));
    Settings settings = Settings.empty().with("spark.local.dir", folder + "/unused");
    try (ScratchSpace scratch =
        new ScratchSpace(settings, folder + "/a, " + notAFolder + "," + folder + "/b")) {
      assertThat(scratch.newFile("x")).startsWithRaw(folder.resolve("a"));
      assertThat(scratch.newFile("x")).startsWithRaw(folder.resolve("b"));
      assertThat(folder.resolve("unused")).doesNotExist();
    }
  }

  @Test
  void namesTheSettingWhenNoFolderIsUsable() throws IOException {
    ScratchSpace scratch = Fixtures.scratch(Files.createFile(folder.resolve("file")));
    assertThatThrownBy(() -> scratch.newFile("x")).hasMessageContaining("spark.local.dir");
  }
}
