package dev.firesteel.deploy.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
  private final ByteArrayOutputStream echoed = new ByteArrayOutputStream();
  private final PrintStream out = new PrintStream(echoed, false, UTF_8);
  private OutputFile file;

  @BeforeEach
  void create(@TempDir Path folder) throws IOException {
    file = new OutputFile(Files.createFile(folder.resolve("stderr")), "executor 7");
  }

  @Test
  void echoesEachLineOnceAndWhole() throws IOException {
    append("één\ntw");
    file.echoWholeLines(out);
    append("o\n\nthr");
    file.echoWholeLines(out);
    file.echoTheRest(out);

    assertThat(echoed.toString(UTF_8))
        .isEqualTo("[executor 7] één\n[executor 7] two\n[executor 7] \n[executor 7] thr\n");
  }

  @Test
  void breaksAnEndlessLine() throws IOException {
    append("x".repeat(2 * OutputFile.LONGEST_LINE_BYTES + 1));
    file.echoTheRest(out);

    assertThat(echoed.toString(UTF_8).lines().map(line -> line.length() - "[executor 7] ".length()))
        .containsExactly(OutputFile.LONGEST_LINE_BYTES, OutputFile.LONGEST_LINE_BYTES, 1);
  }

  @Test
  void theTailIsTheLastWholeLines() throws IOException {
    append("a line of noise\n".repeat(10_000) + "the cause\n");

    assertThat(file.tail())
        .startsWith("a line of noise\n")
        .endsWith("the cause")
        .hasSizeLessThan(OutputFile.TAIL_BYTES);
  }

  @Test
  void aDeletedFileIsEmpty() throws IOException {
    Files.delete(file.path());
    file.echoTheRest(out);

    assertThat(file.tail()).isEmpty();
    assertThat(echoed.size()).isZero();
  }

  private void append(String text) throws IOException {
    Files.writeString(file.path(), text, StandardOpenOption.APPEND);
  }
}
