package dev.firesteel.core.env;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskResourcesTest {
  private static Settings gpus(String executorAmount, String taskAmount) {
    Settings settings = Settings.of(Map.of("spark.task.resource.gpu.amount", taskAmount));
    return executorAmount == null
        ? settings
        : settings.with("spark.executor.resource.gpu.amount", executorAmount);
  }

  @ParameterizedTest
  @CsvSource({
    "8, 4, 1, a b c d",
    "2, 4, 1, a b",
    "8, 5, 2, ab cd",
    "8, 2, 0.5, a b a b",
    "8, 1, 0.3, a a a",
    "8, 2, 0.7, a b",
    "3, 2, 0.1, a b a"
  })
  void theScarcestResourceLimitsTheSlotsAndEachHasItsShare(
      int cores, String executorAmount, String taskAmount, String shares) {
    Settings settings = gpus(executorAmount, taskAmount);
    Map<String, List<String>> addresses = Map.of("gpu", List.of("a", "b", "c", "d", "e"));

    assertThat(IntStream.range(0, TaskResources.slots(settings, cores)))
        .map(
            slot ->
                String.join(
                    "", TaskResources.shareOf(settings, addresses, slot).get("gpu").addresses()))
        .containsExactly(shares.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        " | 1 | No executor resource configs were specified for the following task configs: gpu",
        "1 | 2 | The executor resource: gpu, amount: 1 needs to be >= the task resource request amount of 2.0",
        "4 | 1.5 | must be a whole number, or a fraction",
        "4 | -1 | must be a whole number, or a fraction",
        "4 | many | spark.task.resource.gpu.amount",
        "0.5 | 0.5 | spark.executor.resource.gpu.amount"
      })
  void refusesAmountsThatCannotWork(String executorAmount, String taskAmount, String words) {
    assertThatThrownBy(
            () -> TaskResources.checkResourcesPerTask(gpus(executorAmount, taskAmount), 4))
        .hasMessageContaining(words);
  }

  @Test
  void aResourceNeedsAnAmount() {
    Settings settings = Settings.of(Map.of("spark.executor.resource.gpu.discoveryScript", "find"));

    assertThatThrownBy(() -> TaskResources.checkResourcesPerTask(settings, 1))
        .hasMessageContaining("You must specify an amount for gpu");
  }
}
