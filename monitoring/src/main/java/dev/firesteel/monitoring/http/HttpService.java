package dev.firesteel.monitoring.http;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.firesteel.common.Ports;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Threads;
import dev.firesteel.network.Certificates;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One guarded HTTP listener. It starts in the background. */
public final class HttpService implements AutoCloseable {
  static final Setting<Duration> TIMEOUT =
      Setting.duration("spark.firesteel.http.timeout", "30s", TimeUnit.SECONDS)
          .atLeast(1)
          .describedAs(
              "How long an HTTP request may take, from its first byte to its answer's last.");

  private static final Logger LOG = LoggerFactory.getLogger(HttpService.class);

  private final String namespace;
  private final String name;
  private final String host;
  private final Settings settings;
  private final CompletableFuture<URI> bound = new CompletableFuture<>();
  private final CompletableFuture<Boolean> closing = new CompletableFuture<>();
  private final Thread owner;

  private HttpService(
      String namespace,
      String name,
      String host,
      int port,
      Settings settings,
      SecurityManager security,
      Supplier<Routes> routes) {
    this.namespace = namespace;
    this.name = name;
    this.host = host;
    this.settings = settings;
    // The JDK's server makes its threads like the one that starts it: these must be daemons.
    owner = Threads.daemon(name + "-http", () -> run(port, security, routes));
  }

  /** For a Master or a Worker. Returns at once; the routes are made on the listener's thread. */
  public static HttpService start(
      String name,
      String host,
      int port,
      Settings settings,
      SecurityManager security,
      Supplier<Routes> routes) {
    return new HttpService("standalone", name, host, port, settings, security, routes).started();
  }

  /** The same for a driver, which {@code spark.ssl.standalone.*} does not concern. */
  public static HttpService startForApplication(
      String name,
      String host,
      int port,
      Settings settings,
      SecurityManager security,
      Supplier<Routes> routes) {
    return new HttpService("ui", name, host, port, settings, security, routes).started();
  }

  public static HttpService startForHistory(
      String host, int port, Settings settings, SecurityManager security, Supplier<Routes> routes) {
    return new HttpService(
            "historyServer", "HistoryServerUI", host, port, settings, security, routes)
        .started();
  }

  private HttpService started() {
    owner.start();
    return this;
  }

  /** The scheme, the host and the real port; or why it could not listen, which is logged too. */
  public CompletableFuture<URI> bound() {
    return bound.copy();
  }

  /** Cuts off the requests in progress. */
  @Override
  public void close() {
    closing.complete(true);
    Threads.join(owner);
  }

  private void run(int port, SecurityManager security, Supplier<Routes> routes) {
    try {
      InetAddress address = InetAddress.getByName(host);
      Guard guard = new Guard(security.httpToken(), host, address.isLoopbackAddress());
      serve(address, port, new GuardedHandler(guard, routes.get()));
    } catch (IOException | URISyntaxException | RuntimeException | LinkageError e) {
      LOG.error("Service '{}' could not start: {}", name, e.toString());
      bound.completeExceptionally(e);
    }
  }

  private HttpServer create() throws IOException {
    Optional<Certificates> certificates = Certificates.of(settings, namespace);
    if (certificates.isEmpty()) {
      return HttpServer.create();
    }
    SSLContext context = certificates.get().serverContext();
    SSLParameters allowed = certificates.get().parameters(context);
    HttpsServer server = HttpsServer.create();
    server.setHttpsConfigurator(
        new HttpsConfigurator(context) {
          @Override
          public void configure(HttpsParameters parameters) {
            parameters.setSSLParameters(allowed);
          }
        });
    return server;
  }

  private void serve(InetAddress address, int startPort, GuardedHandler handler)
      throws IOException, URISyntaxException {
    RequestThreads threads = new RequestThreads(name + "-http", settings.get(TIMEOUT));
    HttpServer server = create();
    try {
      server.setExecutor(threads);
      server.createContext("/", handler);
      Ports.Binder<HttpServer> binder =
          port -> {
            server.bind(new InetSocketAddress(address, port), 0);
            return new Ports.Bound<>(server, server.getAddress().getPort());
          };
      int port = Ports.startServiceOnPort(startPort, binder, settings, name).port();
      server.start();
      String scheme = server instanceof HttpsServer ? "https" : "http";
      String bracketed = host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
      bound.complete(new URI(scheme + "://" + bracketed + ":" + port));
      closing.join();
    } finally {
      server.stop(0);
      threads.stop();
    }
  }
}
