package dev.firesteel.core.data.artifacts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchiveUnpackerTest {
  @TempDir Path scratch;

  @Test
  void linksOfBothKindsGiveTheirTargetsContent() throws IOException {
    Path folder =
        unpack(
            link("bin/soft", TarConstants.LF_SYMLINK, "../data"),
            link("bin/hard", TarConstants.LF_LINK, "data"),
            link("dangling", TarConstants.LF_SYMLINK, "nothing"));

    assertThat(folder.resolve("bin/soft")).hasContent("x");
    assertThat(folder.resolve("bin/hard")).hasContent("x");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("bin", "data");
  }

  @ParameterizedTest
  @CsvSource({"../link, data, ../link", "link, ../other, ../other", "link, /other, /other"})
  void refusesWhatLeadsOutside(String name, String target, String culprit) {
    assertThatIOException()
        .isThrownBy(() -> unpack(link(name, TarConstants.LF_SYMLINK, target)))
        .withMessageContainingAll("env.tar", "'" + culprit + "' is outside");
  }

  private static TarArchiveEntry link(String name, byte kind, String target) {
    TarArchiveEntry entry = new TarArchiveEntry(name, kind);
    entry.setLinkName(target);
    return entry;
  }

  /** The archive has those links, and then the file "data". */
  private Path unpack(TarArchiveEntry... links) throws IOException {
    Path archive = scratch.resolve("env.tar");
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(Files.newOutputStream(archive))) {
      for (TarArchiveEntry link : links) {
        tar.putArchiveEntry(link);
        tar.closeArchiveEntry();
      }
      TarArchiveEntry data = new TarArchiveEntry("data");
      data.setSize(1);
      tar.putArchiveEntry(data);
      tar.write('x');
      tar.closeArchiveEntry();
    }
    ArchiveUnpacker.unpack(archive, scratch.resolve("out"));
    return scratch.resolve("out");
  }
}
