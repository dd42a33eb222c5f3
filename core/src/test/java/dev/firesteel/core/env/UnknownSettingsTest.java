package dev.firesteel.core.env;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Settings;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnknownSettingsTest {
  private final UnknownSettings unknown =
      new UnknownSettings(
          List.of(
              "spark.executor.memory",
              "spark.executorEnv.<NAME>",
              "spark.task.maxFailures",
              "spark.task.resource.<NAME>.amount"));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "spark.executor.memory",
        "spark.executorEnv.TZ",
        "spark.task.resource.gpu.amount",
        "my.own.key"
      })
  void saysNothingAbout(String key) {
    assertThat(unknown.describe(Settings.empty().with(key, "1"))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"spark.sql.shuffle.partitions", "spark.task.resource.gpu.vendor"})
  void listsWithoutASuggestion(String key) {
    assertThat(unknown.describe(Settings.empty().with(key, "1"))).containsExactly(key);
  }

  @ParameterizedTest
  @CsvSource({
    "spark.executor.memroy, spark.executor.memory",
    "spark.executors.memory, spark.executor.memory",
    "spark.TASK.maxfailures, spark.task.maxFailures"
  })
  void suggestsTheNearestKey(String typed, String meant) {
    assertThat(unknown.describe(Settings.empty().with(typed, "1")))
        .containsExactly(typed + " (did you mean " + meant + "?)");
  }
}
