package dev.firesteel.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.BindException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PortsTest {
  private final List<Integer> tried = new ArrayList<>();

  private int start(int port, Settings settings, int collisions) throws IOException {
    Ports.Binder<String> binder =
        next -> {
          tried.add(next);
          if (tried.size() <= collisions) {
            throw new BindException("Address already in use");
          }
          return new Ports.Bound<>("service", next);
        };
    return Ports.startServiceOnPort(port, binder, settings, "sparkDriver").port();
  }

  @Test
  void wrapsFromTheHighestPortToTheLowest() throws IOException {
    assertThat(start(65534, Settings.empty(), 3)).isEqualTo(1025);
    assertThat(tried).containsExactly(65534, 65535, 1024, 1025);
  }

  @Test
  void neverIncrementsZero() throws IOException {
    start(0, Settings.empty(), 2);
    assertThat(tried).containsExactly(0, 0, 0);
  }

  @ParameterizedTest
  @CsvSource({"spark.other,x,16", "spark.testing,1,100", "spark.port.maxRetries,0,0"})
  void givesUpAndNamesTheCure(String key, String value, int retries) {
    assertThatThrownBy(() -> start(7000, Settings.empty().with(key, value), 1000))
        .isInstanceOf(BindException.class)
        .hasMessageContainingAll(
            "Service 'sparkDriver' failed after " + retries + " retries (starting from 7000)!",
            "spark.port.maxRetries");
    assertThat(tried).hasSize(retries + 1);
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 80, 1023, 65536})
  void refusesAPortOutOfRange(int port) {
    assertThatThrownBy(() -> start(port, Settings.empty(), 0))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("between 1024 and 65535");
  }

  @Test
  void retriesNothingButACollision() {
    for (IOException failure :
        List.of(new BindException("Cannot assign requested address"), new IOException("no"))) {
      tried.clear();
      Ports.Binder<String> binder =
          port -> {
            tried.add(port);
            throw failure;
          };
      assertThatThrownBy(() -> Ports.startServiceOnPort(7000, binder, Settings.empty(), "s"))
          .isInstanceOf(failure.getClass())
          .hasMessageContaining(failure.getMessage());
      assertThat(tried).containsExactly(7000);
    }
  }
}
