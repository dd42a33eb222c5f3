package dev.firesteel.deploy.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.deploy.protocol.Resources;
import org.junit.jupiter.api.Test;

class JvmFlagsTest {
  @Test
  void givesTheHeapAskedForAndACollectorThatFitsTheCores() {
    assertThat(JvmFlags.forExecutor(new Resources(1, 700), ""))
        .contains("-Xmx700m", "-XX:+UseSerialGC", "-XX:ActiveProcessorCount=1");
    assertThat(JvmFlags.forExecutor(new Resources(4, 700), "")).contains("-XX:+UseParallelGC");
  }

  @Test
  void givesWayToTheUsersChoices() {
    String options = "-XX:+UseG1GC -Xms64m -XX:ActiveProcessorCount=3";

    assertThat(String.join(" ", JvmFlags.forExecutor(new Resources(1, 700), options)))
        .contains("-Xmx700m")
        .doesNotContain("GC", "-Xms", "ActiveProcessorCount");
  }
}
