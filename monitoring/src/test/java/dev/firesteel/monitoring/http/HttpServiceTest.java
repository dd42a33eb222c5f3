package dev.firesteel.monitoring.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.Headers;
import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.network.Certificates;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.SocketFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpServiceTest {
  private static final Settings SETTINGS = Settings.empty().with("spark.authenticate.secret", "s3");
  private static final String TOKEN = new SecurityManager(SETTINGS).httpToken();
  private static final String BEARER = "Authorization: Bearer " + TOKEN;
  private static final String BASIC =
      "Authorization: Basic " + Base64.getEncoder().encodeToString(("me:" + TOKEN).getBytes(UTF_8));

  private final List<String> done = new CopyOnWriteArrayList<>();
  private final List<HttpService> services = new ArrayList<>();
  private SocketFactory sockets = SocketFactory.getDefault();
  private URI url;

  private Routes routes() {
    return new Routes()
        .status("/", request -> HttpResponse.text("the status"))
        .status(
            "/app/{id}",
            r -> HttpResponse.text(r.variable("id") + r.parameters().getOrDefault("q", "")))
        .status("/broken", request -> HttpResponse.text(List.of("inner detail").get(1)))
        .confidential("/logs/*", request -> HttpResponse.text("the log"))
        .action(
            "/kill",
            request -> {
              done.add(request.parameters().getOrDefault("id", ""));
              return HttpResponse.redirect("/");
            });
  }

  private HttpService start(Settings settings, int port) {
    SecurityManager security = new SecurityManager(settings);
    services.add(HttpService.start("test", Hosts.LOOPBACK, port, settings, security, this::routes));
    return services.get(services.size() - 1);
  }

  private void listen(Settings settings) {
    url = start(settings, 0).bound().join();
  }

  @AfterEach
  void close() {
    services.forEach(HttpService::close);
  }

  private String send(String line, String body, String... headers) throws IOException {
    String given = String.join("\r\n", headers);
    String request =
        "%s HTTP/1.1\r\nConnection: close\r\nContent-Length: %d\r\n%s%s\r\n%s"
            .formatted(
                line,
                body.length(),
                given.contains("Host:") ? "" : "Host: " + url.getAuthority() + "\r\n",
                given.isEmpty() ? "" : given + "\r\n",
                body);
    try (Socket socket = sockets.createSocket(url.getHost(), url.getPort())) {
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8)
          .replaceFirst("HTTP/1.1 ", "");
    }
  }

  @Test
  void statusIsFreeOnLoopbackAndNothingElseIs() throws IOException {
    listen(SETTINGS);

    assertThat(send("GET /", "")).contains("default-src 'none'", "nosniff").endsWith("the status");
    assertThat(send("GET /", "", BEARER)).endsWith("the status");
    assertThat(send("GET /logs/a/b", "")).startsWith("401").contains("Basic realm", "spark-token");
    assertThat(send("HEAD /logs", "")).startsWith("401");
    assertThat(send("GET /logs/a/b", "", BEARER)).endsWith("the log");
    assertThat(send("GET /logs", "", BASIC)).endsWith("the log");
    assertThat(send("POST /kill", "id=1")).startsWith("401");
    assertThat(send("GET /kill?id=2", "", BEARER)).startsWith("405");
    assertThat(send("POST /kill/", "id=a+%26b", BEARER)).startsWith("303");
    assertThat(done).containsExactly("a &b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Bearer", "Bearer s3", "Bearer TOKEN0", "TOKEN", "Basic ???", "Basic Og=="})
  void onlyTheTokenWillDo(String header) throws IOException {
    listen(SETTINGS);
    assertThat(send("GET /logs", "", "Authorization: " + header.replace("TOKEN", TOKEN)))
        .startsWith("401");
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OPEN")
  void offLoopbackEverythingButTheStyleSheetAndScriptNeedsTheToken(Routes.Kind kind) {
    Guard guard = new Guard(TOKEN, "master.example", false);
    Headers headers = new Headers();
    headers.set("Host", "localhost");
    assertThatThrownBy(() -> guard.admit(kind, headers)).hasMessageContaining("needs the token");

    headers.set("Authorization", "Bearer " + TOKEN);
    assertThatCode(() -> guard.admit(kind, headers)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @CsvSource({
    "LocalHost:80,200",
    "127.0.0.1,200",
    "[::1]:4040,200",
    "other.example,403",
    "localhost.other.example,403",
    "127.0.0.1.other.example:80,403",
    "'',403"
  })
  void aLoopbackListenerAnswersOnlyToItsOwnNames(String host, String status) throws IOException {
    listen(SETTINGS);
    assertThat(send("GET /", "", "Host: " + host)).startsWith(status).doesNotContain("realm");
  }

  @ParameterizedTest
  @CsvSource({
    "Sec-Fetch-Site: cross-site,403",
    "Sec-Fetch-Site: same-site,403",
    "Origin: null,403",
    "Origin: http://other.example,403",
    "Origin: http://127.0.0.1:1,403",
    "Sec-Fetch-Site: same-origin,303",
    "Origin: OWN,303"
  })
  void anotherSiteCannotUseABrowsersPassword(String header, String status) throws IOException {
    listen(SETTINGS);
    assertThat(send("POST /kill", "", BASIC, header.replace("OWN", "" + url))).startsWith(status);
    assertThat(done).hasSize(status.equals("303") ? 1 : 0);
  }

  @Test
  void withAuthenticationOffOtherSitesAreStillKeptOut() throws IOException {
    listen(SETTINGS.with("spark.authenticate", "false"));

    assertThat(send("GET /logs", "")).endsWith("the log");
    assertThat(send("GET /logs", "", "Host: other.example")).startsWith("403");
    assertThat(send("POST /kill", "", "Origin: http://other.example")).startsWith("403");
  }

  @Test
  void answersBadRequestsPlainly() throws IOException {
    listen(SETTINGS);

    assertThat(send("GET /app/a%2Fb+c/?x=1&q=%C3%A9", "")).endsWith("a/b+cé");
    assertThat(send("GET /app/a/b", "")).startsWith("404");
    assertThat(send("GET /broken", "")).startsWith("500").doesNotContain("Exception");
    assertThat(send("POST /kill", "id=%zz", BEARER)).startsWith("400");
    assertThat(send("POST /kill", "x".repeat(GuardedHandler.MAX_BODY_BYTES + 1), BEARER))
        .startsWith("413");
    assertThat(done).isEmpty();
  }

  @Test
  void hangsUpOnARequestThatNeverEnds() throws IOException {
    listen(SETTINGS.with(HttpService.TIMEOUT.key(), "50ms"));
    try (Socket socket = new Socket(url.getHost(), url.getPort())) {
      socket.getOutputStream().write("GET / HTTP/1.1\r\nHo".getBytes(UTF_8));
      assertThat(socket.getInputStream().readAllBytes()).isEmpty();
    }
  }

  @Test
  void leavesNoThreadOrPortWhetherItListenedOrNot() throws IOException {
    Set<Thread> before = serverThreads();
    listen(SETTINGS);
    HttpService failed = start(SETTINGS.with("spark.port.maxRetries", "0"), url.getPort());
    assertThatThrownBy(failed.bound()::join).hasMessageContaining("taken");
    start(SETTINGS, 0).close();
    try (Socket unfinished = new Socket(url.getHost(), url.getPort())) {
      unfinished.getOutputStream().write('G');
      send("GET /", "");
      assertThat(serverThreads()).isNotEmpty().allMatch(Thread::isDaemon);
      close();
    }

    new ServerSocket(url.getPort(), 1, InetAddress.getLoopbackAddress()).close();
    await()
        .pollInSameThread()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(() -> assertThat(serverThreads()).allMatch(before::contains));
  }

  /** Ours, and those that the JDK's server starts. */
  private static Set<Thread> serverThreads() {
    Set<Thread> threads = new HashSet<>(Thread.getAllStackTraces().keySet());
    threads.removeIf(
        thread -> !thread.getName().matches("test-http.*|HTTP-Disp.*|.*-timeout-task"));
    return threads;
  }

  @Test
  void servesHttpsWithAnOperatorsKeyOrNotAtAll(@TempDir Path folder) throws Exception {
    String store = folder.resolve("host.p12").toString();
    List<String> keytool =
        new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool"));
    keytool.addAll(List.of("-genkeypair -keyalg EC -dname CN=test -storepass opened".split(" ")));
    keytool.addAll(List.of("-keystore", store));
    assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
    Settings https = SETTINGS.with("spark.ssl.enabled", "true");
    assertThatThrownBy(start(https, 0).bound()::join).hasMessageContaining("no key");

    for (String use : List.of("spark.ssl.ui.keyStore", "spark.ssl.trustStore")) {
      https = https.with(use, store).with(use + "Password", "opened");
    }
    listen(https);
    sockets = Certificates.of(https, "standalone").orElseThrow().context().getSocketFactory();

    assertThat(url).hasScheme("https");
    assertThat(send("GET /logs", "")).startsWith("401");
    assertThat(send("GET /logs", "", BEARER)).endsWith("the log");
  }
}
