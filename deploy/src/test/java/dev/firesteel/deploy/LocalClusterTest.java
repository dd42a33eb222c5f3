package dev.firesteel.deploy;

import static dev.firesteel.deploy.Executors.inTask;
import static dev.firesteel.deploy.Executors.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.SecurityManager;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalClusterTest {
  private static final String SECRET = "the-cluster-secret";

  @TempDir Path folder;

  @Test
  void runsAShuffleAndLeavesNothingBehindEvenIfAnExecutorIsFrozen() throws Exception {
    Set<Thread> threadsBefore = Thread.getAllStackTraces().keySet();
    List<Long> executors;
    try (JavaSparkContext context =
        new JavaSparkContext(conf("local-cluster[3,1,256]").set("spark.cores.max", "2"))) {
      executors = Executors.meet(context, 2, folder);
      assertThat(Executors.shuffledSum(context)).isEqualTo(10);
      assertThat(ProcessHandle.current().children().map(ProcessHandle::pid))
          .containsExactlyInAnyOrderElementsOf(executors);
      Executors.freeze(executors.get(0));
    }

    assertThat(ProcessHandle.current().descendants()).isEmpty();
    assertThat(folder.resolve("local")).isEmptyDirectory();
    patiently()
        .untilAsserted(
            () ->
                assertThat(Thread.getAllStackTraces().keySet())
                    .filteredOn(thread -> !threadsBefore.contains(thread))
                    .map(Thread::getName)
                    .allMatch(
                        name ->
                            name.startsWith("process reaper") || name.startsWith("awaitility")));
  }

  @Test
  void freesALargeShuffleThatTheProgramHasDropped() throws Exception {

    try (JavaSparkContext context = new JavaSparkContext(conf("local-cluster[1,1,256]"))) {
      JavaRDD<byte[]> moved =
          context
              .parallelize(Collections.nCopies(140, 1 << 20), 1)
              .map(bytes -> new byte[bytes])
              .repartition(2);
      // Now only a full collection finds it.
      System.gc();
      assertThat(moved.count()).isEqualTo(140);
      assertThat(hasScratchFiles()).isTrue();
      Reference.reachabilityFence(moved);
      moved = null;

      patiently().ignoreExceptions().until(() -> !hasScratchFiles());
    }
  }

  private boolean hasScratchFiles() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.anyMatch(file -> file.getFileName().toString().startsWith("spill"));
    }
  }

  @Test
  void knowsItsParallelismBeforeAnyExecutorHasStarted() {
    try (JavaSparkContext context = new JavaSparkContext(conf("local-cluster[2,3,256]"))) {
      assertThat(context.defaultParallelism()).isEqualTo(6);
    }
    assertThat(ProcessHandle.current().descendants()).isEmpty();
  }

  @Test
  void executorsGetTheirOptionsEnvironmentAndClassPathButNoSecret() throws Exception {
    Path inherited = Files.createDirectory(folder.resolve("child loader"));
    Path extra = Files.createDirectory(folder.resolve("extra"));
    Files.writeString(inherited.resolve("inherited.txt"), "from the child loader");
    Files.writeString(inherited.resolve("both.txt"), "shadowed");
    Files.writeString(extra.resolve("both.txt"), "from the front");
    SparkConf conf =
        conf("local-cluster[1,1,256]")
            .set("spark.authenticate.secret", SECRET)
            .set("spark.executor.extraClassPath", extra.toString())
            .set("spark.executor.extraJavaOptions", "-XX:+UseG1GC '-Dtext=$(a b) {{EXECUTOR_ID}}'")
            .setExecutorEnv("GREETING", "good day");

    ClassLoader original = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader child =
        new URLClassLoader(new URL[] {inherited.toUri().toURL()}, original)) {
      Thread.currentThread().setContextClassLoader(child);
      try (JavaSparkContext context = new JavaSparkContext(conf)) {
        assertThat(inTask(context, () -> System.getProperty("text"))).isEqualTo("$(a b) 0");
        assertThat(inTask(context, () -> System.getenv("GREETING"))).isEqualTo("good day");
        assertThat(inTask(context, () -> Runtime.getRuntime().maxMemory())).isEqualTo(200L << 20);
        assertThat(inTask(context, () -> resource("inherited.txt"))).contains("child loader");
        assertThat(inTask(context, () -> resource("both.txt"))).isEqualTo("from the front");
        String applicationSecret =
            new SecurityManager(conf.toSettings()).applicationSecret(context.sc().applicationId());
        assertThat(inTask(context, LocalClusterTest::allThatOthersCanSee))
            .contains("good day", "-Dtext")
            .doesNotContain(SECRET, applicationSecret);
      }
    } finally {
      Thread.currentThread().setContextClassLoader(original);
    }
  }

  @Test
  void saysWhyAnExecutorDiedShowsWhatItPrintedAndReplacesIt() {
    PrintStream original = System.err;
    ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    System.setErr(new PrintStream(stderr, true, UTF_8));
    SparkConf conf = conf("local-cluster[1,1,256]").set("spark.task.maxFailures", "1");
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      assertThatThrownBy(() -> inTask(context, LocalClusterTest::die))
          .isInstanceOf(SparkException.class)
          .hasMessageContainingAll("exited with code 42", "my last words");
      assertThatThrownBy(() -> inTask(context, () -> new long[100_000_000].length))
          .hasMessageContainingAll("OutOfMemoryError", "spark.executor.memory");
      assertThat(inTask(context, LocalClusterTest::greet)).isTrue();
    } finally {
      System.setErr(original);
    }

    assertThat(stderr.toString(UTF_8))
        .contains("[executor 0] my last words\n", "[executor 2] hello\n");
  }

  @Test
  void killsAndReplacesAFrozenExecutor() throws Exception {
    SparkConf conf =
        conf("local-cluster[1,1,256]")
            .set("spark.network.timeout", "3s")
            .set("spark.executor.heartbeatInterval", "200ms")
            .set("spark.task.maxFailures", "20");
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      long frozen = inTask(context, Executors::pid);
      Executors.freeze(frozen);

      assertThat(inTask(context, Executors::pid)).isNotEqualTo(frozen);
      assertThat(Executors.isRunning(frozen)).isFalse();
    }
  }

  @Test
  void tellsAProgramWhyItsExecutorsKeepCrashing() {
    SparkConf conf =
        conf("local-cluster[2,1,256]").set("spark.executor.extraJavaOptions", "-XX:+NoSuchFlag");

    assertThatThrownBy(
            () -> {
              try (JavaSparkContext context = new JavaSparkContext(conf)) {
                Executors.shuffledSum(context);
              }
            })
        .isInstanceOf(SparkException.class)
        .hasMessageContainingAll("keep crashing at launch", "code 1", "NoSuchFlag");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "spark.executor.memory | 1g | Asked to launch cluster with 256 MiB RAM / worker but requested 1024 MiB/worker",
        "spark.executor.memory | 512k | at least 32m",
        "spark.task.cpus | 3 | cores per executor (=2) has to be >= the number of cpus per task = 3",
        "spark.executor.cores | 3 | have only 2 each",
        "spark.cores.max | 1 | spark.cores.max is 1, but one executor needs 2",
        "spark.executor.extraJavaOptions | -ea \"-Xmx2g\" | Set spark.executor.memory instead",
        "spark.executor.defaultJavaOptions | -Dspark.authenticate.secret=x | Use SparkConf"
      })
  void refusesWhatCannotWorkBeforeAnythingStarts(String key, String value, String words) {
    SparkConf conf =
        conf("local-cluster[1,2,256]").set("spark.executor.cores", "2").set(key, value);

    assertThatThrownBy(() -> new JavaSparkContext(conf))
        .isInstanceOf(SparkException.class)
        .hasMessageContaining(words);
    assertThat(folder).isEmptyDirectory();
  }

  private SparkConf conf(String master) {
    return new SparkConf(false)
        .setMaster(master)
        .setAppName("local cluster")
        .set("spark.executor.memory", "200m")
        .set("spark.executor.defaultJavaOptions", "-XX:TieredStopAtLevel=1")
        .set("spark.local.dir", folder.resolve("local").toString());
  }

  private static String resource(String name) throws Exception {
    return Files.readString(Path.of(ClassLoader.getSystemResource(name).toURI()));
  }

  private static String allThatOthersCanSee() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments()
        + " "
        + System.getProperties()
        + System.getenv();
  }

  private static boolean greet() {
    System.out.println("hello");
    return true;
  }

  private static boolean die() {
    System.err.println("my last words");
    Runtime.getRuntime().halt(42);
    return false;
  }
}
