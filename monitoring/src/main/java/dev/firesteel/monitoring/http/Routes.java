package dev.firesteel.monitoring.http;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a listener serves. In a pattern, {@code {name}} stands for one segment and a last {@code *}
 * for any rest. Empty segments do not count, and the first route that fits wins.
 */
public final class Routes {
  /** Answers one request, on one of the listener's threads. */
  public interface Handler {
    HttpResponse handle(HttpRequest request) throws Exception;
  }

  enum Kind {
    OPEN,
    STATUS,
    CONFIDENTIAL,
    ACTION
  }

  record Match(Kind kind, Handler handler, Map<String, String> variables) {}

  private record Route(Kind kind, List<String> pattern, Handler handler) {
    Optional<Match> match(List<String> path) {
      Map<String, String> variables = new HashMap<>();
      for (int i = 0; i < pattern.size(); i++) {
        String part = pattern.get(i);
        if (part.equals("*")) {
          return Optional.of(new Match(kind, handler, variables));
        } else if (i < path.size() && part.startsWith("{")) {
          variables.put(part.substring(1, part.length() - 1), path.get(i));
        } else if (i == path.size() || !part.equals(path.get(i))) {
          return Optional.empty();
        }
      }
      return path.size() == pattern.size()
          ? Optional.of(new Match(kind, handler, variables))
          : Optional.empty();
    }
  }

  private final List<Route> routes = new ArrayList<>();
  private Function<HttpException, HttpResponse> errorPage = HttpException::toResponse;
  private boolean statusIsConfidential;

  /** What a browser gets in place of an error's plain text. */
  public Routes errorPage(Function<HttpException, HttpResponse> page) {
    errorPage = page;
    return this;
  }

  /** From here on, {@link #status} means {@link #confidential}. */
  public Routes hideStatus() {
    statusIsConfidential = true;
    return this;
  }

  /** A GET that needs no token anywhere, since it tells nothing about the process. */
  public Routes open(String pattern, Handler handler) {
    return add(Kind.OPEN, pattern, handler);
  }

  /** A GET that needs no token on a loopback listener. */
  public Routes status(String pattern, Handler handler) {
    return add(statusIsConfidential ? Kind.CONFIDENTIAL : Kind.STATUS, pattern, handler);
  }

  /** A GET that always needs the token: logs and settings. */
  public Routes confidential(String pattern, Handler handler) {
    return add(Kind.CONFIDENTIAL, pattern, handler);
  }

  /** A POST that always needs the token, and that no other site can make a browser send. */
  public Routes action(String pattern, Handler handler) {
    return add(Kind.ACTION, pattern, handler);
  }

  private Routes add(Kind kind, String pattern, Handler handler) {
    routes.add(new Route(kind, segments(pattern), handler));
    return this;
  }

  HttpResponse describe(HttpException error, boolean toBrowser) {
    return toBrowser ? errorPage.apply(error) : error.toResponse();
  }

  /** The routes that fit a path, whatever the method. */
  List<Match> matching(String rawPath) {
    List<String> path =
        segments(rawPath.replace("+", "%2B")).stream().map(HttpRequest::decode).toList();
    return routes.stream().flatMap(route -> route.match(path).stream()).toList();
  }

  private static List<String> segments(String path) {
    return Arrays.stream(path.split("/")).filter(segment -> !segment.isEmpty()).toList();
  }
}
