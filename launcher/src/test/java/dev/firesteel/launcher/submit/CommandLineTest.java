package dev.firesteel.launcher.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
  static CommandLine parse(String words) {
    return CommandLine.parse(words.isEmpty() ? List.of() : List.of(words.split(" ")));
  }

  @Test
  void aValueFollowsASpaceOrAnEqualsSign() {
    CommandLine command = parse("--master a --master=b -c x=1 --conf=y=2=3 -v app.jar");

    assertThat(command.last(Flag.MASTER)).contains("b");
    assertThat(command.all(Flag.CONF)).containsExactly("x=1", "y=2=3");
    assertThat(command.has(Flag.VERBOSE)).isTrue();
  }

  @Test
  void everythingAfterTheJarIsTheProgramsOwn() {
    CommandLine command = parse("app.jar --help --bogus x");

    assertThat(command.has(Flag.HELP)).isFalse();
    assertThat(command.operands()).containsExactly("app.jar", "--help", "--bogus", "x");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "--master           | Missing argument for option '--master'.",
        "--verbose=false    | Option '--verbose' takes no value.",
        "--mastr local      | Unrecognized option '--mastr'.",
        "--py-files=a.py    | --py-files is not supported.",
        "--py-files a.py    | --py-files is not supported."
      })
  void refuses(String words, String message) {
    assertThatThrownBy(() -> parse(words))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith(message);
  }

  @Test
  void theScriptKnowsWhichFlagsTakeNoValue() throws IOException {
    String line =
        Files.readAllLines(Path.of("src/dist/bin/spark-submit")).stream()
            .filter(text -> text.contains("--verbose"))
            .findFirst()
            .orElseThrow();

    assertThat(line.substring(0, line.indexOf(')')).strip().split(" \\| "))
        .extracting(spelling -> Flag.spelled(spelling).orElseThrow())
        .hasSameElementsAs(Stream.of(Flag.values()).filter(flag -> !flag.takesValue()).toList());
  }
}
