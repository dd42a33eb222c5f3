package dev.firesteel.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class HostsTest {
  @Test
  void prefersTheNameToTheAddress() {
    assertThat(
            Hosts.localHostName(
                Map.of("SPARK_LOCAL_HOSTNAME", "node", "SPARK_LOCAL_IP", "127.0.0.2")))
        .isEqualTo("node");
    assertThat(
            Hosts.localHostName(Map.of("SPARK_LOCAL_HOSTNAME", "", "SPARK_LOCAL_IP", "127.0.0.2")))
        .isEqualTo("127.0.0.2");
  }
}
