package dev.firesteel.monitoring.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryServerTest {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
  private static final String API = "/api/v1/applications";

  @TempDir Path folder;
  private HistoryServer server;
  private String token;

  @AfterEach
  void stop() {
    if (server != null) {
      server.close();
    }
  }

  @Test
  void readsWhatTheFirstReleaseWroteAndHidesWhatThatShowed() throws Exception {
    Files.writeString(folder.resolve("released"), releasedLog());
    start(Map.of());

    JsonNode application = json(API).get(0);
    String api = API + "/" + application.get("id").asText();
    assertThat(application.get("name").asText()).isEqualTo("logged jobs");
    assertThat(application.at("/attempts/0/completed").asBoolean()).isTrue();
    assertThat(json(api + "/jobs").findValuesAsText("status"))
        .containsExactly("SUCCEEDED", "FAILED", "SUCCEEDED", "SUCCEEDED");
    assertThat(json(api + "/jobs").findValuesAsText("numCompletedTasks"))
        .containsExactly("0", "0", "2", "5");
    assertThat(json(api + "/stages").findValuesAsText("status"))
        .containsExactly("FAILED", "COMPLETE", "SKIPPED", "COMPLETE", "COMPLETE");
    assertThat(json(api + "/stages/0/0").get("shuffleWriteRecords").asInt()).isEqualTo(6);
    assertThat(json(api + "/stages/0/0/taskList?status=failed").findValuesAsText("errorMessage"))
        .containsExactly("java.lang.IllegalStateException: a passing fault");
    assertThat(json(api + "/allexecutors").at("/0/totalTasks").asInt()).isEqualTo(10);
    assertThat(releasedLog()).contains("hunter2");
    assertThat(get(api + "/environment", token).body())
        .contains("OPENAI_API_KEY")
        .doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource({
    "none, false",
    "zstd, false",
    "lz4, false",
    "lzf, true",
    "snappy, true",
    "ZSTD, true",
    "none, true"
  })
  void readsALogInProgressAndThenWhole(String codec, boolean rolling) throws Exception {
    start(Map.of("spark.history.fs.update.interval", "100ms"));
    SparkConf conf =
        new SparkConf(false)
            .setMaster("local[2]")
            .setAppName("logged")
            .set("spark.eventLog.enabled", "true")
            .set("spark.eventLog.dir", folder.toString())
            .set("spark.eventLog.compress", "true")
            .set("spark.eventLog.compression.codec", codec)
            .set("spark.eventLog.rolling.enabled", Boolean.toString(rolling))
            .set("spark.eventLog.rolling.maxFileSize", "2k");
    String id;
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      id = context.sc().applicationId();
      for (int jobs = 1; jobs <= 2; jobs++) {
        context.parallelize(List.of(1), 50).count();
        awaitSize(API + "/" + id + "/jobs?status=succeeded", jobs);
      }
      assertThat(json(API + "?status=running")).hasSize(1);
      assertThat(get("/history/" + id + "/jobs/", "").body()).contains("This log has no end.");
    }

    awaitSize(API + "?status=completed", 1);
    assertThat(json(API + "/" + id + "/jobs").findValuesAsText("numCompletedTasks"))
        .containsExactly("50", "50");
    assertThat(get("/history/" + id + "/jobs/", "").body()).doesNotContain("This log");
    String suffix = codec.equals("none") ? "" : "." + codec.toLowerCase(Locale.ROOT);
    assertThat(
            folder.resolve(
                rolling ? "eventlog_v2_" + id + "/events_2_" + id + suffix : id + suffix))
        .exists();
  }

  @Test
  void aDamagedLogIsNamedAndHidesNoOther() throws Exception {
    String log = releasedLog();
    Files.writeString(
        folder.resolve("edited"), "\uFEFF" + withId(log, "edited").replace("\n", "\r\n\r\n"));
    Files.writeString(folder.resolve("cut"), withId(log, "cut").substring(0, log.length() / 2));
    Files.writeString(
        folder.resolve("scratched"),
        withId(log, "scratched").replaceFirst("\"Task Info\":", "garbage"));
    Files.writeString(folder.resolve("future"), log.replace("Log Version\":1", "Log Version\":2"));
    Files.writeString(folder.resolve("notes.txt"), "Not a log.");
    Files.writeString(folder.resolve("empty"), "");
    for (String codec : List.of("zstd", "lz4", "lzf", "snappy")) {
      Files.writeString(folder.resolve("wrong." + codec), log);
    }
    start(Map.of());

    assertThat(json(API).findValuesAsText("id"))
        .containsExactlyInAnyOrder("edited", "cut", "scratched");
    assertThat(StringUtils.substringAfter(get("/", "").body(), "Damaged logs"))
        .contains(
            "/cut",
            "/notes.txt",
            "/empty",
            "A later release",
            "wrong.zstd",
            "wrong.lz4",
            "wrong.lzf",
            "wrong.snappy")
        .doesNotContain("edited");
    assertThat(get("/history/edited/jobs/", "").body()).doesNotContain("damaged");
    assertThat(get("/history/cut/jobs/", "").body()).contains("This log is damaged", "collect at");
    assertThat(get("/history/scratched/jobs/", "").body()).contains("of scratched cannot be read");
    assertThat(json(API + "/scratched/jobs")).hasSize(4);
  }

  @Test
  void tellsTheAttemptsOfAnApplicationApart() throws Exception {
    String log = withId(releasedLog(), "app");
    for (String attempt : List.of("1", "2")) {
      Files.writeString(
          folder.resolve("app_" + attempt),
          log.replace("\"App ID\"", "\"App Attempt ID\":\"" + attempt + "\",\"App ID\""));
    }
    start(Map.of());

    assertThat(json(API + "/app").findValuesAsText("attemptId"))
        .containsExactlyInAnyOrder("1", "2");
    assertThat(json(API + "/app/2/stages/0/0").get("numTasks").asInt()).isEqualTo(3);
    assertThat(get("/history/app/2", "").headers().firstValue("Location"))
        .contains("/history/app/2/jobs/");
    assertThat(get("/history/app/2/jobs/", "").body()).contains("href=\"/history/app/2/jobs/job/");
    assertThat(get("/history/app/3/jobs/", "").statusCode()).isEqualTo(404);
  }

  @Test
  void settingsNeedTheTokenAndSoDoesAllOfAPrivateRecord() throws Exception {
    Files.writeString(folder.resolve("log"), withId(releasedLog(), "app"));
    start(Map.of());
    assertThat(get("/history/app/environment/", "").statusCode()).isEqualTo(401);
    server.close();

    start(Map.of("spark.firesteel.history.dir", folder.toString()));
    for (String path : List.of("/", API, API + "/app/jobs", "/history/app/jobs/")) {
      assertThat(get(path, "").statusCode()).isEqualTo(401);
      assertThat(get(path, token).statusCode()).isEqualTo(200);
    }
  }

  @Test
  void refusesAMissingFolder() {
    assertThatThrownBy(() -> start(Map.of("spark.history.fs.logDirectory", folder + "/missing")))
        .hasMessageContaining("missing");
  }

  private void start(Map<String, String> more) throws IOException {
    Map<String, String> values = new HashMap<>(more);
    values.put("spark.authenticate.secret", "a secret for this test");
    values.putIfAbsent("spark.history.fs.logDirectory", folder.toString());
    SecurityManager security = new SecurityManager(Settings.of(values));
    token = security.httpToken();
    server = new HistoryServer(Hosts.LOOPBACK, 0, Settings.of(values), security);
  }

  private void awaitSize(String path, int size) {
    await().atMost(Duration.ofMinutes(2)).untilAsserted(() -> assertThat(json(path)).hasSize(size));
  }

  private JsonNode json(String path) throws IOException {
    HttpResponse<String> response = get(path, "");
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return new ObjectMapper().readTree(response.body());
  }

  private HttpResponse<String> get(String path, String bearer) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(server.url() + path))
            .header("Authorization", "Bearer " + bearer)
            .build();
    return CLIENT.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
  }

  private static String withId(String log, String id) {
    return log.replaceFirst("\"App ID\":\"[^\"]*\"", "\"App ID\":\"" + id + "\"");
  }

  /** Of dev/history/LoggedJobs.java. */
  private static String releasedLog() throws IOException {
    try (InputStream log = HistoryServerTest.class.getResourceAsStream("written-by-0.1.0")) {
      return new String(log.readAllBytes(), UTF_8);
    }
  }
}
