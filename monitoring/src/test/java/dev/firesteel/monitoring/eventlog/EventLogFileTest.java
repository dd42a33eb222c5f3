package dev.firesteel.monitoring.eventlog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.scheduler.events.ServiceContext;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventLogFileTest {
  private static final String SECRET = "hunter2-of-the-cluster";

  @TempDir Path folder;

  private SparkConf conf() {
    return new SparkConf(false)
        .setMaster("local[2,2]")
        .setAppName("a \"logged\"\nprogram")
        .set("spark.eventLog.enabled", "true")
        .set("spark.eventLog.dir", folder.toString());
  }

  private static List<JsonNode> read(Path log, String event) throws IOException {
    List<JsonNode> found = new ArrayList<>();
    ObjectMapper mapper = new ObjectMapper();
    for (String line : Files.readAllLines(log)) {
      if (line.startsWith("{\"Event\":\"SparkListener" + event + "\",")) {
        found.add(mapper.readTree(line));
      }
    }
    return found;
  }

  private static List<String> values(Path log, String event, String pointer) throws IOException {
    return read(log, event).stream().map(node -> node.at(pointer).asText()).toList();
  }

  @Test
  void recordsJobsStagesTasksAndFailuresAndIsRenamedAtTheEnd() throws IOException {
    Path log;
    try (JavaSparkContext context = new JavaSparkContext(conf())) {
      log = folder.resolve(context.sc().applicationId());
      JavaRDD<Integer> numbers =
          context.parallelize(List.of(1, 2, 3), 3).setName("numbers").cache();
      numbers.repartition(2).count();
      assertThatThrownBy(() -> numbers.coalesce(1).foreach(n -> Integer.parseInt("three")))
          .isInstanceOf(SparkException.class);
      await()
          .atMost(Duration.ofMinutes(1))
          .ignoreExceptions()
          .until(() -> read(Path.of(log + ".inprogress"), "JobEnd").size() == 2);
    }

    assertThat(folder.toFile().list()).containsExactly(log.getFileName().toString());
    assertThat(Files.readAllLines(log))
        .startsWith(
            "{\"Event\":\"SparkListenerLogStart\",\"Spark Version\":\"4.3.0\",\"Firesteel Log Version\":1}")
        .last()
        .asString()
        .contains("ApplicationEnd");
    assertThat(values(log, "ApplicationStart", "/App Name"))
        .containsExactly(conf().get("spark.app.name"));
    assertThat(values(log, "JobEnd", "/Job Result/Result"))
        .containsExactly("JobSucceeded", "JobFailed");
    assertThat(values(log, "StageCompleted", "/Stage Info/Parent IDs/0"))
        .containsExactly("", "0", "");
    assertThat(values(log, "StageSubmitted", "/Stage Info/Details"))
        .allMatch(stack -> stack.contains("EventLogFileTest.java"));
    assertThat(read(log, "StageSubmitted").get(0).at("/Stage Info/RDD Info"))
        .filteredOn(rdd -> rdd.at("/Storage Level/Use Memory").asBoolean())
        .map(rdd -> rdd.get("Name").asText())
        .containsExactly("numbers");
    assertThat(read(log, "TaskStart")).hasSize(7);
    assertThat(values(log, "TaskEnd", "/Task Type"))
        .filteredOn("ShuffleMapTask"::equals)
        .hasSize(3);
    assertThat(values(log, "TaskEnd", "/Task End Reason/Class Name"))
        .endsWith("", "java.lang.NumberFormatException", "java.lang.NumberFormatException");
    assertThat(values(log, "TaskEnd", "/Task End Reason/Full Stack Trace").get(6))
        .contains("at java.base/java.lang.Integer.parseInt");
  }

  @Test
  void holdsNoSecret() throws IOException {
    SparkConf conf =
        conf()
            .set("spark.authenticate.secret", SECRET)
            .set("spark.hadoop.fs.s3a.access.key", "hunter2")
            .set("spark.executor.extraJavaOptions", "-Ddb.password=hunter2")
            .set("spark.executorEnv.PIN", "hunter2")
            .set("spark.mongodb.uri", "mongodb://admin:hunter2@host");
    Path log;
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      log = folder.resolve(context.sc().applicationId());
      context.setLocalProperty("api.token", "hunter2");
      context.setLocalProperty("pin", "hunter2");
      context.parallelize(List.of(1)).setName("mongodb://admin:hunter2@host").count();
    }

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(log)))
        .isEqualTo("rw-rw----");

    assertThat(log)
        .content()
        .contains("spark.executorEnv.PIN", "api.token", "(redacted)")
        .doesNotContain("hunter2");
  }

  @Test
  void refusesAnUnknownCodecBeforeAnyJob() {
    SparkConf conf =
        conf()
            .set("spark.eventLog.compress", "true")
            .set("spark.eventLog.compression.codec", "rar");

    assertThatThrownBy(() -> new JavaSparkContext(conf)).hasMessageContainingAll("rar", "zstd");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void refusesAMissingFolderBeforeAnyJob() {
    SparkConf conf = conf().set("spark.eventLog.dir", folder.resolve("missing").toString());

    assertThatThrownBy(() -> new JavaSparkContext(conf))
        .isInstanceOf(FileNotFoundException.class)
        .hasMessageContainingAll("missing", "spark.eventLog.dir");
  }

  @Test
  void neverReplacesALogUnaskedAndSaysWhenItCannotFinishOne() throws IOException {
    Settings settings =
        SecurityManager.withSecret(conf().set("spark.app.attempt.id", "2").toSettings());
    ServiceContext context =
        new ServiceContext(
            settings,
            new SecurityManager(settings),
            new FileSystems(settings),
            "name",
            "app.1",
            "4.3.0",
            Map.of(),
            job -> {},
            () -> {});
    EventLogFile log = new EventLogFile();
    log.start(context);
    assertThatThrownBy(() -> new EventLogFile().start(context))
        .hasMessageContaining("spark.eventLog.overwrite");

    Files.delete(folder.resolve("app_1_2.inprogress"));
    assertThatThrownBy(log::stop).hasMessageContaining("app_1_2.inprogress ends here");
  }

  @Test
  void isCompleteEvenIfTheJvmExitsWhileAnotherThreadIsStopping() throws Exception {
    Process program =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                "-Dspark.eventLog.enabled=true",
                "-Dspark.eventLog.dir=" + folder,
                ExitsWhileStopping.class.getName())
            .redirectErrorStream(true)
            .start();
    String output = new String(program.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

    assertThat(program.waitFor()).as(output).isZero();
    assertThat(folder.toFile().list()).singleElement().asString().doesNotEndWith(".inprogress");
  }

  /** Stopping takes a while here, because a task ignores its interrupt. */
  static final class ExitsWhileStopping {
    private static final CountDownLatch RUNNING = new CountDownLatch(1);
    private static final CountDownLatch STOPPING = new CountDownLatch(1);

    public static void main(String[] arguments) throws InterruptedException {
      JavaSparkContext context = new JavaSparkContext("local", "exits");
      context
          .parallelize(List.of(1))
          .foreachAsync(
              n -> {
                RUNNING.countDown();
                try {
                  new CountDownLatch(1).await();
                } catch (InterruptedException ignored) {
                  STOPPING.countDown();
                  new CountDownLatch(1).await();
                }
              });
      RUNNING.await();
      new Thread(context::stop).start();
      STOPPING.await();
      System.exit(0);
    }
  }
}
