package dev.firesteel.deploy.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.master.Master;
import dev.firesteel.deploy.protocol.DriverDescription;
import dev.firesteel.deploy.submit.StandaloneSubmitter;
import dev.firesteel.deploy.worker.Worker;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RestServerTest {
  private static final Settings SETTINGS =
      Settings.of(
          Map.of(
              "spark.authenticate.secret", "a secret for a test",
              "spark.firesteel.classData.enabled", "false",
              "spark.master.rest.port", "0"));
  private static final String CREATE =
      """
      {"action":"CreateSubmissionRequest","clientSparkVersion":"","appResource":"file:/absent/app.jar",
       "mainClass":"App","appArgs":["x"],"environmentVariables":{"A":"b"},"sparkProperties":{"spark.driver.cores":1}}
      """;
  private static final HttpClient CLIENT = HttpClient.newHttpClient();

  private static Master master;

  @BeforeAll
  static void startMaster() {
    master = Master.startRpcEnvAndEndpoint(Hosts.LOOPBACK, 0, 0, SETTINGS);
  }

  @AfterAll
  static void stopMaster() {
    master.stop();
  }

  @Test
  void aDriverIsCreatedKilledAndForgotten() throws Exception {
    JsonNode created =
        call("POST", "create", "\uFEFF" + CREATE.replace("{\"action", "{\"more\":1,\"action"));
    String id = created.get("submissionId").asText();

    assertThat(created)
        .isEqualTo(
            json(
                """
                {"action":"CreateSubmissionResponse","message":"Driver successfully submitted as ID",
                 "serverSparkVersion":"4.3.0","submissionId":"ID","success":true,"unknownFields":["more"]}
                """,
                id));
    assertThat(call("GET", "status/" + id, ""))
        .isEqualTo(
            json(
                """
                {"action":"SubmissionStatusResponse","driverState":"SUBMITTED",
                 "message":"No Worker has 1 core and 1024 MiB free.",
                 "serverSparkVersion":"4.3.0","submissionId":"ID","success":true}
                """,
                id));
    assertThat(call("POST", "kill/" + id, ""))
        .isEqualTo(
            json(
                """
                {"action":"KillSubmissionResponse","message":"Kill request for ID submitted",
                 "serverSparkVersion":"4.3.0","submissionId":"ID","success":true}
                """,
                id));
    assertThat(stateOf(id)).isEqualTo("KILLED");
    assertThat(call("POST", "kill/" + id, "").get("message").asText())
        .isEqualTo("Driver " + id + " has already finished or does not exist");

    assertThat(call("POST", "clear", "").get("action").asText()).isEqualTo("ClearResponse");
    JsonNode forgotten = call("GET", "status/" + id, "");
    assertThat(forgotten.get("success").asBoolean()).isFalse();
    assertThat(forgotten.has("driverState")).isFalse();
  }

  @Test
  void killsAllDrivers() throws Exception {
    List<String> ids = List.of(create(), create());

    assertThat(call("POST", "killall", "").get("message").asText())
        .isEqualTo("Kill request for all drivers submitted");
    assertThat(ids).allSatisfy(id -> assertThat(stateOf(id)).isEqualTo("KILLED"));
  }

  @Test
  void saysWhyADriverCouldNotStartAndWhere(@TempDir Path work) throws Exception {
    Worker worker =
        Worker.startRpcEnvAndEndpoint(
            Hosts.LOOPBACK,
            0,
            Master.NO_HTTP,
            1,
            2048,
            List.of(master.url()),
            work,
            Optional.empty(),
            SETTINGS,
            Optional.empty());
    try {
      String id = create();
      await().atMost(Duration.ofSeconds(60)).until(() -> stateOf(id).equals("ERROR"));

      JsonNode status = call("GET", "status/" + id, "");
      assertThat(status.get("message").asText())
          .startsWith("Exception from the cluster:\n")
          .contains("/absent/app.jar");
      assertThat(status.get("workerId").asText()).startsWith("worker-");
      assertThat(status.get("workerHostPort").asText()).startsWith("127.0.0.1:");
    } finally {
      worker.stop();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "GET,  /v1/submissions/readyz,   200, ReadyzResponse, ''",
    "GET,  /v1/submissions/status/,  400, ErrorResponse,  Submission ID is missing in status request.",
    "POST, /v1/submissions/kill,     400, ErrorResponse,  Submission ID is missing in kill request.",
    "GET,  /v1/submissions/kill/x,   405, ErrorResponse,  This path takes only POST.",
    "GET,  /v1/submissions/killall,  405, ErrorResponse,  This path takes only POST.",
    "POST, /v1/submissions/create,   400, ErrorResponse,  Malformed request",
    "POST, /v1/submissions/frobnicate, 400, ErrorResponse, Missing or unknown action",
    "GET,  /,                        400, ErrorResponse,  Missing or unknown action",
    "POST, /v2/submissions/create,   468, ErrorResponse,  Unknown protocol version 'v2'."
  })
  void answersInSparksWayAndOnlyWithTheToken(
      String method, String path, int status, String action, String message) throws Exception {
    HttpResponse<String> response = send(method, path, "", token());

    assertThat(response.statusCode()).isEqualTo(status);
    JsonNode reply = CreateRequest.JSON.readTree(response.body());
    assertThat(reply.get("action").asText()).isEqualTo(action);
    assertThat(reply.get("message").asText()).startsWith(message);
    assertThat(send(method, path, "", "wrong").statusCode()).isEqualTo(401);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"mainClass\":\"App\",  | ''                          | mainClass is missing",
        "\"App\"                 | \"App\",\"mainClass\":\"B\" | Duplicate field",
        "CreateSubmissionRequest | Other                       | has to be CreateSubmissionRequest",
        "[\"x\"]                 | \"x\"                       | appArgs has to be an array",
        "[\"x\"]                 | [null]                      | has to be a string",
        "[\"x\"]                 | [\"\\u0000\"]               | holds a NUL",
        "\"A\"                   | \"A=\"                      | cannot name an environment variable",
        "1}}                     | {}}}                        | spark.driver.cores in sparkProperties",
        "1}}                     | 1}} {}                      | Trailing token"
      })
  void refusesAMalformedRequest(String part, String replacement, String message) throws Exception {
    HttpResponse<String> response =
        send("POST", RestServer.PREFIX + "create", CREATE.replace(part, replacement), token());

    assertThat(response.statusCode()).isEqualTo(400);
    assertThat(response.body()).contains("Malformed request: ", message);
  }

  @Test
  void aSubmissionPassesOverAStandby() throws Exception {
    // Its ZooKeeper is a socket that never answers, so it never leads.
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getByName(Hosts.LOOPBACK))) {
      Settings waiting =
          SETTINGS
              .with("spark.deploy.recoveryMode", "ZOOKEEPER")
              .with("spark.firesteel.zookeeper.sessionTimeout", "1s")
              .with("spark.deploy.zookeeper.url", "127.0.0.1:" + silent.getLocalPort());
      Master standby = Master.startRpcEnvAndEndpoint(Hosts.LOOPBACK, 0, 0, waiting);
      try {
        String first = "spark://127.0.0.1:" + standby.ports().restPort().orElseThrow();
        String both = first + ",127.0.0.1:" + master.ports().restPort().orElseThrow();
        String id = create();

        assertThatThrownBy(() -> new StandaloneSubmitter().status(first, id, SETTINGS))
            .hasMessageContaining("stands by");
        assertThat(new StandaloneSubmitter().kill(both, id, SETTINGS)).isZero();
        assertThat(stateOf(id)).isEqualTo("KILLED");
      } finally {
        standby.stop();
      }
    }
  }

  @Test
  void refusesDeepNesting() throws Exception {
    assertThat(
            send("POST", RestServer.PREFIX + "create", "[".repeat(100_000), token()).statusCode())
        .isEqualTo(400);
  }

  @Test
  void fieldsStayText() {
    String text = "\"\\ $(a) {{HOME}} <b> \n é😀";
    DriverDescription driver =
        new DriverDescription(text, text, List.of(text, ""), Map.of(text, text), Map.of("A", text));

    assertThat(CreateRequest.parse(CreateRequest.toJson(driver)))
        .isEqualTo(new CreateRequest(driver, List.of()));
  }

  private static JsonNode json(String template, String id) throws Exception {
    return CreateRequest.JSON.readTree(template.replace("ID", id));
  }

  private static String create() throws Exception {
    return call("POST", "create", CREATE).get("submissionId").asText();
  }

  private static String stateOf(String id) throws Exception {
    return call("GET", "status/" + id, "").get("driverState").asText();
  }

  private static JsonNode call(String method, String action, String body) throws Exception {
    HttpResponse<String> response = send(method, RestServer.PREFIX + action, body, token());
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return CreateRequest.JSON.readTree(response.body());
  }

  private static String token() {
    return new SecurityManager(SETTINGS).httpToken();
  }

  private static HttpResponse<String> send(String method, String path, String body, String token)
      throws Exception {
    int port = master.ports().restPort().orElseThrow();
    return CLIENT.send(
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
            .header("Authorization", "Bearer " + token)
            .method(method, BodyPublishers.ofString(body))
            .build(),
        BodyHandlers.ofString());
  }
}
