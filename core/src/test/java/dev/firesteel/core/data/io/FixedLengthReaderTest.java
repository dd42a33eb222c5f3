package dev.firesteel.core.data.io;

import static dev.firesteel.core.data.io.TestFiles.compressed;
import static dev.firesteel.core.data.io.TestFiles.cutEvery;
import static dev.firesteel.core.data.io.TestFiles.drain;
import static dev.firesteel.core.data.io.TestFiles.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FixedLengthReaderTest {
  @TempDir Path folder;

  @Test
  void splitsOfAnySizeGiveEachRecordOnce() throws IOException {
    InputFile file = write(folder.resolve("a"), "aaabbbcccddd");

    for (int splitBytes = 1; splitBytes <= 12; splitBytes++) {
      assertThat(read(file, splitBytes)).containsExactly("aaa", "bbb", "ccc", "ddd");
    }
  }

  @Test
  void readsAnArchivesContent() throws IOException {
    InputFile file = write(folder.resolve("a.gz"), compressed(Compression.GZIP, "abc".repeat(99)));

    assertThat(read(file, 1000)).hasSize(99).containsOnly("abc");
  }

  @Test
  void aPartialLastRecordFails() throws IOException {
    InputFile file = write(folder.resolve("a"), "aaabb");

    assertThatThrownBy(() -> read(file, 2))
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContaining("5 bytes are not a whole number of records of 3 bytes");
  }

  private static List<String> read(InputFile file, int splitBytes) throws IOException {
    List<String> records = new ArrayList<>();
    for (FileSplit split : cutEvery(file, splitBytes)) {
      drain(new FixedLengthReader(split, 3))
          .forEach(bytes -> records.add(new String(bytes, UTF_8)));
    }
    return records;
  }
}
