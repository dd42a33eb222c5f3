package dev.firesteel.deploy.ui;

import static dev.firesteel.deploy.ui.Visitor.MARKUP;
import static dev.firesteel.deploy.ui.Visitor.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Hosts;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApplicationSiteTest {
  private static final List<String> PAGES =
      List.of(
          "/jobs/",
          "/jobs/job/?id=0",
          "/jobs/job/?id=2",
          "/stages/",
          "/stages/stage/?id=0",
          "/failures/",
          "/storage/",
          "/executors/",
          "/environment/");

  private JavaSparkContext context;
  private JavaRDD<Integer> cached;
  private Visitor operator;
  private Visitor stranger;
  private String api;

  @AfterEach
  void stop() {
    context.stop();
  }

  @Test
  void anEmbeddedContextHasNoPagesUnlessItAsks() {
    context = new JavaSparkContext("local", "quiet");

    assertThat(context.sc().uiWebUrl().isEmpty()).isTrue();
  }

  @Test
  void aShortApplicationEndsWithoutStartingThem() {
    context = new JavaSparkContext(Jobs.conf("local").set("spark.firesteel.ui.startDelay", "1h"));
    assertThat(context.parallelize(List.of(1)).count()).isEqualTo(1);

    context.stop();

    assertThat(context.sc().uiWebUrl().isEmpty()).isTrue();
  }

  @Test
  void theyShowWhatHappenedBeforeTheyStarted() {
    context = new JavaSparkContext(Jobs.conf("local").set("spark.firesteel.ui.startDelay", "1s"));
    context.parallelize(List.of(1)).count();

    Visitor visitor = Visitor.stranger(Jobs.site(context));
    patiently()
        .untilAsserted(() -> assertThat(visitor.text("/jobs/job/?id=0")).contains("Succeeded"));
  }

  @Test
  void stepsPastATakenPortAndEndsWithTheContext() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName(Hosts.LOOPBACK))) {
      start(Jobs.conf("local").set("spark.ui.port", Integer.toString(taken.getLocalPort())));
      assertThat(URI.create(operator.site()).getPort()).isNotEqualTo(taken.getLocalPort());
      assertThat(stranger.get("/").headers().firstValue("Location")).contains("/jobs/");
    }

    context.stop();
    patiently()
        .untilAsserted(
            () ->
                assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(thread -> thread.getName().startsWith("SparkUI")));
  }

  @Test
  void describesJobsAndStagesAsSparkDoes() {
    runThree();

    assertThat(stranger.json("/api/v1/version").get("spark").asText()).isEqualTo(context.version());
    assertThat(stranger.json("/api/v1/applications").at("/0/name").asText()).isEqualTo(MARKUP);
    assertThat(stranger.json("/api/v1/applications?status=completed")).isEmpty();
    assertThat(stranger.json(api).at("/attempts/0/endTime").asText())
        .isEqualTo("1969-12-31T23:59:59.999GMT");
    assertThat(stranger.json(api + "/jobs").findValuesAsText("status"))
        .containsExactly("FAILED", "SUCCEEDED", "SUCCEEDED");
    assertThat(
            values(
                stranger.json(api + "/jobs/0"),
                "numTasks",
                "numCompletedTasks",
                "numCompletedStages",
                "numSkippedStages",
                "numActiveTasks"))
        .containsExactly(6, 6, 2, 0, 0);
    assertThat(
            values(
                stranger.json(api + "/jobs/1"),
                "numTasks",
                "numCompletedTasks",
                "numSkippedTasks",
                "numSkippedStages"))
        .containsExactly(6, 2, 4, 1);
    assertThat(
            values(
                stranger.json(api + "/stages/0/0"),
                "numTasks",
                "numCompleteTasks",
                "shuffleWriteRecords"))
        .containsExactly(4, 4, 40);
    assertThat(
            stranger.json(api + "/stages?status=failed&status=skipped").findValuesAsText("status"))
        .containsExactly("FAILED", "SKIPPED");
    assertThat(stranger.json(api + "/stages?status=failed").findValuesAsText("failureReason"))
        .singleElement()
        .asString()
        .contains(MARKUP);
    assertThat(
            stranger
                .json(api + "/stages/0/0/taskList?offset=1&length=2")
                .findValuesAsText("partitionId"))
        .containsExactly("1", "2");
  }

  @Test
  void describesExecutorsAndWhatTheyCache() {
    runThree();

    assertThat(
            values(
                stranger.json(api + "/executors").get(0),
                "totalCores",
                "completedTasks",
                "failedTasks",
                "activeTasks",
                "rddBlocks"))
        .containsExactly(2, 8, 1, 0, 2);
    assertThat(stranger.json(api + "/storage/rdd").findValuesAsText("name"))
        .containsExactly(MARKUP);
    assertThat(
            values(
                stranger.json(api + "/storage/rdd/" + cached.id()),
                "numCachedPartitions",
                "diskUsed"))
        .containsExactly(2, 0);
    assertThat(stranger.text("/metrics/prometheus"))
        .contains("_driver_DAGScheduler_job_allJobs_Value{type=\"gauges\"} 3\n");
    assertThat(stranger.text("/metrics/executors/prometheus"))
        .contains(
            "metrics_executor_failedTasks_total{", "\\\">'\\\\\", executor_id=\"driver\"} 1\n");

    cached.unpersist(true);
    patiently().untilAsserted(() -> assertThat(stranger.json(api + "/storage/rdd")).isEmpty());
    patiently()
        .untilAsserted(
            () ->
                assertThat(
                        values(stranger.json(api + "/executors").get(0), "memoryUsed", "rddBlocks"))
                    .containsExactly(0, 0));
  }

  @Test
  void tellsMemoryFromDiskAndCountsTheCopiesThatExist() {
    start(Jobs.conf("local[2]"));
    cached =
        context.parallelize(Collections.nCopies(1000, 1), 2).persist(StorageLevel.DISK_ONLY_2());
    cached.count();
    patiently()
        .until(() -> stranger.json(api + "/storage/rdd").at("/0/numCachedPartitions").asInt() == 2);

    JsonNode rdd = stranger.json(api + "/storage/rdd").get(0);
    int onDisk = rdd.get("diskUsed").asInt();
    assertThat(onDisk).isPositive();
    assertThat(rdd.get("memoryUsed").asInt()).isZero();
    assertThat(rdd.get("storageLevel").asText()).isEqualTo("Disk Serialized 1x Replicated");
    assertThat(values(stranger.json(api + "/executors").get(0), "memoryUsed", "diskUsed"))
        .containsExactly(0, onDisk);
    assertThat(stranger.text("/metrics/executors/prometheus"))
        .containsPattern("memoryUsed_bytes\\{.*} 0\n")
        .containsPattern("diskUsed_bytes\\{.*} " + onDisk + "\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"MEMORY_AND_DISK", "MEMORY_AND_DISK_SER"})
  void followsPartitionsThatMakeWayInMemory(String level) {
    double tenMegabytes = 1e7 / Runtime.getRuntime().maxMemory();
    start(Jobs.conf("local").set("spark.memory.fraction", Double.toString(tenMegabytes)));
    cached =
        context
            .parallelize(IntStream.range(0, 50_000).boxed().toList(), 1)
            .persist(StorageLevel.fromString(level));
    cached.count();
    String rdd = api + "/storage/rdd/" + cached.id();
    patiently().until(() -> stranger.get(rdd).statusCode() == 200);
    assertThat(stranger.json(rdd).get("diskUsed").asInt()).isZero();

    JavaRDD<byte[]> larger =
        context
            .parallelize(Collections.nCopies(15_000, 1000), 300)
            .map(byte[]::new)
            .persist(StorageLevel.MEMORY_AND_DISK());
    larger.count();

    patiently().until(() -> stranger.json(rdd).get("diskUsed").asInt() > 0);
    assertThat(stranger.json(rdd).get("memoryUsed").asInt()).isZero();
    larger.unpersist();
  }

  @Test
  void namesTheSkewedPartitionOfTwoWhileItsTaskStillRuns() {
    start(Jobs.conf("local[2]"));
    Jobs.startSkewed(context);

    patiently()
        .untilAsserted(
            () ->
                assertThat(stranger.get("/jobs/job/?id=0").body())
                    .contains(
                        "Stage 1 is skewed.",
                        "Partition 1 is still running, and has read 5,000 records, against a median of 10 records"));
  }

  @Test
  void namesStayTextAndSecretsStayHidden() {
    runThree();

    for (String page : PAGES) {
      assertThat(operator.text(page))
          .contains("&lt;script&gt;")
          .doesNotContain("<script>", "<img src=x", Visitor.SECRET, Visitor.TOKEN, "hunter2");
    }
    assertThat(operator.text(api + "/environment"))
        .contains("spark.hadoop.fs.s3a.secret.key")
        .doesNotContain(Visitor.SECRET, "hunter2");
    assertThat(stranger.text("/failures/"))
        .contains("Jobs.explode", "Caused by: java.lang.ArithmeticException: the root cause");
  }

  @Test
  void settingsAndKillingNeedTheToken() {
    start(Jobs.conf("local"));
    JavaFutureAction<Void> endless = Jobs.startEndless(context);
    patiently().until(() -> stranger.json(api + "/jobs").at("/0/numActiveTasks").asInt() == 1);

    assertThat(stranger.get("/environment/").statusCode()).isEqualTo(401);
    assertThat(stranger.get(api + "/environment").statusCode()).isEqualTo(401);
    assertThat(stranger.post("/jobs/job/kill/", "id=0").statusCode()).isEqualTo(401);
    assertThat(operator.get("/jobs/job/kill/?id=0").statusCode()).isEqualTo(405);
    assertThat(endless.isDone()).isFalse();

    assertThat(operator.post("/jobs/job/kill/", "id=0").statusCode()).isEqualTo(303);
    assertThatThrownBy(endless::get).hasMessageContaining("cancelled");
  }

  @Test
  void killingCanBeTurnedOff() {
    start(Jobs.conf("local").set("spark.ui.killEnabled", "false"));
    Jobs.startEndless(context);

    patiently()
        .untilAsserted(
            () ->
                assertThat(stranger.text("/jobs/"))
                    .contains("Waits for ever")
                    .doesNotContain("<form"));
    assertThat(operator.post("/jobs/job/kill/", "id=0").statusCode()).isEqualTo(404);
  }

  @Test
  void saysWhatIsWrongWithARequest() {
    start(Jobs.conf("local"));

    Map.of(
            "/api/v1/applications/other/jobs",
            "404 unknown app: other",
            api + "/jobs/7",
            "404 unknown job: 7",
            api + "/stages/7",
            "404 unknown stage: 7",
            api + "/jobs?status=late",
            "400 status must be one of [RUNNING, SUCCEEDED, FAILED, UNKNOWN]",
            "/jobs/job/",
            "400 The parameter id is missing",
            "/stages/stage/?id=4294967296",
            "400 id must be a whole number",
            "/storage/rdd/?id=-1",
            "400 id must be a whole number")
        .forEach(
            (path, answer) ->
                assertThat(stranger.get(path).statusCode() + " " + stranger.get(path).body())
                    .startsWith(answer));
  }

  @Test
  @Tag("slow")
  void keepsUpWithAHundredThousandQuickTasks() {
    start(Jobs.conf("local[2]"));

    context.parallelize(Collections.nCopies(100_000, 1), 100_000).count();

    patiently().until(() -> stranger.json(api + "/jobs?status=succeeded").size() == 1);
    assertThat(values(stranger.json(api + "/stages/0/0"), "numCompleteTasks", "numActiveTasks"))
        .containsExactly(100_000, 0);
    assertThat(stranger.text("/jobs/")).doesNotContain("figures are off");
    assertThat(stranger.text("/stages/stage/?id=0"))
        .contains("The longest 1,000 of 100,000 tasks", "Page 1 of 1000")
        .hasSizeLessThan(500_000);
  }

  private void start(SparkConf conf) {
    context = new JavaSparkContext(conf);
    operator = Visitor.operator(Jobs.site(context));
    stranger = Visitor.stranger(Jobs.site(context));
    api = "/api/v1/applications/" + context.sc().applicationId();
  }

  private void runThree() {
    start(Jobs.conf("local[2]").set("spark.hadoop.fs.s3a.secret.key", "hunter2"));
    cached = Jobs.runThree(context);
    patiently().until(() -> stranger.json(api + "/jobs?status=failed").size() == 1);
  }

  private static List<Integer> values(JsonNode object, String... fields) {
    return Stream.of(fields).map(field -> object.required(field).asInt()).toList();
  }
}
