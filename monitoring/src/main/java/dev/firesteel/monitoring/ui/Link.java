package dev.firesteel.monitoring.ui;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.stream.Stream;

/** Text that leads somewhere. */
public record Link(String text, String address) {
  /** {@code path} with a query made of names and values in turn. */
  public static String address(String path, Object... namesAndValues) {
    StringBuilder address = new StringBuilder(path);
    for (int i = 0; i < namesAndValues.length; i += 2) {
      address.append(i == 0 ? '?' : '&').append(encode(namesAndValues[i]));
      address.append('=').append(encode(namesAndValues[i + 1]));
    }
    return address.toString();
  }

  /** Whether it is a path of the site that shows it, which may lie below the server's root. */
  boolean local() {
    return address.startsWith("/");
  }

  boolean lengthy() {
    return Formats.isLengthy(text);
  }

  /** Addresses come from other processes too, and escaping does not disarm a scheme. */
  boolean isSafe() {
    return Stream.of("/", "?", "http://", "https://").anyMatch(address::startsWith);
  }

  private static String encode(Object value) {
    return URLEncoder.encode(value.toString(), UTF_8);
  }
}
