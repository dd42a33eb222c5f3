package dev.firesteel.monitoring.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A request that the guard has let through. */
public final class HttpRequest {
  private final URI target;
  private final Map<String, String> variables;
  private final String body;
  private final boolean fromBrowser;

  HttpRequest(URI target, Map<String, String> variables, String body, boolean fromBrowser) {
    this.target = target;
    this.variables = variables;
    this.body = body;
    this.fromBrowser = fromBrowser;
  }

  public String path() {
    return target.getPath();
  }

  /** The decoded segment that stands where the route has {@code {name}}. */
  public String variable(String name) {
    return Objects.requireNonNull(variables.get(name), name);
  }

  /** For a route whose handler also serves one without {@code {name}}. */
  public Optional<String> optionalVariable(String name) {
    return Optional.ofNullable(variables.get(name));
  }

  /** Whether the client is going to show the answer as a page. */
  public boolean isFromBrowser() {
    return fromBrowser;
  }

  /** The first value of each name in the query, or else in a form that was posted. */
  public Map<String, String> parameters() {
    Map<String, String> first = new TreeMap<>();
    pairs().forEach(pair -> first.putIfAbsent(pair.getKey(), pair.getValue()));
    return first;
  }

  /** Every value of a parameter that may be repeated. */
  public List<String> values(String name) {
    return pairs().filter(pair -> pair.getKey().equals(name)).map(Map.Entry::getValue).toList();
  }

  private Stream<Map.Entry<String, String>> pairs() {
    String pairs = Objects.requireNonNullElse(target.getRawQuery(), "") + "&" + body;
    return Stream.of(pairs.split("&", -1))
        .map(pair -> pair.split("=", 2))
        .filter(parts -> parts.length == 2)
        .map(parts -> Map.entry(decode(parts[0]), decode(parts[1])));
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
