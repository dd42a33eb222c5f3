package dev.firesteel.monitoring.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;

/** Decides from a request's headers whether it is served. */
final class Guard {
  private static final Pattern LOOPBACK_NAME =
      Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[(::1|0:0:0:0:0:0:0:1)]");
  private static final Pattern PORT = Pattern.compile(":\\d{1,5}$");

  private final String token;
  private final String ownName;
  private final boolean onLoopback;

  /**
   * @param token "" if authentication is off
   * @param ownName the name that the listener was given
   */
  Guard(String token, String ownName, boolean onLoopback) {
    this.token = token;
    this.ownName = ownName;
    this.onLoopback = onLoopback;
  }

  /** Throws an {@link HttpException} if the client may not have this kind of route. */
  void admit(Routes.Kind kind, Headers headers) {
    boolean hasToken =
        !token.isEmpty() && MessageDigest.isEqual(presented(headers), token.getBytes(UTF_8));
    // Another site can point its own name at 127.0.0.1. It must not get a password prompt either.
    if (onLoopback && !hasToken && !namesThisHost(header(headers, "Host"))) {
      throw new HttpException(403, "This listener answers only to localhost and its own address.");
    }
    if (kind == Routes.Kind.ACTION && isCrossSite(headers)) {
      throw new HttpException(403, "Actions are not taken on behalf of another site.");
    }
    boolean authorized = hasToken || token.isEmpty() || kind == Routes.Kind.OPEN;
    if (!authorized && !(onLoopback && kind == Routes.Kind.STATUS)) {
      throw new HttpException(
          401,
          "This needs the token. A local program logs a link with its own, and bin/spark-token prints a cluster's."
              + " Send it as 'Authorization: Bearer TOKEN', or in a browser as the password, with any user name.");
    }
  }

  private boolean namesThisHost(String host) {
    String name = PORT.matcher(host).replaceFirst("").toLowerCase(Locale.ROOT);
    return LOOPBACK_NAME.matcher(name).matches() || name.equalsIgnoreCase(ownName);
  }

  /** A browser says where a POST comes from, and no page can change that. Other clients do not. */
  private static boolean isCrossSite(Headers headers) {
    String site = header(headers, "Sec-Fetch-Site");
    if (!site.isEmpty()) {
      return !site.equals("same-origin");
    }
    String origin = header(headers, "Origin");
    String host = header(headers, "Host");
    return !origin.isEmpty()
        && !origin.equalsIgnoreCase("http://" + host)
        && !origin.equalsIgnoreCase("https://" + host);
  }

  private static byte[] presented(Headers headers) {
    String[] parts = header(headers, "Authorization").split(" ", 2);
    String value = parts.length == 2 ? parts[1].strip() : "";
    String password =
        switch (parts[0].toLowerCase(Locale.ROOT)) {
          case "bearer" -> value;
          case "basic" -> basicPassword(value);
          default -> "";
        };
    return password.getBytes(UTF_8);
  }

  private static String basicPassword(String encoded) {
    try {
      String pair = new String(Base64.getDecoder().decode(encoded), UTF_8);
      return pair.substring(pair.indexOf(':') + 1).strip();
    } catch (IllegalArgumentException e) {
      return "";
    }
  }

  private static String header(Headers headers, String name) {
    return Objects.requireNonNullElse(headers.getFirst(name), "");
  }
}
