package dev.firesteel.core.data.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Bzip2BlocksTest {
  @TempDir Path folder;

  @Test
  void everyCutGivesEachLineOnce() throws IOException {
    String[] members = {"\uFEFFone\r", "\ntwo\n", "", "thr", "e", "e\n\n", "four\r", "five"};
    InputFile file = write(TestFiles.compressed(Compression.BZIP2, members));

    for (int cut = 1; cut < file.size(); cut += 3) {
      List<String> lines = linesOf(new FileSplit(file, 0, cut));
      lines.addAll(linesOf(new FileSplit(file, cut, file.size())));
      assertThat(lines).containsExactly("one", "two", "three", "", "four", "five");
    }
  }

  @Test
  void splitsShareTheBlocksOfOneArchive() throws IOException {
    List<String> lines = new Random(1).longs(30_000).mapToObj(Long::toString).toList();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream archive = new BZip2CompressorOutputStream(bytes, 1)) {
      archive.write(String.join("\n", lines).getBytes(UTF_8));
    }
    InputFile file = write(bytes.toByteArray());

    assertThat(partitions(file, 3)).hasSize(3).noneMatch(List::isEmpty);
    assertThat(partitions(file, 20).stream().flatMap(List::stream).toList()).isEqualTo(lines);
  }

  @Test
  void noDamageLosesALineSilently() throws IOException {
    byte[] sound = TestFiles.compressed(Compression.BZIP2, "one\n", "two\n");
    int firstMember = TestFiles.compressed(Compression.BZIP2, "one\n").length;

    for (int at = 2; at < sound.length; at++) {
      InputFile cutShort = write(Arrays.copyOf(sound, at));
      if (at != firstMember) {
        assertThatThrownBy(() -> partitions(cutShort, 2)).isInstanceOf(CorruptFileException.class);
      }
      byte[] flipped = sound.clone();
      flipped[at] ^= 0x10;
      try {
        assertThat(partitions(write(flipped), 2).stream().flatMap(List::stream))
            .containsExactly("one", "two");
      } catch (CorruptFileException noticed) {
        assertThat(noticed).hasMessageContaining("not a sound .bz2 archive");
      }
    }
  }

  private InputFile write(byte[] bytes) throws IOException {
    return TestFiles.write(Files.createTempFile(folder, "a", ".bz2"), bytes);
  }

  private static List<List<String>> partitions(InputFile file, int count) throws IOException {
    List<List<String>> partitions = new ArrayList<>();
    for (FileSplit[] split : Splits.cut(List.of(file), count, Compression::canCutLines)) {
      partitions.add(linesOf(split[0]));
    }
    return partitions;
  }

  private static List<String> linesOf(FileSplit split) throws IOException {
    List<String> lines = new ArrayList<>();
    try (LineReader reader = new LineReader(split, TextDecoding.of(Settings.empty()))) {
      while (reader.advance()) {
        lines.add(reader.current());
      }
    }
    return lines;
  }
}
