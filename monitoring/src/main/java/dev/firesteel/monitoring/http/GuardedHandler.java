package dev.firesteel.monitoring.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes every request of a listener past the guard to its route. */
final class GuardedHandler implements HttpHandler {
  static final int MAX_BODY_BYTES = 1 << 20;

  private static final Logger LOG = LoggerFactory.getLogger(GuardedHandler.class);
  private static final Map<String, String> ALWAYS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
              + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
          "X-Content-Type-Options",
          "nosniff",
          "Cross-Origin-Resource-Policy",
          "same-origin",
          "Referrer-Policy",
          "same-origin",
          "Cache-Control",
          "no-store");

  private final Guard guard;
  private final Routes routes;

  GuardedHandler(Guard guard, Routes routes) {
    this.guard = guard;
    this.routes = routes;
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      ALWAYS.forEach(exchange.getResponseHeaders()::set);
      HttpResponse response;
      try {
        response = route(exchange);
      } catch (HttpException refusal) {
        if (refusal.status() == 401) {
          exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"Firesteel\"");
        }
        response = routes.describe(refusal, isFromBrowser(exchange));
      }
      response.sendTo(exchange);
    }
  }

  private HttpResponse route(HttpExchange exchange) throws IOException {
    URI target = exchange.getRequestURI();
    String method = exchange.getRequestMethod();
    boolean reads = method.equals("GET") || method.equals("HEAD");
    List<Routes.Match> matches = routes.matching(target.getRawPath());
    Optional<Routes.Match> chosen =
        matches.stream()
            .filter(match -> match.kind() == Routes.Kind.ACTION ? method.equals("POST") : reads)
            .findFirst();
    Routes.Kind kind = chosen.map(Routes.Match::kind).orElse(Routes.Kind.STATUS);
    guard.admit(kind, exchange.getRequestHeaders());
    if (matches.isEmpty()) {
      throw new HttpException(404, "There is nothing at this path.");
    }
    if (chosen.isEmpty()) {
      String allowed = matches.get(0).kind() == Routes.Kind.ACTION ? "POST" : "GET, HEAD";
      exchange.getResponseHeaders().set("Allow", allowed);
      throw new HttpException(405, "This path takes only " + allowed + ".");
    }
    String body = reads ? "" : readBody(exchange);
    return call(
        chosen.get().handler(),
        new HttpRequest(target, chosen.get().variables(), body, isFromBrowser(exchange)),
        target);
  }

  private static boolean isFromBrowser(HttpExchange exchange) {
    String accepted = exchange.getRequestHeaders().getFirst("Accept");
    // The JDK's HttpURLConnection lists text/html too, but not this.
    return accepted != null && accepted.contains("application/xhtml+xml");
  }

  private static String readBody(HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
    if (body.length > MAX_BODY_BYTES) {
      throw new HttpException(413, "A request's body may hold " + MAX_BODY_BYTES + " bytes.");
    }
    return new String(body, UTF_8);
  }

  private static HttpResponse call(Routes.Handler handler, HttpRequest request, URI target) {
    try {
      return handler.handle(request);
    } catch (HttpException e) {
      throw e;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new HttpException(503, "The request ran out of time.");
    } catch (Exception e) {
      LOG.warn("Could not serve {}.", target.getRawPath(), e);
      throw new HttpException(500, "The request failed. The server's log says why.");
    }
  }
}
