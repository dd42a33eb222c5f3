package dev.firesteel.core.data.io;

import static dev.firesteel.core.data.io.TestFiles.compressed;
import static dev.firesteel.core.data.io.TestFiles.cutEvery;
import static dev.firesteel.core.data.io.TestFiles.drain;
import static dev.firesteel.core.data.io.TestFiles.write;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.task.PermanentFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LineReaderTest {
  private static final TextDecoding STRICT = TextDecoding.of(Settings.empty());

  @TempDir Path folder;

  @Property(tries = 400, seed = "1")
  void anySplitsAndBuffersGiveEachLineOnce(
      @ForAll("texts") String text,
      @ForAll boolean marked,
      @ForAll @IntRange(min = 1, max = 40) int splitBytes,
      @ForAll @IntRange(min = 1, max = 40) int bufferBytes)
      throws IOException {
    Path path = Files.createTempFile("lines", ".txt");
    try {
      List<String> lines = new ArrayList<>();
      for (FileSplit split : cutEvery(write(path, (marked ? "\uFEFF" : "") + text), splitBytes)) {
        lines.addAll(drain(new LineReader(split, STRICT, bufferBytes)));
      }
      assertThat(lines).isEqualTo(text.lines().toList());
    } finally {
      Files.delete(path);
    }
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "\n",
            "\r",
            "\r\n",
            "a",
            "0123456789",
            "é",
            "🚀",
            "\uFFFD",
            "\0",
            "\13",
            "\f",
            "x\uFEFF")
        .list()
        .ofMaxSize(30)
        .map(pieces -> String.join("", pieces));
  }

  @Test
  void aLineThatStartsOnABoundaryBelongsToTheEarlierSplit() throws IOException {
    List<FileSplit> splits = cutEvery(write(folder.resolve("a"), "aa\nbb\ncc\n"), 3);

    assertThat(drain(new LineReader(splits.get(0), STRICT))).containsExactly("aa", "bb");
    assertThat(drain(new LineReader(splits.get(1), STRICT))).containsExactly("cc");
    assertThat(drain(new LineReader(splits.get(2), STRICT))).isEmpty();
  }

  @Test
  void malformedBytesFailWithTheFileTheOffsetAndBothCures() throws IOException {
    String text = "plain\n".repeat(20_000) + "José\n";
    InputFile file = write(folder.resolve("names.txt"), text.getBytes(ISO_8859_1));

    assertThatThrownBy(() -> drain(new LineReader(new FileSplit(file, 50, file.size()), STRICT)))
        .isInstanceOf(PermanentFailure.class)
        .hasMessageContainingAll(
            "names.txt",
            "0xe9 at byte offset 120003",
            "spark.firesteel.text.encoding",
            "spark.firesteel.text.malformed=replace");
    assertThatThrownBy(() -> STRICT.readWhole(file)).hasMessageContaining("offset 120003");
  }

  @Test
  void eitherCureReadsThem() throws IOException {
    InputFile file = write(folder.resolve("a"), "José\n".getBytes(ISO_8859_1));

    assertThat(lines(file, decoding("malformed", "replace"))).containsExactly("Jos\uFFFD");
    assertThat(lines(file, decoding("encoding", "latin1"))).containsExactly("José");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Shift_JIS", "EUC-JP", "GB18030", "Big5"})
  void readsMultiByteCharsets(String charset) throws IOException {
    InputFile file = write(folder.resolve("a"), "東京\r\n表\n".getBytes(charset));

    assertThat(lines(file, decoding("encoding", charset))).containsExactly("東京", "表");
  }

  @Test
  void aByteThatTheCharsetLeavesUndefinedFails() throws IOException {
    InputFile file = write(folder.resolve("a"), new byte[] {'a', (byte) 0x81});

    assertThatThrownBy(() -> lines(file, decoding("encoding", "windows-1252")))
        .hasMessageContaining("0x81 at byte offset 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-32", "IBM037", "ISO-2022-JP", "nonsense", ""})
  void refusesOtherCharsets(String charset) {
    assertThatThrownBy(() -> decoding("encoding", charset))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("spark.firesteel.text.encoding is '" + charset + "'");
  }

  @Test
  void aUtf8MarkOutranksTheSettingInEverySplit() throws IOException {
    InputFile file = write(folder.resolve("a"), "\uFEFFé\nè\nê\n");
    TextDecoding latin1 = decoding("encoding", "latin1");

    assertThat(drain(new LineReader(new FileSplit(file, 7, 12), latin1))).containsExactly("ê");
    assertThat(latin1.readWhole(file)).isEqualTo("é\nè\nê\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void everySplitOfAWideFileIsRefusedEvenWhenReplacing(String charset) throws IOException {
    InputFile file = write(folder.resolve("wide.txt"), "\uFEFFa\nb\nc\n".getBytes(charset));
    TextDecoding replacing = decoding("malformed", "replace");

    for (FileSplit split : cutEvery(file, 5)) {
      assertThatThrownBy(() -> drain(new LineReader(split, replacing)))
          .isInstanceOf(PermanentFailure.class)
          .hasMessageContainingAll("wide.txt", "UTF-16");
    }
    assertThatThrownBy(() -> replacing.readWhole(file)).hasMessageContaining("UTF-16");
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2"})
  void readsEveryMemberOfAnArchiveWhateverTheSuffixsCase(Compression compression)
      throws IOException {
    byte[] archive = compressed(compression, "\uFEFFone\r\ntw", "", "o\nthree");
    String name = "a" + compression.suffix().toUpperCase(Locale.ROOT);
    InputFile file = write(folder.resolve(name), archive);

    assertThat(lines(file, STRICT)).containsExactly("one", "two", "three");
    assertThat(STRICT.readWhole(file)).isEqualTo("one\r\ntwo\nthree");
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2"})
  void anArchiveCutInsideAnyMemberFails(Compression compression) throws IOException {
    int firstMember = compressed(compression, "one\n").length;
    byte[] archive = compressed(compression, "one\n", "two\n");

    for (int length = 1; length < archive.length; length++) {
      if (length != firstMember) {
        Path path = folder.resolve("cut" + compression.suffix());
        InputFile file = write(path, Arrays.copyOf(archive, length));
        assertThatThrownBy(() -> lines(file, STRICT), "cut to %d bytes", length)
            .isInstanceOf(CorruptFileException.class)
            .hasMessageContaining(path.toString());
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2"})
  void theWholeLinesBeforeDamageComeOutFirst(Compression compression) throws IOException {
    byte[] archive = compressed(compression, "one\ntwo\nthr", "ee\n");
    byte[] cut = Arrays.copyOf(archive, compressed(compression, "one\ntwo\nthr").length + 5);
    InputFile file = write(folder.resolve("cut" + compression.suffix()), cut);
    List<String> lines = new ArrayList<>();

    try (LineReader reader = new LineReader(FileSplit.whole(file), STRICT)) {
      assertThatThrownBy(
              () -> {
                while (reader.advance()) {
                  lines.add(reader.current());
                }
              })
          .isInstanceOf(CorruptFileException.class);
    }
    assertThat(lines).containsExactly("one", "two");
  }

  @Test
  void refusesCompressionThatOnlyHadoopReads() throws IOException {
    InputFile file = write(folder.resolve("a.snappy"), "x");

    assertThatThrownBy(() -> lines(file, STRICT)).hasMessageContaining("no codec is installed");
  }

  @Test
  void aFileThatChangedOrVanishedSinceItWasListedFails() throws IOException {
    Path path = folder.resolve("log");
    InputFile file = write(path, "a\nb\n");

    Files.writeString(path, "a\nb\nc\n");
    assertThatThrownBy(() -> lines(file, STRICT)).hasMessageContaining("from 4 to 6 bytes");
    Files.delete(path);
    assertThatThrownBy(() -> lines(file, STRICT)).isInstanceOf(NoSuchFileException.class);
  }

  @Test
  void aFileThatChangesWhileItIsReadFails() throws IOException {
    Path path = folder.resolve("log");
    InputFile file = write(path, "a\nb\n");
    LineReader beforeGrowing = new LineReader(FileSplit.whole(file), STRICT);
    LineReader beforeShrinking = new LineReader(FileSplit.whole(file), STRICT);

    Files.writeString(path, "c\n", StandardOpenOption.APPEND);
    assertThatThrownBy(() -> drain(beforeGrowing)).hasMessageContaining("from 4 to 6 bytes");
    Files.writeString(path, "a");
    assertThatThrownBy(() -> drain(beforeShrinking)).hasMessageContaining("from 4 to 1 bytes");
  }

  private static TextDecoding decoding(String key, String value) {
    return TextDecoding.of(Settings.of(Map.of("spark.firesteel.text." + key, value)));
  }

  private static List<String> lines(InputFile file, TextDecoding decoding) throws IOException {
    return drain(new LineReader(FileSplit.whole(file), decoding));
  }
}
