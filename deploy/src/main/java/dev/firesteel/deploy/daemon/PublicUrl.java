package dev.firesteel.deploy.daemon;

import java.net.URI;

/** A listener's address as it goes into links. */
public final class PublicUrl {
  private PublicUrl() {}

  /** With the host that {@code SPARK_PUBLIC_DNS} names, if it is set. */
  public static String of(URI bound) {
    return DaemonCommand.variable("SPARK_PUBLIC_DNS")
        .map(host -> bound.getScheme() + "://" + host + ":" + bound.getPort())
        .orElse(bound.toString());
  }
}
