package dev.firesteel.monitoring.ui;

import dev.firesteel.monitoring.http.HttpException;
import dev.firesteel.monitoring.http.HttpRequest;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** A request's parameters. A value that does not fit is the client's error, and says so. */
public record Query(Map<String, String> values) {
  public static Query of(HttpRequest request) {
    return new Query(request.parameters());
  }

  public Optional<String> text(String name) {
    return Optional.ofNullable(values.get(name));
  }

  public String required(String name) {
    return text(name)
        .orElseThrow(() -> new HttpException(400, "The parameter " + name + " is missing."));
  }

  public int id(String name) {
    return id(name, required(name));
  }

  public static int id(String name, String text) {
    return (int) parse(name, text, Integer.MAX_VALUE);
  }

  public long number(String name, long otherwise) {
    return text(name).map(text -> parse(name, text, Long.MAX_VALUE)).orElse(otherwise);
  }

  public Query with(String name, Object value) {
    Map<String, String> changed = new TreeMap<>(values);
    changed.put(name, value.toString());
    return new Query(changed);
  }

  public Query without(String name) {
    Map<String, String> changed = new TreeMap<>(values);
    changed.remove(name);
    return new Query(changed);
  }

  /** The page that was asked for, with these parameters. */
  public String address() {
    Object[] pairs =
        values.entrySet().stream()
            .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
            .toArray();
    return values.isEmpty() ? "?" : Link.address("", pairs);
  }

  private static long parse(String name, String text, long most) {
    long value = NumberUtils.toLong(text, -1);
    if (value < 0 || value > most) {
      throw new HttpException(
          400, name + " must be a whole number from 0 to " + most + ", not '" + text + "'.");
    }
    return value;
  }
}
