package dev.firesteel.yarn.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.firesteel.common.Settings;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.Resource;
import org.junit.jupiter.api.Test;

class ContainerSizeTest {
  private static final Resource LARGEST = Resource.newInstance(11_264, 4);

  private static Resource executor(Settings settings) {
    return ContainerSize.ofExecutor(settings).within(LARGEST);
  }

  @Test
  void addsATenthAndAtLeast384MiB() {
    Settings large = Settings.empty().with("spark.executor.memory", "10g");

    assertThat(executor(Settings.empty())).isEqualTo(Resource.newInstance(1408, 1));
    assertThat(executor(large)).isEqualTo(Resource.newInstance(11_264, 1));
    assertThat(executor(large.with("spark.executor.memoryOverhead", "100")).getMemorySize())
        .isEqualTo(10_340);
    assertThat(executor(large.with("spark.executor.memoryOverheadFactor", "0.05")).getMemorySize())
        .isEqualTo(10_752);
  }

  @Test
  void aDriversContainerHoldsTheApplicationMasterToo() {
    assertThat(ContainerSize.ofDriver(Settings.empty()).within(LARGEST).getMemorySize())
        .isEqualTo(1664);
    assertThat(ContainerSize.ofClientModeMaster(Settings.empty()).within(LARGEST).getMemorySize())
        .isEqualTo(896);
  }

  @Test
  void refusesWhatIsAboveTheClustersMaximum() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> executor(Settings.empty().with("spark.executor.memory", "10241m")))
        .withMessageContainingAll(
            "10241 MiB of heap", "at most 11264 MiB", "spark.executor.memory");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> executor(Settings.empty().with("spark.executor.cores", "5")))
        .withMessageContainingAll("5 cores", "at most 4");
  }

  @Test
  void takesTheOverheadUnderItsOlderNames() {
    Settings settings =
        Settings.of(
            Map.of(
                "spark.yarn.executor.memoryOverhead",
                "2g",
                "spark.yarn.driver.memoryOverhead",
                "1024"));

    assertThat(ContainerSize.ofExecutor(settings).overheadMiB()).isEqualTo(2048);
    assertThat(ContainerSize.ofDriver(settings).overheadMiB()).isEqualTo(1024 + 256);
  }
}
