package dev.firesteel.core.cluster.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class JavaOptionsTest {
  @Test
  void splitsAtWhiteSpace() {
    assertThat(JavaOptions.split(" -ea \t-Da=1\n")).containsExactly("-ea", "-Da=1");
    assertThat(JavaOptions.split("  ")).isEmpty();
  }

  @Test
  void quotesAndBackslashesKeepTextTogether() {
    assertThat(JavaOptions.split("-Da=\"x 'y'\" '-Db=\\ \"' -Dc=x\\ y"))
        .containsExactly("-Da=x 'y'", "-Db=\\ \"", "-Dc=x y");
  }

  @Test
  void expandsNothing() {
    assertThat(JavaOptions.split("$HOME `id` *")).containsExactly("$HOME", "`id`", "*");
  }

  @Test
  void refusesAnOpenQuote() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> JavaOptions.split("-Dname=O'Neil"))
        .withMessageContaining("never closed");
  }
}
