package dev.firesteel.core.data.io;

import static dev.firesteel.core.data.io.TestFiles.cutEvery;
import static dev.firesteel.core.data.io.TestFiles.drain;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedReaderTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"a", "ab", "aa", "aba", "aab", "é", "ééé"})
  void splitsOfAnySizeGiveTheRecordsOfOneScan(String delimiter) throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 30; round++) {
      StringBuilder text = new StringBuilder();
      random.ints(1 + random.nextInt(25), 0, 5).forEach(i -> text.append("aabéé".charAt(i)));
      InputFile file =
          TestFiles.write(folder.resolve("a"), (round % 2 == 0 ? "\uFEFF" : "") + text);

      for (int splitBytes : new int[] {1, 2, 3, 7, 100}) {
        assertThat(read(file, splitBytes, delimiter, Map.of()))
            .as("%s in splits of %d", text, splitBytes)
            .isEqualTo(recordsOf(text.toString(), delimiter));
      }
    }
  }

  @Test
  void recordsAndRunsOfDelimitersMayBeLongerThanTheBuffer() throws IOException {
    String text = "x".repeat(131_071) + "\n".repeat(200_001) + "y";
    InputFile file = TestFiles.write(folder.resolve("a"), text);

    assertThat(read(file, 110_001, "\n\n", Map.of())).isEqualTo(recordsOf(text, "\n\n"));
  }

  @Test
  void aDelimiterMayLieAcrossBlocksOfBzip2() throws IOException {
    InputFile file =
        TestFiles.write(
            folder.resolve("a.bz2"),
            TestFiles.compressed(Compression.BZIP2, "a</", "p>b</p>", "c", "</p>d<", "/", "p>e"));

    for (int splitBytes : new int[] {3, 20, 45, 90, 1000}) {
      assertThat(read(file, splitBytes, "</p>", Map.of())).containsExactly("a", "b", "c", "d", "e");
    }
    assertThat(DelimitedReader.canCut(file, "</p>")).isTrue();
    assertThat(DelimitedReader.canCut(file, "\n\n")).isFalse();
  }

  @Test
  void decodesAsOtherTextDoes() throws IOException {
    InputFile file = TestFiles.write(folder.resolve("a"), "Müller§Möller".getBytes(ISO_8859_1));

    assertThatThrownBy(() -> read(file, 100, "er", Map.of()))
        .hasMessageContaining("0xfc at byte offset 1");
    assertThat(read(file, 3, "§", Map.of(TextDecoding.ENCODING.key(), "windows-1252")))
        .containsExactly("Müller", "Möller");
  }

  private static List<String> recordsOf(String text, String delimiter) {
    List<String> records = List.of(text.split(Pattern.quote(delimiter), -1));
    int last = records.size() - 1;
    return records.get(last).isEmpty() ? records.subList(0, last) : records;
  }

  private static List<String> read(
      InputFile file, int splitBytes, String delimiter, Map<String, String> settings)
      throws IOException {
    List<String> records = new ArrayList<>();
    for (FileSplit split : cutEvery(file, splitBytes)) {
      records.addAll(
          drain(new DelimitedReader(split, TextDecoding.of(Settings.of(settings)), delimiter)));
    }
    return records;
  }
}
