package dev.firesteel.dev;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.firesteel.common.Secrets;
import dev.firesteel.dev.Command.Outcome;
import dev.firesteel.dev.programs.TellsAll;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real daemons, with a cluster-mode application that stays up while they are looked at. */
@EnabledOnOs(OS.LINUX)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SecurityIT {
  private static final String SECRET = "4f1d9c7be0a35d68c2b7a9e1";
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final HttpClient http = HttpClient.newHttpClient();
  private Host host;
  private Path jar;
  private Path stay;
  private String token;
  private String masterUrl;
  private String master;
  private String rest;
  private String worker;
  private String application;
  private String driverId;
  private String appId;
  private int driverPort;

  @BeforeAll
  void start(@TempDir Path folder) throws Exception {
    host = new Host(folder);
    jar = Jars.ofPrograms(host.home.resolve("app.jar"));
    stay = host.home.resolve("stay");
    Files.write(
        host.home.resolve("spark-defaults.conf"),
        List.of(
            "spark.authenticate.secret " + SECRET,
            "spark.deploy.recoveryMode FILESYSTEM",
            "spark.deploy.recoveryDirectory " + host.home.resolve("recovery"),
            "spark.eventLog.enabled true",
            "spark.eventLog.dir " + Files.createDirectory(host.home.resolve("events")),
            "spark.executor.cores 1",
            "spark.cores.max 2"),
        APPEND);
    List<String> up = host.script("sbin/start-master.sh").run().lines();
    masterUrl = Host.find("is up.*(spark://[0-9.:]+[0-9])", up);
    master = Host.find("is up.*?(http://[0-9.:]+[0-9])", up);
    rest = Host.find("is up.*REST.*?(http://[0-9.:]+[0-9])", up) + "/v1/submissions/";
    up = host.script("sbin/start-worker.sh", masterUrl, "-c", 5, "-m", "8g").run().lines();
    worker = Host.find("is up.*?(http://[0-9.:]+[0-9])", up);

    Outcome submitted =
        submit("--deploy-mode=cluster", "--conf=spark.firesteel.tls.loopback=true")
            .with(stay)
            .run();
    driverId = Host.find("(driver-[-0-9]+)", submitted.lines());
    await()
        .atMost(PATIENCE)
        .until(() -> Files.exists(stay) && Files.readAllLines(stay).contains("end"));
    List<String> facts = Files.readAllLines(stay);
    appId = facts.get(0);
    driverPort = Integer.parseInt(facts.get(1));
    application = facts.get(2);

    // Elsewhere than in the home folder, which is searched for it.
    Command printToken = new Command(folder, Project.DISTRIBUTION.resolve("bin/spark-token"));
    token = printToken.withVariable("SPARK_CONF_DIR", host.home).run().lines().get(0);
  }

  @AfterAll
  void stop() throws Exception {
    Files.deleteIfExists(stay);
    host.close();
  }

  private Command submit(String... flags) {
    return host.script("bin/spark-submit", "--master", masterUrl)
        .with((Object[]) flags)
        .with("--class", TellsAll.class.getName(), jar);
  }

  private HttpResponse<String> call(String method, String url, String... headers) throws Exception {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url)).method(method, HttpRequest.BodyPublishers.noBody());
    for (int i = 0; i < headers.length; i += 2) {
      request.header(headers[i], headers[i + 1]);
    }
    return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  private HttpResponse<String> getWithToken(String url) throws Exception {
    return call("GET", url, "Authorization", "Bearer " + token);
  }

  private List<String> statusPages() {
    return List.of(
        master,
        master + "/json",
        master + "/app/?appId=" + appId,
        worker,
        worker + "/json",
        application + "/jobs/",
        application + "/executors/",
        application + "/api/v1/applications/" + appId + "/allexecutors");
  }

  private List<String> confidentialPages() {
    return List.of(
        worker + "/log?logType=stdout&driverId=" + driverId,
        worker + "/logPage/?logType=stderr&executorId=0&appId=" + appId,
        application + "/environment/",
        application + "/api/v1/applications/" + appId + "/environment",
        rest + "status/" + driverId,
        rest + "readyz");
  }

  @Test
  void logsAndSettingsNeedTheToken() throws Exception {
    for (String url : statusPages()) {
      assertThat(call("GET", url).statusCode()).as(url).isEqualTo(200);
    }
    for (String url : confidentialPages()) {
      assertThat(call("GET", url).statusCode()).as(url).isEqualTo(401);
      assertThat(call("GET", url, "Authorization", "Bearer " + SECRET).statusCode()).isEqualTo(401);
      assertThat(getWithToken(url).statusCode()).as(url).isEqualTo(200);
    }
  }

  @Test
  void actionsNeedTheTokenAPostAndTheirOwnSite() throws Exception {
    for (String url :
        List.of(
            master + "/app/kill/?id=" + appId,
            master + "/driver/kill/?id=" + driverId,
            application + "/jobs/job/kill/?id=0",
            rest + "create",
            rest + "kill/" + driverId,
            rest + "killall",
            rest + "clear")) {
      String[] elsewhere = {"Authorization", "Bearer " + token, "Origin", "http://other.example"};
      assertThat(call("POST", url).statusCode()).as(url).isEqualTo(401);
      assertThat(call("POST", url, elsewhere).statusCode()).as(url).isEqualTo(403);
      assertThat(getWithToken(url).statusCode()).as(url).isEqualTo(405);
    }
    assertThat(getWithToken(rest + "status/" + driverId).body()).contains("RUNNING");
  }

  @Test
  void noRpcIsServedWithoutTheSecret() throws Exception {
    int workerPort =
        Integer.parseInt(
            Host.find("worker-[0-9]+-[0-9.]+-([0-9]+)", List.of(call("GET", worker).body())));
    for (int port : List.of(URI.create(masterUrl).getPort(), workerPort, driverPort)) {
      try (Socket socket = new Socket("127.0.0.1", port)) {
        // A request with an empty body: the frame's length, its type, its id and the body's size.
        socket.getOutputStream().write(ByteBuffer.allocate(21).putLong(21).put((byte) 3).array());
        assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
            .contains("requires authentication");
      }
    }
    for (String wrong : List.of("a guess", Secrets.derive(SECRET, appId))) {
      Outcome refused = submit("--conf=spark.authenticate.secret=" + wrong).run();
      assertThat(refused.exitCode()).isNotZero();
      assertThat(refused.err()).contains("Wrong secret").doesNotContain(wrong);
    }
  }

  @Test
  void aWorkerWithAnotherSecretFailsToStart(@TempDir Path folder) throws Exception {
    try (Host stranger = new Host(folder)) {
      Outcome outcome = stranger.script("sbin/start-worker.sh", masterUrl).run();

      assertThat(outcome.exitCode()).isNotZero();
      assertThat(outcome.out() + outcome.err()).contains("Made a new secret", "Wrong secret");
    }
  }

  @Test
  void aLogsPathCannotLeaveItsFolder() throws Exception {
    Files.writeString(host.home.resolve("stdout"), "outside");
    for (String escape : List.of("..", "../", driverId + "/../..", host.home.toString())) {
      String path = URLEncoder.encode(escape, UTF_8);
      for (String query :
          List.of(
              "logType=stdout&driverId=" + path,
              "logType=stdout&executorId=0&appId=" + path,
              "logType=stdout&appId=" + appId + "&executorId=" + path,
              "logType=" + path + "%2F..%2Fstdout&driverId=" + driverId)) {
        assertThat(getWithToken(worker + "/log?" + query).statusCode()).as(query).isIn(400, 404);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @Tag("slow")
  void aRelayBeforeADriverReadsItsRecordsOnlyWithoutTls(boolean tls) throws Exception {
    try (Detour relay = new Detour();
        Detour blocks = new Detour()) {
      Outcome job =
          submit(
                  "--conf=spark.driver.bindAddress=127.0.0.1",
                  "--conf=spark.driver.host=" + Detour.ADDRESS,
                  "--conf=spark.driver.port=" + relay.port(),
                  "--conf=spark.blockManager.port=" + blocks.port(),
                  "--conf=spark.firesteel.tls.loopback=" + tls)
              .run();

      assertThat(job.lines()).contains("[(" + TellsAll.RECORD + ",4)]");
      assertThat(blocks.seen().contains("TellsAll.class")).as("the jar").isEqualTo(!tls);
      assertThat(relay.seen().contains(TellsAll.RECORD)).isEqualTo(!tls);
    }
  }

  @Test
  @Order(1) // Client-mode programs print the conf that they were given, secret and all.
  void noSecretOrTokenIsLeftLyingAround() throws Exception {
    Map<String, String> places = new TreeMap<>();
    for (List<String> pages : List.of(statusPages(), confidentialPages())) {
      for (String url : pages) {
        places.put(url, getWithToken(url).body());
      }
    }
    List<ProcessHandle> processes = new ArrayList<>(host.daemons());
    host.daemons().forEach(daemon -> daemon.descendants().forEach(processes::add));
    for (ProcessHandle process : processes) {
      read(Path.of("/proc/" + process.pid(), "cmdline"), places);
      read(Path.of("/proc/" + process.pid(), "environ"), places);
    }
    for (Path file : Project.filesIn(host.home, "")) {
      if (!file.endsWith("spark-defaults.conf")) {
        read(file, places);
      }
    }

    assertThat(processes).as("a Master, a Worker, a driver and two executors").hasSize(5);
    assertThat(String.join("\n", places.keySet()))
        .contains("/recovery/", "/events/", "/logs/", "/work/" + driverId, "/work/" + appId);
    assertThat(places.get(confidentialPages().get(0))).contains("surroundings", TellsAll.RECORD);
    places.forEach(
        (place, text) ->
            assertThat(text)
                .as(place)
                .doesNotContain(SECRET, Secrets.derive(SECRET, appId), token));
  }

  private static void read(Path file, Map<String, String> places) throws IOException {
    places.put(file.toString(), new String(Files.readAllBytes(file), ISO_8859_1));
  }
}
