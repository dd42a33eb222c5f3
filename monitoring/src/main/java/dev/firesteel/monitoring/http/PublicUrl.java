package dev.firesteel.monitoring.http;

import java.net.URI;
import java.util.Optional;

/** A listener's address as it goes into links. */
public final class PublicUrl {
  private PublicUrl() {}

  /** With the host that {@code SPARK_PUBLIC_DNS} names, if it is set. */
  public static String of(URI bound) {
    return Optional.ofNullable(System.getenv("SPARK_PUBLIC_DNS"))
        .map(String::strip)
        .filter(host -> !host.isEmpty())
        .map(host -> bound.getScheme() + "://" + host + ":" + bound.getPort())
        .orElse(bound.toString());
  }
}
