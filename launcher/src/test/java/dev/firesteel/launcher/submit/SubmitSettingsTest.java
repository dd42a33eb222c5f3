package dev.firesteel.launcher.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubmitSettingsTest {
  private final Map<String, String> environment = new HashMap<>();

  @TempDir Path folder;

  @Test
  void eachSourceBeatsTheOnesBeforeIt() throws IOException {
    assertThat(master()).isEqualTo("local[*]");
    environment.put("MASTER", "environment");
    assertThat(master()).isEqualTo("environment");
    write("spark-defaults.conf", "spark.master defaults");
    assertThat(master()).isEqualTo("defaults");
    String file = "--properties-file=" + write("file", "spark.master file");
    assertThat(master(file, "--load-spark-defaults")).isEqualTo("file");
    String extra = "--extra-properties-file=" + write("extra", "spark.master=extra");
    assertThat(master(extra, file)).isEqualTo("extra");
    assertThat(master("--conf=spark.master=conf", extra, file)).isEqualTo("conf");
    assertThat(master("--master=flag", "--conf=spark.master=conf", extra, file)).isEqualTo("flag");
  }

  @Test
  void aPropertiesFileReplacesTheDefaultsUnlessBothAreAskedFor() throws IOException {
    write("spark-defaults.conf", "spark.master defaults");
    String file = "--properties-file=" + write("file", "");

    assertThat(master(file)).isEqualTo("local[*]");
    assertThat(master(file, "--load-spark-defaults")).isEqualTo("defaults");
  }

  @Test
  void theApplicationHasAWebUiUnlessItIsTurnedOff() {
    assertThat(merge().settings().raw("spark.ui.enabled")).contains("true");
    assertThat(merge("-c", "spark.ui.enabled=false").settings().raw("spark.ui.enabled"))
        .contains("false");
  }

  @Test
  void yarnGetsArchivesAndFilesWithAnAlias() {
    SubmitSettings merged =
        merge(
            "--master=yarn",
            "--queue=night",
            "--num-executors=3",
            "--files=a.txt, b.txt#c",
            "--archives=data.zip#data",
            "--conf=spark.yarn.dist.files=d.txt");

    assertThat(merged.settings().asMap())
        .containsEntry("spark.yarn.queue", "night")
        .containsEntry("spark.executor.instances", "3")
        .containsEntry("spark.files", "a.txt")
        .containsEntry("spark.yarn.dist.files", "d.txt,b.txt#c")
        .containsEntry("spark.yarn.dist.archives", "data.zip#data")
        .doesNotContainKey("spark.archives");
  }

  @Test
  void dropsKeysThatAreNotSparks() {
    SubmitSettings merged = merge("--conf", "user.home=/nowhere");

    assertThat(merged.ignoredKeys()).containsExactly("user.home");
    assertThat(merged.settings().raw("user.home")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "--conf=spark.master                     | Spark config without '=': spark.master",
        "--master=mesos://somewhere              | Could not parse Master URL: 'mesos://somewhere'",
        "--conf=spark.submit.deployMode=remote   | The deploy mode 'remote' is not supported.",
        "--conf=spark.submit.pyFiles=a.py        | spark.submit.pyFiles is not supported.",
        "--properties-file=absent                | The properties file absent does not exist"
      })
  void refuses(String word, String message) {
    assertThatThrownBy(() -> merge(word).refuseUnsupported())
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith(message);
  }

  @Test
  void theDriversOptionsGoFromTheMostGeneralToTheMostParticular() {
    Settings settings =
        merge(
                "--driver-memory=2g",
                "--driver-java-options=-Da='x y'",
                "-c",
                "spark.driver.defaultJavaOptions=-ea")
            .settings();

    assertThat(SubmitJvm.of(settings, "-Xss2m").options())
        .containsExactly("-Xss2m", "-Xmx2048m", "-ea", "-Da=x y");
  }

  @Test
  void theHeapIsNotAJavaOption() {
    assertThatThrownBy(() -> SubmitJvm.of(merge("--driver-java-options=-ea -Xmx2g").settings(), ""))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("Use --driver-memory");
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private String master(String... words) {
    return merge(words).settings().raw("spark.master").orElseThrow();
  }

  private SubmitSettings merge(String... words) {
    environment.put("SPARK_CONF_DIR", folder.toString());
    return SubmitSettings.merge(CommandLine.parse(List.of(words)), environment, Settings.empty());
  }
}
