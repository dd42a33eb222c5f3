package dev.firesteel.dev.simulation.cluster;

import static org.assertj.core.api.Assertions.assertThatNoException;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ClusterSimulationTest {
  @Test
  void keepsItsRulesThroughCrashesAndABadNetwork() {
    assertThatNoException()
        .isThrownBy(() -> LongStream.range(0, 500).forEach(ClusterSimulation::run));
  }
}
