package dev.firesteel.deploy.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.deploy.protocol.DriverDescription;
import dev.firesteel.deploy.protocol.DriverState;
import dev.firesteel.deploy.rest.CreateRequest;
import dev.firesteel.deploy.rest.RestServer;
import dev.firesteel.network.Certificates;
import dev.firesteel.rpc.RpcAddress;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.apache.commons.lang3.EnumUtils;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.json.JsonMapper;

/** Asks the Masters through the REST submission API. */
final class RestClient implements SubmissionClient {
  private static final JsonMapper JSON = new JsonMapper();

  private final List<RpcAddress> masters;
  private final String token;
  private final String scheme;
  private final int restPort;
  private final HttpClient client;

  RestClient(MasterAddresses masters, Settings settings, SecurityManager security) {
    this.masters = masters.addresses();
    this.token = security.httpToken();
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(MasterAddresses.PATIENCE.dividedBy(3));
    Optional<Certificates> certificates = Certificates.of(settings, "standalone");
    certificates.ifPresent(found -> builder.sslContext(found.context()));
    this.scheme = certificates.isPresent() ? "https" : "http";
    this.restPort = settings.get(RestServer.PORT);
    this.client = builder.build();
  }

  /** Whether any of the ports speaks HTTP. It may be an RPC port, so it is not sent the token. */
  boolean isServed() {
    for (RpcAddress master : masters) {
      try {
        send(request(master, "readyz"));
        return true;
      } catch (IOException notHttp) {
        continue;
      }
    }
    return false;
  }

  @Override
  public Answer submit(DriverDescription driver) throws IOException {
    return ask("POST", "create", BodyPublishers.ofString(CreateRequest.toJson(driver)));
  }

  @Override
  public Answer status(String id) throws IOException {
    return ask("GET", "status/" + segment(id), BodyPublishers.noBody());
  }

  @Override
  public Answer kill(String id) throws IOException {
    return ask("POST", "kill/" + segment(id), BodyPublishers.noBody());
  }

  @Override
  public void close() {}

  /** Goes on to the next Master only when it is certain that this one did nothing. */
  private Answer ask(String method, String path, BodyPublisher body) throws IOException {
    StringJoiner problems = new StringJoiner("; ", "No Master leads: ", ".");
    for (RpcAddress master : masters) {
      checkMayGetToken(master);
      try {
        HttpRequest.Builder request =
            request(master, path)
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/json");
        JsonNode reply = read(send(request.method(method, body)), master);
        if (!reply.has(RestServer.NOT_LEADING)) {
          return answer(reply);
        }
        problems.add(master + " stands by");
      } catch (ConnectException | HttpConnectTimeoutException e) {
        problems.add(master + " cannot be reached");
      }
    }
    throw new IOException(problems.toString());
  }

  private static JsonNode read(HttpResponse<String> response, RpcAddress master)
      throws IOException {
    if (response.statusCode() == 401) {
      throw new IllegalArgumentException(
          "The Master at " + master + " has another secret than this host. Copy it from there.");
    } else if (response.statusCode() != 200) {
      throw new IOException(
          master + " answers with HTTP " + response.statusCode() + ": " + response.body().strip());
    }
    return JSON.readTree(response.body());
  }

  private static Answer answer(JsonNode reply) {
    return new Answer(
        reply.path("success").asBoolean(),
        reply.path("message").asText(),
        reply.path("submissionId").asText(),
        Optional.ofNullable(
            EnumUtils.getEnum(DriverState.class, reply.path("driverState").asText())),
        reply.path("workerId").asText());
  }

  /**
   * Whoever sits in front of a Master's RPC port could otherwise get the token by speaking HTTP.
   */
  void checkMayGetToken(RpcAddress master) throws IOException {
    if (scheme.equals("http")
        && !token.isEmpty()
        && master.port() != restPort
        && !InetAddress.getByName(master.host()).isLoopbackAddress()) {
      throw new IllegalArgumentException(
          "%s speaks plain HTTP, which would show the token to the network. Use the Master's own port or HTTPS; or, if this is its REST port, set %s=%d."
              .formatted(master, RestServer.PORT.key(), master.port()));
    }
  }

  private HttpRequest.Builder request(RpcAddress master, String path) {
    return HttpRequest.newBuilder(URI.create(scheme + "://" + master + RestServer.PREFIX + path))
        .timeout(MasterAddresses.PATIENCE);
  }

  private HttpResponse<String> send(HttpRequest.Builder request) throws IOException {
    try {
      return client.send(request.build(), BodyHandlers.ofString());
    } catch (InterruptedException e) {
      throw SubmissionClient.interrupted();
    }
  }

  private static String segment(String id) {
    return URLEncoder.encode(id, UTF_8).replace("+", "%20");
  }
}
