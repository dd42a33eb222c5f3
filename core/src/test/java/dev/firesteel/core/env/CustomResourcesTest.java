package dev.firesteel.core.env;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CustomResourcesTest {
  @TempDir Path folder;

  private String script(String body) throws IOException {
    Path script = Files.writeString(folder.resolve("find gpus.sh"), "#!/bin/sh\n" + body + "\n");
    return Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"))
        .toString();
  }

  private static String entry(String component, String resource, String addresses) {
    return "{\"id\":{\"componentName\":\"%s\",\"resourceName\":\"%s\"},\"addresses\":%s}"
        .formatted(component, resource, addresses);
  }

  @Test
  void aDriverReadsItsFileAndDiscoversWhatThatLacks() throws IOException {
    String json =
        "\uFEFF["
            + entry("spark.worker", "gpu", "[\"9\"]")
            + ",\r\n"
            + entry("spark.driver", "fpga", "[\"f0\",\"f1\"]")
            + "]\r\n";
    SparkConf conf =
        new SparkConf(false)
            .set(
                "spark.driver.resourcesFile",
                Files.writeString(folder.resolve("resources.json"), json).toString())
            .set("spark.driver.resource.fpga.amount", "2")
            .set("spark.driver.resource.gpu.amount", "1")
            .set(
                "spark.driver.resource.gpu.discoveryScript",
                script("echo '{\"name\":\"gpu\",\"addresses\":[\"0\"]}'"));

    try (JavaSparkContext context = new JavaSparkContext("local", "resources", conf)) {
      assertThat(context.resources()).containsOnlyKeys("fpga", "gpu");
      assertThat(context.resources().get("fpga").addresses()).containsExactly("f0", "f1");
      assertThat(context.resources().get("gpu").addresses()).containsExactly("0");
    }
  }

  @Test
  void tasksThatRunTogetherNeverShareAnAddressEvenIfTheyWereQueued() throws IOException {
    SparkConf conf =
        new SparkConf(false)
            .set("spark.executor.resource.gpu.amount", "2")
            .set("spark.task.resource.gpu.amount", "1")
            .set(
                "spark.executor.resource.gpu.discoveryScript",
                script("echo '{\"name\":\"gpu\",\"addresses\":[\"0\",\"1\"]}'"));
    String locks = folder.toString();

    try (JavaSparkContext context = new JavaSparkContext("local[4]", "resources", conf)) {
      List<String> used =
          context
              .parallelize(Collections.nCopies(1000, 0), 1000)
              .map(
                  ignored -> {
                    String address = TaskContext.get().resourcesJMap().get("gpu").addresses()[0];
                    Path lock = Files.createFile(Path.of(locks, address));
                    Thread.yield();
                    Files.delete(lock);
                    return address;
                  })
              .collect();

      assertThat(used).containsOnly("0", "1");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "exit 3 | ended with exit code 3",
        "true | expected JSON like",
        "echo nvidia-smi: not found | expected JSON like",
        "echo '{\"name\":\"tpu\",\"addresses\":[]}' | \"tpu\" instead of gpu",
        "echo '{\"name\":\"gpu\",\"addresses\":[\"0\",\"0\"]}' | the address \"0\" twice",
        "echo '{\"name\":\"gpu\",\"addresses\":[\"0\"]}' | amount is 2, but only these addresses were found: [0]"
      })
  void saysWhatIsWrongWithAScript(String body, String words) throws IOException {
    Settings settings =
        Settings.of(
            Map.of(
                "spark.worker.resource.gpu.amount",
                "2",
                "spark.worker.resource.gpu.discoveryScript",
                script(body)));

    assertThatThrownBy(() -> CustomResources.discover(settings, CustomResources.Component.WORKER))
        .isInstanceOf(SparkException.class)
        .hasMessageContaining(words);
  }

  @Test
  void saysWhatIsMissing() {
    Settings settings = Settings.of(Map.of("spark.worker.resource.gpu.amount", "1"));
    Settings withFile =
        settings.with("spark.worker.resourcesFile", folder.resolve("none.json").toString());

    assertThatThrownBy(() -> CustomResources.discover(settings, CustomResources.Component.WORKER))
        .hasMessageContaining("Set spark.worker.resource.gpu.discoveryScript");
    assertThatThrownBy(() -> CustomResources.discover(withFile, CustomResources.Component.WORKER))
        .hasMessageContaining("none.json (spark.worker.resourcesFile): it does not exist");
  }
}
