package dev.firesteel.deploy.ui;

import static dev.firesteel.deploy.ui.Visitor.MARKUP;
import static dev.firesteel.deploy.ui.Visitor.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterSitesTest {
  @TempDir Path folder;
  private Cluster cluster;
  private String applicationId;

  @BeforeEach
  void start() {
    cluster = new Cluster(folder);
    applicationId = cluster.context.sc().applicationId();
    cluster.context.parallelize(List.of(MARKUP), 1).foreach(text -> System.out.println(text));
  }

  @AfterEach
  void stop() {
    cluster.close();
  }

  @Test
  void reportTheClusterAsSparkDoesWithNamesAsText() {
    Visitor master = Visitor.stranger(cluster.masterSite());
    Visitor worker = Visitor.stranger(cluster.workerSite());

    JsonNode json = master.json("/json/");
    assertThat(
            texts(
                json,
                "/url",
                "/status",
                "/aliveworkers",
                "/cores",
                "/coresused",
                "/memory",
                "/memoryused"))
        .containsExactly(cluster.master.url(), "ALIVE", "1", "4", "2", "1024", "256");
    assertThat(texts(json.at("/workers/0"), "/webuiaddress", "/coresfree", "/memoryfree", "/state"))
        .containsExactly(cluster.workerSite(), "2", "768", "ALIVE");
    assertThat(texts(json.at("/activeapps/0"), "/id", "/name", "/state", "/memoryperslave"))
        .containsExactly(applicationId, MARKUP, "RUNNING", "256");
    assertThat(master.json("/json/cores").toString()).isEqualTo("{\"cores\":4}");
    assertThat(
            texts(
                master.json("/json/clusterutilization"),
                "/coresutilization",
                "/memoryutilization",
                "/waitingDrivers"))
        .containsExactly("50", "25", "0");
    assertThat(
            texts(
                worker.json("/json/"),
                "/masterwebuiurl",
                "/coresused",
                "/executors/0/appid",
                "/executors/0/appdesc/name"))
        .containsExactly(cluster.masterSite(), "2", applicationId, MARKUP);

    assertThat(master.text("/metrics/master/prometheus/"))
        .contains("metrics_master_aliveWorkers_Value{type=\"gauges\"} 1\n");
    assertThat(master.text("/metrics/applications/prometheus/")).contains("\\\">'\\\\\"} 2\n");
    assertThat(worker.text("/metrics/prometheus/"))
        .contains("metrics_worker_memFree_MB_Number{type=\"gauges\"} 768\n");
    assertThat(
            List.of(
                master.text("/"), master.text("/app/?appId=" + applicationId), worker.text("/")))
        .allSatisfy(
            page ->
                assertThat(page)
                    .contains("&lt;script&gt;")
                    .doesNotContain("<script>", "<img src=x", Visitor.SECRET));
  }

  @Test
  void logsAndKillingNeedTheTokenAndLogsStayInTheirFolder() throws IOException {
    Visitor worker = Visitor.operator(cluster.workerSite());
    String log = "/?appId=" + applicationId + "&executorId=0&logType=";
    Files.writeString(Files.createDirectory(folder.resolve("0")).resolve("stdout"), "outside");

    assertThat(worker.text("/log" + log + "stdout")).contains(MARKUP);
    for (String path : List.of("/log", "/logPage")) {
      assertThat(Visitor.stranger(cluster.workerSite()).get(path + log + "stdout").statusCode())
          .isEqualTo(401);
      assertThat(
              List.of(
                  log + "../../../0/stdout",
                  "?appId=..&executorId=0&logType=stdout",
                  "?driverId=..%2F0&logType=stdout",
                  "?driverId=" + folder.resolve("0") + "&logType=stdout",
                  "?driverId=%00&logType=stdout"))
          .allSatisfy(query -> assertThat(worker.get(path + query).statusCode()).isEqualTo(404));
    }

    Visitor master = Visitor.operator(cluster.masterSite());
    assertThat(
            Visitor.stranger(cluster.masterSite())
                .post("/app/kill/", "id=" + applicationId)
                .statusCode())
        .isEqualTo(401);
    assertThat(Visitor.stranger(cluster.masterSite()).post("/driver/kill/", "id=any").statusCode())
        .isEqualTo(401);
    assertThat(master.post("/app/kill/", "id=unknown").statusCode()).isEqualTo(404);
    assertThat(master.json("/json").get("activeapps")).hasSize(1);
    assertThat(master.post("/app/kill/", "id=" + applicationId + "&terminate=true").statusCode())
        .isEqualTo(303);
    patiently()
        .until(() -> master.json("/json").at("/completedapps/0/state").asText().equals("KILLED"));
    patiently().until(() -> worker.json("/json").get("finishedexecutors").size() == 1);
    assertThat(worker.text("/log" + log + "stdout")).contains(MARKUP);
  }

  private static List<String> texts(JsonNode json, String... pointers) {
    return Stream.of(pointers).map(pointer -> json.requiredAt(pointer).asText()).toList();
  }
}
