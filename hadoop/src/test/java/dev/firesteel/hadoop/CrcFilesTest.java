package dev.firesteel.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that Hadoop's own local file system wrote, with their checksums beside them. */
class CrcFilesTest {
  private static final List<String> LINES = Fixtures.lines(30_000);
  @TempDir Path folder;

  private Path write(String name) throws IOException {
    Path file = folder.resolve(name);
    OutputStream stored =
        FileSystem.getLocal(new Configuration())
            .create(new org.apache.hadoop.fs.Path(file.toUri()));
    try (OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(stored) : stored) {
      out.write((String.join("\n", LINES) + "\n").getBytes(StandardCharsets.UTF_8));
    }
    assertThat(folder.resolve("." + name + ".crc")).exists();
    return file;
  }

  @ParameterizedTest
  @ValueSource(strings = {"part-00000", "part-00000.gz"})
  void soundFilesAreReadWholeInAnySplits(String name) throws IOException {
    Path file = write(name);
    try (JavaSparkContext context = Fixtures.context("local[2]")) {
      for (int splits : new int[] {1, 3, 37}) {
        assertThat(context.textFile(folder.toString(), splits).collect()).isEqualTo(LINES);
      }
      assertThat(context.binaryFiles(folder.toString()).first()._2().toArray())
          .isEqualTo(Files.readAllBytes(file));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"changed", "appended", "cut between two chunks"})
  void damageFailsTheJobUntilTheChecksumsAreDeleted(String damage) throws IOException {
    Path file = write("part-00000");
    try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "rw")) {
      if (damage.startsWith("cut")) {
        bytes.setLength(100 * 512);
      } else {
        bytes.seek(damage.equals("changed") ? 200_000 : bytes.length());
        bytes.write('#');
      }
    }
    try (JavaSparkContext context = Fixtures.context("local[2]")) {
      assertThatThrownBy(() -> context.textFile(folder.toString(), 3).count())
          .hasMessageContaining("does not match its checksums")
          .hasMessageContaining(".part-00000.crc");

      Files.delete(folder.resolve(".part-00000.crc"));
      assertThat(context.textFile(folder.toString(), 3).collect())
          .isEqualTo(Files.readAllLines(file));
    }
  }

  @Test
  void ignoringCorruptFilesKeepsOnlySoundLines() throws IOException {
    Path file = write("part-00000");
    try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "rw")) {
      bytes.seek(200_000);
      bytes.write('#');
    }
    try (JavaSparkContext context =
        Fixtures.context("local[2]", "spark.files.ignoreCorruptFiles", "true")) {
      List<String> read = context.textFile(folder.toString(), 1).collect();

      assertThat(read).hasSizeBetween(10_000, 20_000).isEqualTo(LINES.subList(0, read.size()));
    }
  }
}
