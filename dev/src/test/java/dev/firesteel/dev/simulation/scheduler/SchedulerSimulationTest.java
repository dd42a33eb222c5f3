package dev.firesteel.dev.simulation.scheduler;

import static org.assertj.core.api.Assertions.assertThatNoException;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SchedulerSimulationTest {
  @Test
  void keepsItsRulesThroughFiveHundredHistories() {
    assertThatNoException()
        .isThrownBy(() -> LongStream.range(0, 500).forEach(SchedulerSimulation::run));
  }
}
