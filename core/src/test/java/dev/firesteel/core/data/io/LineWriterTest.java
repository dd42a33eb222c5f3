package dev.firesteel.core.data.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.task.PermanentFailure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class LineWriterTest {
  private Settings settings = Settings.empty();

  @Test
  void writesEachRecordAsALineOfUtf8() throws IOException {
    assertThat(written("é🚀?", "", 7)).isEqualTo("é🚀?\n\n7\n");
  }

  @Test
  void linesAroundTheBuffersSizeStayWhole() throws IOException {
    for (int length = 65_530; length < 65_540; length++) {
      String line = "x".repeat(length);

      assertThat(written("a", line, line, "")).isEqualTo("a\n" + line + "\n" + line + "\n\n");
    }
  }

  @Test
  void refusesHalfASurrogatePairUnlessToldToReplaceIt() throws IOException {
    for (String broken : List.of("a\ud83d", "a\ude80", "a\ud83db", "a\ude80\ud83d")) {
      assertThatThrownBy(() -> written(broken))
          .isInstanceOf(PermanentFailure.class)
          .hasMessageContainingAll("index 1", "spark.firesteel.text.malformed");
    }
    settings = settings.with("spark.firesteel.text.malformed", "replace");

    assertThat(written("a\ud83d")).isEqualTo("a?\n");
  }

  @Test
  void refusesNull() {
    assertThatThrownBy(() -> written("a", null)).hasMessageContaining("do not allow null rows");
  }

  private String written(Object... records) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    LineWriter writer = new LineWriter(bytes, settings);
    for (Object record : records) {
      writer.write(record);
    }
    writer.finish();
    return bytes.toString(UTF_8);
  }
}
