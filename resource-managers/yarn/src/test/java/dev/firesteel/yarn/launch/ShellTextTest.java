package dev.firesteel.yarn.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShellTextTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "-Dplain=1",
        "two  words",
        "$HOME `id` $(id)",
        "'\"\\",
        "a\nb",
        "{{PWD}}<LOG_DIR><CPS>",
        "* ~ #;!",
        "\u00e9\u4e16a1"
      })
  void textSurvivesALaunchScript(String text) throws Exception {
    String script =
        "export VALUE=\"%s\"\nexec /bin/bash -c \"printenv VALUE; printf '[%%s]' %s\""
            .formatted(ShellText.value(text), ShellText.word(text));

    Process shell = new ProcessBuilder("bash", "-c", script).redirectErrorStream(true).start();

    assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8))
        .isEqualTo(text + "\n[" + text + "]");
    assertThat(shell.waitFor()).isZero();
    assertThat(script).doesNotContain("{{", "}}", "<");
  }
}
