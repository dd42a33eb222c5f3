package dev.firesteel.kubernetes.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.core.cluster.jvm.JvmCommand;
import io.fabric8.kubernetes.api.model.ContainerStateBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KubernetesSchedulerBackendTest {
  private final List<Process> executors = new ArrayList<>();
  private MockCluster cluster;
  private SparkConf conf;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    cluster = new MockCluster(folder);
    conf =
        new SparkConf()
            .setMaster(cluster.master)
            .setAppName("test")
            .set("spark.driver.host", "127.0.0.1")
            .set("spark.local.dir", folder.toString())
            .set("spark.executor.instances", "1")
            .set("spark.executor.memory", "128m")
            .set("spark.kubernetes.allocation.batch.delay", "50ms")
            .set("spark.kubernetes.container.image", "image");
  }

  @AfterEach
  void nothingIsLeft() {
    try (MockCluster used = cluster) {
      executors.forEach(Process::destroyForcibly);
      assertThat(used.isEmpty()).isTrue();
    }
  }

  @Test
  void runsAJobThoughThrottledAndReplacesADeletedPod() throws Exception {
    cluster.refusePosts(MockCluster.PODS, 429, "Too many requests", 2);
    conf.set("spark.executor.maxNumFailures", "1")
        .set("spark.kubernetes.authenticate.oauthToken", "only-for-the-driver");
    Process executor;
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      cluster.client.resource(cluster.awaitPod("spark-exec-id", "1")).delete();
      executor = run(cluster.awaitPod("spark-exec-id", "2"));
      assertThat(context.parallelize(List.of(1, 2, 3)).reduce(Integer::sum)).isEqualTo(6);

      executor.toHandle().destroy();
      assertThat(
              context
                  .parallelize(List.of(0), 1)
                  .map(
                      x ->
                          SparkEnv.get()
                              .conf()
                              .contains("spark.kubernetes.authenticate.oauthToken"))
                  .collect())
          .as("An executor outlives SIGTERM, and does not know the token")
          .containsExactly(false);
    }
    assertThat(executor.waitFor(1, TimeUnit.MINUTES)).isTrue();
    assertThat(executor.exitValue()).isZero();
  }

  @Test
  void namesOomKilled() {
    try (JavaSparkContext context =
        new JavaSparkContext(conf.set("spark.executor.maxNumFailures", "1"))) {
      cluster.report(
          cluster.awaitPod("spark-exec-id", "1"),
          new ContainerStateBuilder()
              .withNewTerminated()
              .withExitCode(137)
              .withReason("OOMKilled")
              .endTerminated()
              .build());

      assertThatThrownBy(() -> context.parallelize(List.of(1)).count())
          .hasMessageContaining("(OOMKilled). Raise spark.executor.memoryOverhead");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "exceeded quota: tight, 3s, No executor has started",
    "cannot create resource pods in API group core, 1h, kubernetes/role.yaml"
  })
  void namesARefusal(String refusal, String timeout, String advice) {
    cluster.refusePosts(MockCluster.PODS, 403, refusal, 100);
    conf.set("spark.kubernetes.allocation.executor.timeout", timeout);

    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      assertThatThrownBy(() -> context.parallelize(List.of(1)).count())
          .hasMessageContainingAll(refusal, advice);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "spark.master, k8s://, names no API server",
    "spark.kubernetes.context, other, has no such context",
    "spark.kubernetes.driver.pod.name, ghost, has no such pod",
    "spark.kubernetes.authenticate.oauthTokenFile, /no/token, /no/token",
    "spark.kubernetes.authenticate.driver.oauthToken, x, is not supported",
    "spark.submit.deployMode, cluster, Use spark-submit"
  })
  void givesNoContextThatCouldNotWork(String key, String value, String message) {
    assertThatThrownBy(() -> new JavaSparkContext(conf.set(key, value)))
        .hasMessageContaining(message);
  }

  /** Runs the pod's command with this JVM's classes in place of the image's. */
  private Process run(Pod pod) throws IOException {
    String mount = cluster.mountSecrets(pod).toString();
    List<String> words = new ArrayList<>(pod.getSpec().getContainers().get(0).getArgs());
    words.replaceAll(
        word ->
            word.replace("/var/run/firesteel", mount).replace("$(SPARK_LOCAL_IP)", "127.0.0.1"));
    words.set(0, JvmCommand.javaProgram());
    words.set(words.indexOf("-cp") + 1, System.getProperty("java.class.path"));
    executors.add(
        new ProcessBuilder(words)
            .redirectErrorStream(true)
            .redirectOutput(Path.of(mount, "log").toFile())
            .start());
    return executors.get(executors.size() - 1);
  }
}
