package dev.firesteel.deploy.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.monitoring.ui.Link;
import dev.firesteel.monitoring.ui.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogExcerptTest {
  @TempDir Path folder;

  @Test
  void showsTheEndUnlessToldWhereToStart() throws IOException {
    Path log = Files.writeString(folder.resolve("stdout"), "0123456789");

    assertThat(read(log, Map.of("byteLength", "4")).text()).isEqualTo("6789");
    assertThat(read(log, Map.of("offset", "99")).text()).isEmpty();
    LogExcerpt middle = read(log, Map.of("byteLength", "4", "offset", "2"));
    assertThat(middle.text()).isEqualTo("2345");
    assertThat(middle.pager().steps())
        .extracting(Link::address)
        .containsExactly("?byteLength=4&offset=0", "?byteLength=4&offset=6", "?byteLength=4");
  }

  @Test
  void piecesJoinUpInWholeCharacters() throws IOException {
    String text = "aé€😀".repeat(3);
    Path log = Files.writeString(folder.resolve("stdout"), text);
    Files.write(log, new byte[] {(byte) 0xE2, (byte) 0x82}, StandardOpenOption.APPEND);

    for (int length = 1; length < 12; length++) {
      StringBuilder joined = new StringBuilder();
      for (int offset = 0; offset < 30; offset += length) {
        joined.append(read(log, Map.of("offset", "" + offset, "byteLength", "" + length)).text());
      }
      assertThat(joined).hasToString(text);
      assertThat(text).endsWith(read(log, Map.of("byteLength", "" + length)).text());
    }
  }

  @Test
  void neverReadsMoreThanItsLimit() throws IOException {
    Path log = Files.writeString(folder.resolve("stdout"), "x".repeat(2 * LogExcerpt.MOST_BYTES));

    assertThat(read(log, Map.of()).text()).hasSize(LogExcerpt.DEFAULT_BYTES);
    assertThat(read(log, Map.of("byteLength", "99999999999")).text())
        .hasSize(LogExcerpt.MOST_BYTES);
  }

  @Test
  void followsNoLink() throws IOException {
    Path link =
        Files.createSymbolicLink(
            folder.resolve("stdout"), Files.writeString(folder.resolve("private"), "private"));

    assertThat(LogExcerpt.read(link, new Query(Map.of()))).isEmpty();
  }

  private static LogExcerpt read(Path log, Map<String, String> parameters) {
    return LogExcerpt.read(log, new Query(parameters)).orElseThrow();
  }
}
