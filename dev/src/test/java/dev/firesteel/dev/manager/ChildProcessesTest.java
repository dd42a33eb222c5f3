package dev.firesteel.dev.manager;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;

/** Holds the example of docs/cluster-managers.md to its word. */
class ChildProcessesTest {
  @Test
  void runsTasksInAChildAndReplacesIt() {
    SparkConf conf = new SparkConf().set("spark.driver.host", "127.0.0.1");
    try (JavaSparkContext context = new JavaSparkContext("child://", "test", conf)) {
      JavaRDD<Long> processIds =
          context.parallelize(List.of(1), 1).map(one -> ProcessHandle.current().pid());
      long first = processIds.first();

      ProcessHandle child =
          ProcessHandle.current()
              .children()
              .filter(process -> process.pid() == first)
              .findAny()
              .orElseThrow();
      child.destroyForcibly();
      child.onExit().join();

      assertThat(processIds.first()).isNotIn(first, ProcessHandle.current().pid());
    }
    assertThat(ProcessHandle.current().children())
        .noneMatch(process -> process.info().commandLine().orElse("").contains(" child-"));
  }
}
