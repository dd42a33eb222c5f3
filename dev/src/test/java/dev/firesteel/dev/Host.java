package dev.firesteel.dev;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A user's home on loopback, from which the distribution's scripts run daemons on free ports. */
final class Host implements AutoCloseable {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

  final Path home;

  Host(Path parent) throws IOException {
    home = Files.createDirectories(parent.resolve("a user's home"));
    Files.createDirectories(home.resolve("pids"));
    Files.write(
        home.resolve("spark-defaults.conf"),
        List.of(Project.NO_CLASS_DATA, "spark.master.rest.port 0", "spark.ui.port 0"));
  }

  /** The first group of the pattern in what a command printed. */
  static String find(String pattern, List<String> lines) {
    Matcher matcher = Pattern.compile(pattern).matcher(String.join("\n", lines));
    assertThat(matcher.find()).as("%s in %s", pattern, lines).isTrue();
    return matcher.group(1);
  }

  /** With a token, unless that is "". */
  static HttpResponse<String> get(String address, String token) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(address))
            .header("Authorization", "Bearer " + token)
            .build();
    return CLIENT.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
  }

  Command script(String name, Object... arguments) {
    return new Command(home, Project.DISTRIBUTION.resolve(name))
        .with(arguments)
        .withVariable("HOME", home)
        .withVariable("SPARK_LOCAL_IP", "127.0.0.1")
        .withVariable("SPARK_CONF_DIR", home)
        .withVariable("SPARK_IDENT_STRING", "test")
        .withVariable("SPARK_LOG_DIR", home.resolve("logs"))
        .withVariable("SPARK_PID_DIR", home.resolve("pids"))
        .withVariable("SPARK_WORKER_DIR", home.resolve("work"))
        .withVariable("SPARK_MASTER_PORT", 0)
        .withVariable("SPARK_MASTER_WEBUI_PORT", 0)
        .withVariable("SPARK_WORKER_WEBUI_PORT", 0);
  }

  Path masterPidFile() {
    return home.resolve("pids/spark-test-org.apache.spark.deploy.master.Master-1.pid");
  }

  /** The daemons that have a pid file and still run. */
  List<ProcessHandle> daemons() throws IOException {
    List<ProcessHandle> daemons = new ArrayList<>();
    for (Path file : Project.filesIn(home.resolve("pids"), ".pid")) {
      ProcessHandle.of(Long.parseLong(Files.readString(file).strip())).ifPresent(daemons::add);
    }
    return daemons;
  }

  @Override
  public void close() throws IOException, InterruptedException {
    if (!daemons().isEmpty()) {
      script("sbin/stop-worker.sh").run();
      script("sbin/stop-master.sh").run();
    }
  }
}
