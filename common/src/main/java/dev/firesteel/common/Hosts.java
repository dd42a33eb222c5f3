package dev.firesteel.common;

import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;

/** Finds the name under which other hosts can reach this one. */
public final class Hosts {
  public static final String LOOPBACK = "127.0.0.1";

  private Hosts() {}

  /** {@code SPARK_LOCAL_HOSTNAME}, else {@code SPARK_LOCAL_IP}, else an address of this host. */
  public static String localHostName() {
    return localHostName(System.getenv());
  }

  static String localHostName(Map<String, String> environment) {
    for (String variable : List.of("SPARK_LOCAL_HOSTNAME", "SPARK_LOCAL_IP")) {
      String value = environment.getOrDefault(variable, "");
      if (!value.isBlank()) {
        return value.strip();
      }
    }
    try {
      InetAddress own = InetAddress.getLocalHost();
      return own.isLoopbackAddress() ? addressOfAnInterface() : own.getHostAddress();
    } catch (IOException e) {
      LoggerFactory.getLogger(Hosts.class)
          .warn(
              "Using {}, since this host's address is unknown ({}). Set SPARK_LOCAL_IP.",
              LOOPBACK,
              e.toString());
      return LOOPBACK;
    }
  }

  private static String addressOfAnInterface() throws IOException {
    for (NetworkInterface card : Collections.list(NetworkInterface.getNetworkInterfaces())) {
      for (InetAddress address : Collections.list(card.getInetAddresses())) {
        if (card.isUp()
            && address instanceof Inet4Address
            && !address.isLoopbackAddress()
            && !address.isLinkLocalAddress()) {
          return address.getHostAddress();
        }
      }
    }
    return LOOPBACK;
  }
}
