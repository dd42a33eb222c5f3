package dev.firesteel.deploy.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PropertiesFileTest {
  private static final String CLEAN = "spark.master local[2]\nspark.app.name=Zürich nights\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        "\uFEFF" + CLEAN,
        "\uFEFF# saved on Windows\r\nspark.master local[2]\r\n\r\nspark.app.name=Zürich nights\r\n",
        "spark.master local[2]\rspark.app.name=Zürich nights",
        "\n \t\n  spark.master\t\tlocal[2]  \nspark.app.name : Z\\u00fcrich \\\n   nights\t\n\n"
      })
  void readsTheSameHoweverItWasSaved(String text) throws IOException {
    assertThat(PropertiesFile.read(write(text, "UTF-8")))
        .isEqualTo(Map.of("spark.master", "local[2]", "spark.app.name", "Zürich nights"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ISO-8859-1", "UTF-16"})
  void guessesNoEncoding(String charset) {
    assertThatThrownBy(() -> PropertiesFile.read(write(CLEAN, charset)))
        .hasMessageContaining("Save it as UTF-8");
  }

  @Test
  void explainsAStrayEscape() {
    assertThatThrownBy(() -> PropertiesFile.read(write("spark.local.dir C:\\users", "UTF-8")))
        .hasMessageContaining("Double the backslash");
  }

  @Test
  void refusesAHugeFile() {
    assertThatThrownBy(
            () -> PropertiesFile.read(write("#".repeat(PropertiesFile.MAX_BYTES + 1), "UTF-8")))
        .hasMessageContaining("larger than 4.0 MiB");
  }

  private Path write(String text, String charset) throws IOException {
    return Files.writeString(folder.resolve("settings.conf"), text, Charset.forName(charset));
  }
}
