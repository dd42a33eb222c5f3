package dev.firesteel.yarn.client;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YarnClusterManagerTest {
  @ParameterizedTest
  @ValueSource(strings = {"mesos://127.0.0.1:5050", "yarn-client"})
  void anUnknownMasterNamesThoseInstalled(String master) {
    assertThatThrownBy(() -> new JavaSparkContext(master, "test"))
        .hasMessageContainingAll(master, "Those installed are yarn.");
  }

  @ParameterizedTest
  @CsvSource({
    "spark.executor.resource.gpu.amount, 1, is not supported on YARN",
    "spark.executorEnv.A-B, 1, cannot set the environment variable 'A-B'",
    "spark.executor.extraJavaOptions, -Xmx1g, cannot set the heap"
  })
  void refusesBeforeItCallsTheCluster(String key, String value, String problem) {
    assertThatThrownBy(() -> new JavaSparkContext("yarn", "test", new SparkConf().set(key, value)))
        .hasMessageContaining(problem);
  }
}
