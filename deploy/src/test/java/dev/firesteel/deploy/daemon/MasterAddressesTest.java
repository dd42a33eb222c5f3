package dev.firesteel.deploy.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.apache.spark.SparkException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MasterAddressesTest {
  @ParameterizedTest
  @ValueSource(strings = {"spark://h:7077", "spark://a:1,B.example:65535", "spark://[::1]:7077"})
  void readsHostsAndPorts(String url) {
    assertThat(MasterAddresses.parse(List.of(url))).hasToString(url);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "h:1",
        "spark://",
        "spark://h",
        "spark://h:1,",
        "spark://h:1/path",
        "spark://user@h:1",
        "spark://h:1?query",
        "spark://under_score:1",
        "spark://h:65536",
        "spark://null:-1",
        "spark://a:1, b:2",
        "spark://a:1,spark://b:2"
      })
  void refusesAnythingElse(String url) {
    assertThatThrownBy(() -> MasterAddresses.parse(List.of(url)))
        .isInstanceOf(SparkException.class)
        .hasMessageStartingWith("Invalid master URL: " + url);
  }
}
