package dev.firesteel.deploy.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A request that the guard has let through. */
public final class HttpRequest {
  private final URI target;
  private final Map<String, String> variables;
  private final String body;
  private final boolean authorized;

  HttpRequest(URI target, Map<String, String> variables, String body, boolean authorized) {
    this.target = target;
    this.variables = variables;
    this.body = body;
    this.authorized = authorized;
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
    String pairs = Objects.requireNonNullElse(target.getRawQuery(), "") + "&" + body;
    for (String pair : pairs.split("&", -1)) {
      if (pair.startsWith(name + "=")) {
        return Optional.of(decode(pair.substring(name.length() + 1)));
      }
    }
    return Optional.empty();
  }

  /** What was posted; "" for other methods. */
  public String body() {
    return body;
  }

  /** Whether the client may also see what is confidential. */
  public boolean authorized() {
    return authorized;
  }

  static String decode(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException e) {
      throw new HttpException(400, "A % must be followed by two hexadecimal digits.");
    }
  }
}
