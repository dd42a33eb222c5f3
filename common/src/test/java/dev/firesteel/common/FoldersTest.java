package dev.firesteel.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FoldersTest {
  @TempDir Path root;

  @Test
  void makesUniqueFoldersThatOnlyTheOwnerCanEnter() throws IOException {
    Path folder = Folders.createPrivate(root.resolve("new parent"), "work-");

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
        .isEqualTo("rwx------");
    assertThat(Folders.createPrivate(folder.getParent(), "work-")).isNotEqualTo(folder);
  }

  @Test
  void deletesLinksWithoutFollowingThem() throws IOException {
    Path kept = Files.writeString(Files.createDirectory(root.resolve("kept")).resolve("file"), "x");
    Path doomed = Files.createDirectories(root.resolve("doomed/inner"));
    Files.createSymbolicLink(doomed.resolve("link"), kept.getParent());

    Folders.deleteRecursively(root.resolve("doomed"));
    Folders.deleteRecursively(root.resolve("never there"));

    assertThat(root.resolve("doomed")).doesNotExist();
    assertThat(kept).hasContent("x");
  }
}
