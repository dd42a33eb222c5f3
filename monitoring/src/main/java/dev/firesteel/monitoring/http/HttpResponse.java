package dev.firesteel.monitoring.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.Map;

/** A status, a body and its type. */
public final class HttpResponse {
  private static final int NO_BODY = -1;

  private final int status;
  private final Map<String, String> headers;
  private final byte[] body;

  private HttpResponse(int status, Map<String, String> headers, byte[] body) {
    this.status = status;
    this.headers = headers;
    this.body = body;
  }

  public static HttpResponse of(String contentType, byte[] body) {
    return new HttpResponse(200, Map.of("Content-Type", contentType), body);
  }

  public static HttpResponse html(String page) {
    return of("text/html;charset=utf-8", page.getBytes(UTF_8));
  }

  public static HttpResponse json(String document) {
    return of("application/json;charset=utf-8", document.getBytes(UTF_8));
  }

  public static HttpResponse text(String text) {
    return of("text/plain;charset=utf-8", text.getBytes(UTF_8));
  }

  /** Sends the browser on with a GET, also after a POST. */
  public static HttpResponse redirect(String location) {
    return new HttpResponse(303, Map.of("Location", location), new byte[0]);
  }

  public HttpResponse withStatus(int newStatus) {
    return new HttpResponse(newStatus, headers, body);
  }

  void sendTo(HttpExchange exchange) throws IOException {
    headers.forEach(exchange.getResponseHeaders()::set);
    if (body.length == 0 || exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(status, NO_BODY);
    } else {
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
