package dev.firesteel.deploy.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.awaitility.core.ConditionFactory;

/** An HTTP client of one site, with or without the token. */
record Visitor(String site, String token) {
  static final String SECRET = "b4c1e9d07f3a";
  static final String TOKEN =
      new SecurityManager(Settings.of(Map.of("spark.authenticate.secret", SECRET))).httpToken();

  /** Breaks out of text, attributes, JSON strings and Prometheus labels, if it can. */
  static final String MARKUP =
      "<script>window.ran=1</script><img src=x onerror=\"window.ran=1\">'\\";

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

  static Visitor stranger(String site) {
    return new Visitor(site, "");
  }

  static Visitor operator(String site) {
    return new Visitor(site, TOKEN);
  }

  static ConditionFactory patiently() {
    return await()
        .atMost(Duration.ofMinutes(2))
        .pollInterval(Duration.ofMillis(50))
        .pollInSameThread()
        .dontCatchUncaughtExceptions();
  }

  HttpResponse<String> get(String path) {
    return send(HttpRequest.newBuilder(URI.create(site + path)));
  }

  HttpResponse<String> post(String path, String form) {
    return send(
        HttpRequest.newBuilder(URI.create(site + path))
            .POST(HttpRequest.BodyPublishers.ofString(form)));
  }

  String text(String path) {
    HttpResponse<String> response = get(path);
    assertThat(response.statusCode()).as("%s: %s", path, response.body()).isEqualTo(200);
    return response.body();
  }

  JsonNode json(String path) {
    try {
      return new ObjectMapper().readTree(text(path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private HttpResponse<String> send(HttpRequest.Builder request) {
    if (!token.isEmpty()) {
      request.header("Authorization", "Bearer " + token);
    }
    return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
  }
}
