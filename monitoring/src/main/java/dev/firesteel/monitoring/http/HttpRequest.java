package dev.firesteel.monitoring.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** A request that the guard has let through. */
public final class HttpRequest {
  private final URI target;
  private final Map<String, String> variables;
  private final String body;

  HttpRequest(URI target, Map<String, String> variables, String body) {
    this.target = target;
    this.variables = variables;
    this.body = body;
  }

  public String path() {
    return target.getPath();
  }

  /** The decoded segment that stands where the route has {@code {name}}. */
  public String variable(String name) {
    return Objects.requireNonNull(variables.get(name), name);
  }

  /** The first value of that name in the query, or else in a form that was posted. */
  public Optional<String> parameter(String name) {
    return Optional.ofNullable(parameters().get(name));
  }

  public Map<String, String> parameters() {
    Map<String, String> parameters = new TreeMap<>();
    String pairs = Objects.requireNonNullElse(target.getRawQuery(), "") + "&" + body;
    for (String pair : pairs.split("&", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2) {
        parameters.putIfAbsent(decode(parts[0]), decode(parts[1]));
      }
    }
    return parameters;
  }

  /** What was posted; "" for other methods. */
  public String body() {
    return body;
  }

  static String decode(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException e) {
      throw new HttpException(400, "A % must be followed by two hexadecimal digits.");
    }
  }
}
