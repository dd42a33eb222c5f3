package org.apache.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.firesteel.core.cluster.ClusterManager;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparkContextTest {
  private static SparkConf conf(String master) {
    return new SparkConf(false).setMaster(master).setAppName("test");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "local;1",
        "local[3];3",
        "local[5, 2];5",
        "local-cluster[2,4,1024];0",
        "spark://h:1;0",
        "local[ 2];0"
      })
  void countsTheDriversCores(String master, int cores) {
    assertThat(SparkContext.numDriverCores(master)).isEqualTo(cores);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "LOCAL;Could not parse Master URL: 'LOCAL'",
        "local[];Could not parse",
        "local[0];0 threads",
        "local-cluster[1,1,1g];Could not parse"
      })
  void refusesAMasterThatCannotWork(String master, String message) {
    assertThatThrownBy(() -> new SparkContext(conf(master)))
        .isInstanceOf(SparkException.class)
        .hasMessageContaining(message);
  }

  @Test
  void saysWhichJarALocalClusterNeeds() {
    assumeTrue(ServiceLoader.load(ClusterManager.class).findFirst().isEmpty());

    assertThatThrownBy(() -> new SparkContext(conf("local-cluster[1,1,1024]")))
        .hasMessageContaining("firesteel-deploy");
  }

  @Test
  void listensOnLoopbackWhateverTheConfSays() {
    try (JavaSparkContext sc =
        new JavaSparkContext(
            conf("local")
                .set("spark.driver.host", "driver.invalid")
                .set("spark.driver.bindAddress", "0.0.0.0"))) {
      assertThat(sc.getConf().get("spark.driver.host")).isEqualTo("127.0.0.1");
      assertThat(sc.getConf().contains("spark.driver.bindAddress")).isFalse();
    }
  }

  @Test
  void keepsTheThingsOfTwoContextsApart() {
    try (JavaSparkContext first = new JavaSparkContext(conf("local"));
        JavaSparkContext second = new JavaSparkContext(conf("local"))) {
      LongAccumulator foreign = first.sc().longAccumulator();
      LongAccumulator own = second.sc().longAccumulator();
      Broadcast<String> shared = first.broadcast("first");
      second.broadcast("second");
      JavaRDD<Integer> one = second.parallelize(List.of(1));

      assertThatThrownBy(() -> one.union(first.parallelize(List.of(2))))
          .hasMessageContaining("another SparkContext");
      assertThatThrownBy(() -> one.foreach(n -> foreign.add(n)))
          .hasMessageContaining("another SparkContext");
      assertThatThrownBy(() -> one.map(n -> shared.value()).collect())
          .hasMessageContaining("another SparkContext");
      assertThat(own.isZero()).isTrue();
    }
  }

  @Test
  void stoppingEndsARunningJobAndLeavesNoThread(@TempDir Path folder) {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    JavaSparkContext sc = new JavaSparkContext(conf("local[2]"));
    File started = folder.resolve("started").toFile();
    Future<Void> job =
        sc.parallelize(List.of(1), 1)
            .foreachAsync(
                n -> {
                  started.mkdir();
                  new CountDownLatch(1).await();
                });
    await().until(started::exists);

    sc.stop();

    assertThatThrownBy(job::get).hasMessageContaining("SparkContext was stopped");
    await()
        .untilAsserted(
            () ->
                assertThat(Thread.getAllStackTraces().keySet())
                    .filteredOn(
                        thread ->
                            !before.contains(thread) && !thread.getName().startsWith("awaitility"))
                    .isEmpty());
  }

  @Test
  void aFailedStartLeavesThePortFree() throws IOException {
    int port;
    try (java.net.ServerSocket probe = new java.net.ServerSocket(0)) {
      port = probe.getLocalPort();
    }
    SparkConf conf =
        conf("local").set("spark.driver.port", "" + port).set("spark.port.maxRetries", "0");

    assertThatThrownBy(() -> new SparkContext(conf.clone().set("spark.jars", "/no/such.jar")))
        .hasMessageContaining("such.jar");
    assertThatThrownBy(() -> new SparkContext(conf.clone().set("spark.locality.wait", "soon")))
        .hasMessageContaining("soon");
    try (JavaSparkContext sc = new JavaSparkContext(conf)) {
      assertThat(sc.getConf().getInt("spark.driver.port", 0)).isEqualTo(port);
    }
  }

  @Test
  void cancelsAGroupsFutureJobsAndNoOthers() {
    try (JavaSparkContext context = new JavaSparkContext(conf("local"))) {
      context.sc().cancelJobGroupAndFutureJobs("reports", "closing time");

      context.setJobGroup("reports", "");
      assertThatThrownBy(context.parallelize(List.of(1))::count)
          .isInstanceOf(SparkException.class)
          .hasMessageContaining("closing time");
      context.setJobGroup("orders", "");
      assertThat(context.parallelize(List.of(1)).count()).isOne();
    }
  }
}
